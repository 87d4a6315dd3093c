// Dead reckoning: a peer carries an island on from the last motion that it was sent. The server works out the same, and
// sends another only when that has strayed.
#pragma once

#include "serial/bytes.hpp"

#include <array>

namespace sunder::detail {

/// A peer carries nothing on for more ticks than this, and a server sends whatever is awake at least so often.
inline constexpr std::uint64_t max_reckoned_ticks = 30;

/// Motion as it is sent.
struct PackedMotion {
    Vec3 center{};                           ///< Where the island's pivot is.
    std::array<std::int16_t, 4> rotation{};  ///< A quaternion, of any length but zero.
    std::array<std::int16_t, 3> velocity{};  ///< In 128ths of a metre a second.
    std::array<std::int16_t, 3> spin{};      ///< In 256ths of a radian a second.
    bool is_falling = false;                 ///< Gravity acts on it.
};

struct Reckoning {
    PackedMotion motion;
    Vec3 pivot{};  ///< In the rest frame: a loose island's centre of mass, and a held one's origin.
    std::uint64_t tick = 0;
    bool is_moving = false;  ///< If not, peers have its exact transform, and the rest means nothing.
};

PackedMotion pack_motion(const Matrix& rest_to_world, Vec3 pivot, Vec3 velocity, Vec3 spin, bool is_falling);

struct Reckoned {
    Matrix rest_to_world;
    Vec3 velocity;
    Vec3 spin;
};

/// After so many ticks of this duration.
Reckoned reckon(const Reckoning& from, std::uint64_t ticks, double duration, Vec3 gravity);

template <class Bytes>
void transfer_packed_motion(Bytes& bytes, auto& motion, float max_position) {
    const auto transfer_all = [&](auto& numbers) {
        for (auto& number : numbers) {
            auto bits = static_cast<std::uint16_t>(number);
            bytes.word(bits);
            if constexpr (Bytes::reads) number = static_cast<std::int16_t>(bits);
        }
    };
    transfer_vector(bytes, motion.center, max_position);
    transfer_all(motion.rotation);
    transfer_all(motion.velocity);
    transfer_all(motion.spin);
    bytes.flag(motion.is_falling);
    bytes.require(motion.rotation != std::array<std::int16_t, 4>{});
}

}  // namespace sunder::detail
