// Looking at a drawn mesh from outside, as a renderer that culls back faces would.
#pragma once

#include <sunder/body.hpp>

#include "math/hash.hpp"
#include "math/vec.hpp"

#include <limits>

namespace sunder::test {

/// What a segment meets of a mesh's closed surfaces, which are all but its sheets.
struct Sight {
    int winding = 0;  ///< Front faces less back faces.
    bool starts_with_back_face = false;
    double first_share = std::numeric_limits<double>::infinity();  ///< Of the segment's length.
};

/// The segment is in model space.
inline Sight look_along(const Mesh& mesh, Vec3 from, Vec3 to) {
    using namespace detail;
    const Vec3d start = widen(from) - widen(mesh.origin);
    const Vec3d along = widen(to) - widen(from);
    Sight sight;
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.surface == Surface::sheet) continue;
        for (std::size_t i = primitive.first_index; i < primitive.first_index + primitive.index_count; i += 3) {
            const auto corner = [&](std::size_t k) { return widen(mesh.positions[mesh.indices[i + k]]) - start; };
            const auto passes_left = [&](std::size_t k) {
                return dot(along, cross(corner(k), corner((k + 1) % 3))) > 0;
            };
            const bool is_back_face = passes_left(0);
            if (passes_left(1) != is_back_face || passes_left(2) != is_back_face) continue;
            const Vec3d normal = area_vector(corner(0), corner(1), corner(2));
            if (dot(normal, along) == 0) continue;

            sight.winding += is_back_face ? -1 : 1;
            const double share = dot(normal, corner(0)) / dot(normal, along);
            if (share >= sight.first_share) continue;
            sight.first_share = share;
            sight.starts_with_back_face = is_back_face;
        }
    }
    return sight;
}

struct Sightline {
    Vec3 from;
    Vec3 to;
};

/// Seeded lines right through the subject, each passing near a corner of that surface, where a gap would be.
inline std::vector<Sightline> lines_past(const Mesh& mesh, Surface surface, float subject_size, std::uint32_t count) {
    using namespace detail;
    std::vector<Sightline> lines;
    for (const Primitive& primitive : mesh.primitives) {
        for (std::uint32_t i = 0; primitive.surface == surface && i < count; ++i) {
            const Vec3 corner =
                mesh.origin + mesh.positions[primitive.first_vertex + i * primitive.vertex_count / count];
            const Vec3 target = corner + hash_direction(2 * i) * (0.003F * subject_size);
            const Vec3 reach = hash_direction(2 * i + 1) * (2 * subject_size);
            lines.push_back({target - reach, target + reach});
        }
    }
    return lines;
}

inline float diagonal_of(const Asset& asset) {
    using namespace detail;
    return length(asset.report().bounds_max - asset.report().bounds_min);
}

/// Bores, blasts, bursts and nicks the standing body in turn, where seeded rays land on it. False if a call fails.
inline bool wound_all_over(Body& body, std::uint32_t seed, std::uint32_t count) {
    using namespace detail;
    const float size = diagonal_of(body.asset());
    const Vec3 center = (body.asset().report().bounds_min + body.asset().report().bounds_max) * 0.5F;
    Outcome outcome;
    const auto wound = [&](std::uint32_t turn, Vec3 at, Vec3 direction) {
        const IslandId island = body.standing();
        if (turn % 5 == 1) return body.strike(island, Blast{at, 0.05F * size, 0.15F * size}, outcome);
        if (turn % 5 == 3) return body.cut(island, Burst{at, 0.08F * size, 12}, outcome);
        if (turn % 5 == 4) return body.cut(island, Slice{at, perpendicular(direction), 0.1F * size}, outcome);
        return body.cut(island, Bore{at - direction * size, at + direction * size, 0.015F * size}, outcome);
    };
    for (std::uint32_t turn = 0, ray = 1000 * seed; turn < count; ray += 2) {
        const Vec3 target = center + hash_direction(ray) * (0.15F * size);
        const Vec3 direction = hash_direction(ray + 1);
        std::optional<Hit> hit;
        if (!body.cast_ray(body.standing(), target - direction * size, target + direction * size, hit)) return false;
        if (hit && !wound(turn++, hit->point, direction)) return false;
    }
    return true;
}

}  // namespace sunder::test
