#include "rough/open_faces.hpp"

#include "geometry/measure.hpp"
#include "math/hash.hpp"
#include "rough/open_area.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

float nearness_to(std::span<const OpenFace> faces, bool is_crack, Index shell, Vec3 point) {
    // It is 1 for a little way from the face, so that rounding cannot make it less on the face itself.
    constexpr float steepness = 1.05F;
    float nearest = 0;
    for (const OpenFace& face : faces) {
        if (face.is_crack != is_crack || face.shell != shell) continue;
        const float height = std::abs(distance(face.plane, point));
        if (height >= face.depth) continue;
        const float away = std::max(height / face.depth, gap_between(face.box, {point, point}) / face.margin);
        nearest = std::max(nearest, steepness * (1 - away));
        if (nearest >= 1) return 1;
    }
    return nearest;
}

/// To a grid, so that a hole which nibbles a face seldom changes its box, and with it all that the face reaches.
Aabb rounded_out(const Aabb& box, float step) {
    const auto down = [&](Vec3 v) {
        return Vec3{std::floor(v.x / step), std::floor(v.y / step), std::floor(v.z / step)} * step;
    };
    return {down(box.low), -down(-box.high)};
}

}  // namespace

void add_open_faces(const Solid& solid, Index cap_count, const CrackLattices& lattices, bool drops_specks,
                    Array<OpenFace>& faces) {
    constexpr float min_reach = 100 * rounding_noise;
    for (const Cap& cap : std::span(solid.caps).first(cap_count)) {
        if (cap.kind == CapKind::hole || !lattices.is_rough(cap.shell)) continue;
        const CrackLattice& lattice = lattices[cap.shell];
        const double min_area = min_open_area(solid, lattice, drops_specks);
        if (min_area > 0 && area_of(solid, cap) < min_area) continue;
        OpenFace face{.plane = cap.plane, .box = {}, .shell = cap.shell, .is_crack = cap.kind == CapKind::crack};
        for (const Edge edge : solid.edges_of(cap)) {
            face.box.add(solid.points[edge.from]);
        }
        face.box = rounded_out(face.box, lattice.pitch() / 4);
        face.margin = reach_per_offset * lattice.max_offset();
        face.depth = std::min(reach_per_offset * lattice.max_offset_along(cap.plane.normal), face.margin);
        if (face.depth > min_reach) faces.push_back(face);
    }
}

bool has_crack(std::span<const OpenFace> faces) {
    return std::ranges::any_of(faces, &OpenFace::is_crack);
}

float nearness_to_crack(std::span<const OpenFace> faces, Index shell, Vec3 point) {
    return nearness_to(faces, true, shell, point);
}

float freedom_at(std::span<const OpenFace> faces, Index shell, Vec3 point) {
    const float near_crack = nearness_to(faces, true, shell, point);
    return near_crack == 0 ? 0 : near_crack * (1 - nearness_to(faces, false, shell, point));
}

std::uint64_t key_of(std::span<const OpenFace> faces) {
    std::uint64_t sum = 0;
    for (const OpenFace& face : faces) {
        Fingerprint print;
        print.add(face.plane.normal, face.plane.offset, face.box.low, face.box.high, face.shell);
        sum += print.value() ^ (print.value() >> 29U);
    }
    return sum;
}

}  // namespace sunder::detail
