#pragma once

#include <sunder/vector.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sunder::script {

/// 64-bit FNV-1a over little-endian bytes, with -0 folded to 0, as the library's own digests are.
class Digest {
public:
    template <std::unsigned_integral T>
    void add(T whole) {
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            value_ = (value_ ^ ((whole >> (8 * byte)) & 0xFFU)) * 0x100000001B3;
        }
    }

    void add(std::byte byte) { add(std::to_integer<std::uint8_t>(byte)); }

    void add(float number) { add(std::bit_cast<std::uint32_t>(number == 0 ? 0.0F : number)); }

    void add(Vec3 point) {
        add(point.x);
        add(point.y);
        add(point.z);
    }

    /// With their count, so that one list cannot run into the next.
    template <class T>
    void add_all(const std::vector<T>& items) {
        add(static_cast<std::uint64_t>(items.size()));
        for (const T& item : items) {
            add(item);
        }
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace sunder::script
