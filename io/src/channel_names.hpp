// What glTF calls a channel's properties and interpolations, in the order of their enums.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace sunder::io::detail {

using ChannelNames = std::array<std::string_view, 3>;

inline constexpr ChannelNames property_names{"translation", "rotation", "scale"};
inline constexpr ChannelNames interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};

template <class Enum>
std::optional<Enum> named(const ChannelNames& names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace sunder::io::detail
