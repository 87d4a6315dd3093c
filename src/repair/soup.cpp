#include "repair/soup.hpp"

#include "math/hash.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {

std::span<const EdgePoint> Soup::edge_points_of(Index face) const {
    return {std::ranges::lower_bound(edge_points, 3 * face, {}, &EdgePoint::half),
            std::ranges::lower_bound(edge_points, 3 * face + 3, {}, &EdgePoint::half)};
}

void Soup::split(Index face, Array<std::array<Corner, 3>>& triangles) const {
    const std::array<Corner, 3> corners = with_barycentrics({faces[face], face});
    // Each point cuts the triangle that has its stretch of edge in two, toward that triangle's far corner. So no
    // triangle has three corners in a line.
    std::array<std::size_t, 3> holder{};
    std::array<std::size_t, 3> holder_side{0, 1, 2};
    holder.fill(triangles.size());
    triangles.push_back(corners);
    for (const EdgePoint& point : edge_points_of(face)) {
        const Index side = point.half % 3;
        const Corner middle{point.position,
                            lerp(corners[side].barycentric, corners[(side + 1) % 3].barycentric, point.fraction)};
        const std::size_t from = holder_side[side];
        const std::array<Corner, 3> whole = triangles[holder[side]];
        // The part before the point keeps the triangle's place and its previous side. The rest is new.
        triangles[holder[side]][(from + 1) % 3] = middle;
        triangles.push_back({middle, whole[(from + 1) % 3], whole[(from + 2) % 3]});
        for (Index later = side + 1; later < 3; ++later) {
            if (holder[later] != holder[side] || holder_side[later] != (from + 1) % 3) continue;
            holder[later] = triangles.size() - 1;
            holder_side[later] = 1;
        }
        holder[side] = triangles.size() - 1;
        holder_side[side] = 0;
    }
}

void turn(ShellDraft& shell, Soup& soup) {
    for (const Index face : shell.faces) {
        soup.flipped[face] ^= 1U;
    }
    for (PatchTriangle& patch : shell.patches) {
        std::swap(patch.points[1], patch.points[2]);
        patch.normal = -patch.normal;
    }
    shell.volume = -shell.volume;
    shell.is_turned = !shell.is_turned;
}

void make_sheet(ShellDraft& shell, Matter matter, Soup& soup) {
    for (const Index face : shell.faces) {
        soup.flipped[face] = 0;
    }
    shell.matter = matter;
    shell.is_one_sided = matter == Matter::none ||
                         std::ranges::all_of(shell.faces, [&](Index face) { return soup.two_sided[face] != 0; });
    shell.patches.clear();
    shell.holes.clear();
    shell.volume = 0;
    shell.is_turned = false;
    shell.may_self_intersect = true;
}

bool is_two_sided(const ShellDraft& shell, const Soup& soup) {
    return 2 * std::ranges::count_if(shell.faces, [&](Index face) { return soup.two_sided[face] != 0; }) >
           std::ssize(shell.faces);
}

Array<IndexTriple> wound_faces(std::span<const Index> faces, const Soup& soup, Memory* memory) {
    Array<IndexTriple> triangles(faces.size(), memory);
    std::ranges::transform(faces, triangles.begin(), [&](Index face) { return soup.wound(face); });
    return triangles;
}

Aabb box_of(const ShellDraft& shell, const Soup& soup) {
    Aabb box;
    const auto add = [&](const IndexTriple& corners) {
        box.add(box_of({soup.positions[corners[0]], soup.positions[corners[1]], soup.positions[corners[2]]}));
    };
    for (const Index face : shell.faces) {
        add(soup.faces[face]);
    }
    for (const PatchTriangle& patch : shell.patches) {
        add(patch.points);
    }
    return box;
}

Solid solid_of(const ShellDraft& shell, const Soup& soup, Memory* memory) {
    Solid solid(memory);
    PairMap point_of(shell.faces.size(), memory);
    const auto add = [&](IndexTriple corners) {
        for (Index& corner : corners) {
            Index& point = point_of.at(corner, 0);
            if (point == no_index) {
                point = count_of(solid.points);
                solid.points.push_back(soup.positions[corner]);
            }
            corner = point;
        }
        solid.triangles.push_back({corners, 0});
    };
    for (const Index face : shell.faces) {
        add(soup.wound(face));
    }
    for (const PatchTriangle& patch : shell.patches) {
        add(patch.points);
    }
    return solid;
}

Array<SurfaceSample> sample_surface(std::span<const Vec3> positions, std::span<const IndexTriple> triangles,
                                    Index count, Memory* memory) {
    double total = 0;
    for (const IndexTriple& corners : triangles) {
        total += length(area_vector(positions, corners));
    }
    Array<SurfaceSample> samples(memory);
    samples.reserve(count);
    double passed = 0;
    for (const IndexTriple& corners : triangles) {
        const Vec3d area = area_vector(positions, corners);
        passed += length(area);
        while (samples.size() < count && (count_of(samples) + 0.5) * total < passed * count) {
            const std::uint32_t seed = derive_seed(count, count_of(samples));
            const Vec3 on_edge = lerp(positions[corners[1]], positions[corners[2]], random_unit(seed, 1));
            const Vec3 point = lerp(positions[corners[0]], on_edge, std::sqrt(random_unit(seed, 2)));
            samples.push_back({point, narrow(unit(area)), hash_direction(derive_seed(seed, 3))});
        }
    }
    return samples;
}

Array<SurfaceSample> sample_shell(const ShellDraft& shell, const Soup& soup, Index count, Memory* memory) {
    return sample_surface(soup.positions, wound_faces(shell.faces, soup, memory), count, memory);
}

}  // namespace sunder::detail
