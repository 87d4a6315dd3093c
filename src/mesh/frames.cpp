#include "mesh/frames.hpp"

#include "math/wide_vec.hpp"

#include <bit>
#include <cassert>

namespace sunder::detail {
namespace {

/// The squared length below which a normal or a tangent is too short to have a reliable direction.
constexpr float min_frame_square = 1e-6F;

void finish_frame(const Frames& frames, std::size_t vertex) {
    const Vec3 own = frames.normals[vertex];
    Vec3 normal = own;
    if (!frames.roundings.empty()) {
        const Rounding& rounding = frames.roundings[frames.points[vertex]];
        normal = lerp(own, rounding.normal, rounding.fraction);
    }
    normal = unit(normal, unit(own));
    const Vec3 upright = reject(xyz(frames.tangents[vertex]), normal);
    const Vec3 along = length_squared(upright) > min_frame_square ? unit(upright) : perpendicular(normal);
    frames.normals[vertex] = normal;
    frames.tangents[vertex] = {along.x, along.y, along.z, frames.tangents[vertex].w};
}

#ifdef SUNDER_HAS_LANES

using FourVectors = Vec3Lanes<FourLanes>;

FourFloats dot_lanes(const FourVectors& a, const FourVectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Returns the squared lengths from before normalising.
FourFloats normalize(FourVectors& v) {
    const FourFloats squares = dot_lanes(v, v);
    // A short vector's result is not used, but it must not divide by zero.
    const FourFloats factors = 1 / square_root<FourLanes>(squares > min_frame_square ? squares : min_frame_square);
    v = {v.x * factors, v.y * factors, v.z * factors};
    return squares;
}

/// `finish_frame` for four vertices in SIMD. If any of them needs a fallback, it changes none and returns false.
bool finish_four_frames(const Frames& frames, std::size_t first) {
    FourVectors normal;
    load_points(&frames.normals[first], normal);
    if (!frames.roundings.empty()) {
        static_assert(sizeof(Rounding) == sizeof(FourFloats));
        const auto rounding = [&](std::size_t i) { return load_four(&frames.roundings[frames.points[first + i]]); };
        const auto [x, y, z, fraction] = transposed({rounding(0), rounding(1), rounding(2), rounding(3)});
        normal = {normal.x + (x - normal.x) * fraction, normal.y + (y - normal.y) * fraction,
                  normal.z + (z - normal.z) * fraction};
    }
    const FourFloats normal_squares = normalize(normal);

    const auto tangent = [&](std::size_t i) { return load_four(&frames.tangents[first + i]); };
    const auto [x, y, z, w] = transposed({tangent(0), tangent(1), tangent(2), tangent(3)});
    const FourFloats rise = dot_lanes({x, y, z}, normal);
    FourVectors along{x - normal.x * rise, y - normal.y * rise, z - normal.z * rise};
    const FourFloats along_squares = normalize(along);

    const FourLanes::Ints is_long = (normal_squares > min_frame_square) & (along_squares > min_frame_square);
    const auto pairs = std::bit_cast<std::array<std::int64_t, 2>>(is_long);
    if ((pairs[0] & pairs[1]) != -1) return false;

    const FourByFour normals = transposed({normal.x, normal.y, normal.z, normal.z});
    const FourByFour tangents = transposed({along.x, along.y, along.z, w});
    for (std::size_t i = 0; i < 4; ++i) {
        store(frames.normals[first + i], WideVec{normals[i]});
        store_lanes(&frames.tangents[first + i], tangents[i]);
    }
    return true;
}

#else

bool finish_four_frames(const Frames& /*frames*/, std::size_t /*first*/) {
    return false;
}

#endif

}  // namespace

void finish_frames(const Frames& frames) {
    assert(frames.tangents.size() == frames.normals.size() && frames.points.size() == frames.normals.size());
    const Frames own = frames;  // Stores could otherwise alias it.
    for (std::size_t vertex = 0; vertex < own.normals.size();) {
        if (vertex + 4 <= own.normals.size() && finish_four_frames(own, vertex)) {
            vertex += 4;
        } else {
            finish_frame(own, vertex++);
        }
    }
}

}  // namespace sunder::detail
