// Stateless random numbers, each a hash of a seed and an index, and the 64-bit hashes behind digests and cache keys.
#pragma once

#include <sunder/vector.hpp>

#include "base/compiler.hpp"

#include <bit>
#include <cstdint>

namespace sunder::detail {

// Odd multipliers near 2^32 over the golden ratio, which spread consecutive indices far apart.
inline constexpr std::uint32_t golden_step = 0x9E3779B9;
inline constexpr std::uint32_t knuth_step = 2654435761;

/// PCG's RXS-M-XS permutation. It works on one word or on a SIMD vector of them.
template <class Words>
SUNDER_FORCE_INLINE Words permute(const Words& x) {
    const Words state = 747796405U * x + 2891336453U;
    const Words word = 277803737U * ((state >> ((state >> 28U) + 4U)) ^ state);
    return (word >> 22U) ^ word;
}

inline std::uint32_t hash_bits(std::uint32_t x) {
    return permute(x);
}

/// From 0 to 1, both included.
inline double hash_unit(std::uint32_t x) {
    return hash_bits(x) / 4294967295.0;
}

/// A seed for the `index`th thing that descends from `seed`.
inline std::uint32_t derive_seed(std::uint32_t seed, std::uint32_t index) {
    return hash_bits(hash_bits(seed) + golden_step * index);
}

/// The `index`th number of a seed's series, from 0 to 1.
inline float random_unit(std::uint32_t seed, std::uint32_t index) {
    return static_cast<float>(hash_unit(derive_seed(seed, index)));
}

/// A random unit vector, uniformly distributed over the sphere.
Vec3 hash_direction(std::uint32_t seed);

/// A float's bits, with -0 folded to 0.
inline std::uint32_t bits_of(float value) {
    return std::bit_cast<std::uint32_t>(value + 0.0F);
}

inline std::uint32_t hash_position(Vec3 p) {
    return derive_seed(derive_seed(bits_of(p.x), bits_of(p.y)), bits_of(p.z));
}

/// Feeds values to a 64-bit hash as 32-bit words. `Mix::step` mixes one word into the state.
template <class Mix>
class Hasher {
public:
    void add(std::uint32_t word) { state_ = Mix::step(state_, word); }
    void add(float value) { add(bits_of(value)); }

    void add(std::uint64_t wide) {
        add(static_cast<std::uint32_t>(wide));
        add(static_cast<std::uint32_t>(wide >> 32U));
    }

    void add(Vec2 v) { add(v.x, v.y); }
    void add(Vec3 v) { add(v.x, v.y, v.z); }
    void add(Vec4 v) { add(v.x, v.y, v.z, v.w); }

    template <class First, class Second, class... Rest>
    void add(const First& first, const Second& second, const Rest&... rest) {
        add(first);
        add(second, rest...);
    }

    template <class Range>
    void add_all(const Range& range) {
        add(static_cast<std::uint32_t>(range.size()));
        for (const auto& element : range) {
            add(element);
        }
    }

    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0xCBF29CE484222325;
};

struct Fnv1aMix {
    static std::uint64_t step(std::uint64_t state, std::uint32_t word) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            state = (state ^ ((word >> shift) & 0xFFU)) * 0x100000001B3;
        }
        return state;
    }
};

/// 2^64 over the golden ratio. Stored checksums depend on it.
inline constexpr std::uint64_t wide_golden = 0x9E3779B97F4A7C15;

struct WordMix {
    static std::uint64_t step(std::uint64_t state, std::uint32_t word) {
        return (std::rotl(state, 23) ^ word) * wide_golden;
    }
};

/// FNV-1a over little-endian bytes: what every reported digest is.
using Digest = Hasher<Fnv1aMix>;

/// Several times quicker than `Digest`, for cache keys.
using Fingerprint = Hasher<WordMix>;

}  // namespace sunder::detail
