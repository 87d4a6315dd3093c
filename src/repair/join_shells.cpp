#include "repair/join_shells.hpp"

#include "base/buffer.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// A patch has no points of its own, so a new point is always first met on a source triangle.
void add_source_influences(Solid& solid, Subject& subject) {
    solid.influences.reserve(solid.points.size());
    for (const auto& [points, face] : solid.triangles) {
        if (subject.is_patch(face)) continue;
        SourceTriangle& triangle = subject.source.triangles[face];
        for (std::size_t i = 0; i < 3; ++i) {
            const Influence& own = subject.source.influences[triangle.vertices[i]];
            if (points[i] == solid.influences.size()) solid.influences.push_back(own);
            triangle.moves_apart = triangle.moves_apart || own != solid.influences[points[i]];
        }
    }
}

}  // namespace

Solid join_shells(std::span<const IndexTriple> faces, const Buckets& faces_of, std::span<const Vec3> positions,
                  Subject& subject, Memory* scratch) {
    const Index count = count_of(subject.shells);
    Solid solid(scratch);
    solid.triangles.resize(faces.size() - faces_of[count].size());
    // `point_of` counts points from 1. An entry at or below the shell's first point is unset or an earlier shell's, so
    // the position is new to this shell.
    Buffer<Index, 0> point_of(positions.size(), 0, scratch);
    Buffer<Index, 0> position_of(3 * solid.triangles.size() + 1, scratch);
    Triangle* next = solid.triangles.data();
    Index point_count = 0;
    for (Index shell = 0; shell < count; ++shell) {
        const Index first_point = point_count;
        // Branchless, since whether a point is new is unpredictable.
        const auto point_at = [&](Index position) {
            const bool is_new = point_of[position] <= first_point;
            position_of[point_count] = position;
            point_count += is_new ? 1 : 0;
            const Index point = point_of[position] = std::max(point_of[position], is_new ? point_count : 0);
            return point - 1;
        };
        for (const Index face : faces_of[shell]) {
            const auto [a, b, c] = faces[face];
            *next++ = {{point_at(a), point_at(b), point_at(c)}, face};
        }
    }
    solid.points.resize(point_count);
    std::transform(position_of.begin(), position_of.begin() + point_count, solid.points.begin(),
                   [positions](Index position) { return positions[position]; });
    if (!subject.source.influences.empty()) add_source_influences(solid, subject);
    assert(next == solid.triangles.data() + solid.triangles.size());
    return solid;
}

}  // namespace sunder::detail
