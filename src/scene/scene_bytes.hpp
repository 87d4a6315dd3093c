// The ranges of what a scene takes, and the values that both its saves and its messages hold.
#pragma once

#include <sunder/scene.hpp>

#include "base/memory.hpp"
#include "rigid/checks.hpp"
#include "serial/bytes.hpp"

#include <algorithm>
#include <variant>

namespace sunder::detail {

/// For any coordinate or speed. Products of a few of them still fit a float.
inline constexpr float max_scene_value = 1e9F;

inline bool is_in_scene_range(float value) {
    return std::abs(value) <= max_scene_value;
}

inline bool is_in_scene_range(Vec3 v) {
    return is_in_scene_range(v.x) && is_in_scene_range(v.y) && is_in_scene_range(v.z);
}

inline Status check_transform(const Matrix& rest_to_world) {
    if (Status status = rigid::check_placement(rest_to_world); !status) return status;
    if (is_in_scene_range(Vec3{rest_to_world[12], rest_to_world[13], rest_to_world[14]})) return {};
    return Error{ErrorCode::invalid_input, "a position must be within 1e9 of the origin"};
}

inline Status check_scene_throw(const Throw& thrown) {
    if (Status status = rigid::check_throw(thrown); !status) return status;
    const bool is_in_range = is_in_scene_range(thrown.velocity) && is_in_scene_range(thrown.at) &&
                             is_in_scene_range(Vec3{thrown.radial_speed, thrown.spin, 0});
    if (is_in_range) return {};
    return Error{ErrorCode::invalid_input, "a throw's numbers must be within 1e9"};
}

/// Any id of 32 bits, or `none`, which takes one byte.
template <class Bytes, class Id>
void transfer_id(Bytes& bytes, Id& id) {
    Index number = static_cast<Index>(id) + 1;
    bytes.varint(number);
    if constexpr (Bytes::reads) id = Id{number - 1};
}

void transfer_island(auto& bytes, auto& island) {
    transfer_id(bytes, island.body);
    transfer_id(bytes, island.island);
}

/// A number of 64 bits that is usually small.
template <class Bytes>
void transfer_wide(Bytes& bytes, auto& value) {
    auto low = static_cast<Index>(value);
    auto high = static_cast<Index>(value >> 32U);
    bytes.varint(low);
    bytes.varint(high);
    if constexpr (Bytes::reads) value = std::uint64_t{high} << 32U | low;
}

/// Far past any game, and far from overflowing.
void transfer_tick(auto& bytes, auto& tick) {
    transfer_wide(bytes, tick);
    bytes.require(tick < std::uint64_t{1} << 48U);
}

template <class Bytes, class Transfer>
void transfer_optional(Bytes& bytes, auto& optional, const Transfer& transfer) {
    bool has_value = optional.has_value();
    bytes.flag(has_value);
    if constexpr (Bytes::reads) {
        if (has_value) optional.emplace();
    }
    if (has_value) transfer(*optional);
}

/// A length, and that many bytes. A reader's span points into what it reads.
template <class Bytes>
void transfer_blob(Bytes& bytes, auto& blob) {
    if constexpr (Bytes::reads) {
        blob = bytes.take_bytes(bytes.take_length(1));
    } else {
        bytes.length(blob, 1);
        bytes.put_bytes(blob);
    }
}

/// The same for a vector, which a reader fills.
template <class Bytes>
void transfer_owned_blob(Bytes& bytes, auto& vector) {
    std::span<const std::byte> blob = vector;
    transfer_blob(bytes, blob);
    if constexpr (Bytes::reads) vector.assign(blob.begin(), blob.end());
}

/// Its first three rows. A reader's matrix keeps its last.
void transfer_affine(auto& bytes, auto& matrix) {
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        if (i % 4 != 3) bytes.number(matrix[i], max_scene_value);
    }
}

template <class Bytes>
void transfer_rigid(Bytes& bytes, auto& matrix) {
    transfer_affine(bytes, matrix);
    if constexpr (Bytes::reads) bytes.require(static_cast<bool>(rigid::check_placement(matrix)));
}

/// The number of the alternative. A reader's variant becomes the default one of that kind.
template <class Bytes, class... Kinds>
void transfer_kind(Bytes& bytes, std::variant<Kinds...>& variant) {
    auto kind = static_cast<Index>(variant.index());
    bytes.index(kind, sizeof...(Kinds));
    if constexpr (Bytes::reads) {
        Index number = 0;
        ((number++ == kind ? static_cast<void>(variant.template emplace<Kinds>()) : void()), ...);
    }
}

}  // namespace sunder::detail
