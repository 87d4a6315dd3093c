// Numbers as a person writes and reads them.
#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace sunder::script {

/// Decimal or 0x, and otherwise NaN, which no range holds. A leading zero does not mean octal.
inline double parse_number(std::string_view text) {
    const char* const begin = std::to_address(text.begin());
    const char* const end = begin + text.size();
    const auto if_all_is_read = [&](const auto& parsed, double number) {
        return parsed.ec == std::errc{} && parsed.ptr == end ? number : std::numeric_limits<double>::quiet_NaN();
    };
    if (text.starts_with("0x") || text.starts_with("0X")) {
        std::uint64_t whole = 0;
        const auto parsed = std::from_chars(begin + 2, end, whole, 16);
        return if_all_is_read(parsed, static_cast<double>(whole));
    }
    // libc++ has std::from_chars for a double only from version 20.
    double number = 0;
    const auto parsed = fast_float::from_chars(begin, end, number);
    return if_all_is_read(parsed, number);
}

/// Whole numbers under 1e12 in full, and others as briefly as they can be written. `number` must fit in 64 bits.
inline std::string number_text(double number) {
    const auto whole = static_cast<std::int64_t>(number);
    if (static_cast<double>(whole) == number && std::abs(number) < 1e12) return std::to_string(whole);
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace sunder::script
