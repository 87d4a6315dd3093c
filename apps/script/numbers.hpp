// Numbers as a person writes and reads them.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace sunder::script {

/// Decimal or 0x, and otherwise NaN, which no range holds. A leading zero does not mean octal.
inline double parse_number(std::string_view text) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    if (hex) text.remove_prefix(2);
    double number = 0;
    const char* const begin = std::to_address(text.begin());
    const char* const end = begin + text.size();
    const auto parsed = std::from_chars(begin, end, number, hex ? std::chars_format::hex : std::chars_format::general);
    return parsed.ec == std::errc{} && parsed.ptr == end ? number : std::numeric_limits<double>::quiet_NaN();
}

/// Whole numbers in full, and others as briefly as they can be written. `number` must fit in 64 bits.
inline std::string number_text(double number) {
    const auto whole = static_cast<std::int64_t>(number);
    if (static_cast<double>(whole) == number) return std::to_string(whole);
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace sunder::script
