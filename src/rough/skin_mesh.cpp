#include "rough/skin_mesh.hpp"

#include "math/hash.hpp"
#include "math/pair_map.hpp"

namespace sunder::detail {

Index SkinPlace::corner() const {
    for (Index i = 0; i < 3; ++i) {
        if (weight((i + 1) % 3) == 0 && weight((i + 2) % 3) == 0) return i;
    }
    return no_index;
}

Index SkinPlace::side() const {
    for (Index i = 0; i < 3; ++i) {
        if (weight((i + 2) % 3) == 0 && weight(i) != 0 && weight((i + 1) % 3) != 0) return i;
    }
    return no_index;
}

SkinPlace place_on_edge(Index half, float from_weight, float to_weight) {
    std::array<float, 3> weights{};
    weights[half % 3] = from_weight;
    weights[(half + 1) % 3] = to_weight;
    return {half / 3, {weights[0], weights[1], weights[2]}};
}

SkinMesh::SkinMesh(std::span<const Solid* const> solids, const Subject& subject, Memory* memory, Memory* scratch)
    : points_(memory),
      influences_(memory),
      triangles_(subject.shell_of_source.size(), {no_index, no_index, no_index}, memory),
      twins_(3 * triangles_.size(), no_index, memory),
      is_border_vertex_(memory) {
    gather(solids, subject, scratch);
    link_twins(scratch);
}

void SkinMesh::gather(std::span<const Solid* const> solids, const Subject& subject, Memory* scratch) {
    const ShellTable table = subject.table();
    PairMap welded(triangles_.size() / 2, scratch);
    Array<Index> vertex_of(scratch);
    for (const Solid* solid : solids) {
        vertex_of.assign(solid->points.size(), no_index);
        const auto add_corner = [&](Index source, Index corner, Index own) {
            if (table.of_source(source).sheet) return;
            if (vertex_of[own] == no_index) {
                Fingerprint key;
                key.add(solid->points[own], table.shell_of(source));
                Index& known = welded.at(static_cast<Index>(key.value() >> 33U), static_cast<Index>(key.value()));
                if (known == no_index) {
                    known = count_of(points_);
                    points_.push_back(solid->points[own]);
                    if (!solid->influences.empty()) influences_.push_back(solid->influences[own]);
                }
                vertex_of[own] = known;
            }
            triangles_[source][corner] = vertex_of[own];
        };
        for_each_source_corner(*solid, add_corner);
    }
}

void SkinMesh::link_twins(Memory* scratch) {
    constexpr Index repeated = no_index - 1;
    PairMap halves(twins_.size(), scratch);
    for (Index half = 0; half < twins_.size(); ++half) {
        if (!has(half / 3)) continue;
        Index& known = halves.at(start_of(half), end_of(half));
        known = known == no_index ? half : repeated;
    }
    is_border_vertex_.resize(points_.size());
    for (Index half = 0; half < twins_.size(); ++half) {
        if (!has(half / 3)) continue;
        const Index twin = halves.find(end_of(half), start_of(half));
        if (twin < repeated && twin / 3 != half / 3 && halves.find(start_of(half), end_of(half)) == half) {
            twins_[half] = twin;
        } else {
            is_border_vertex_[start_of(half)] = is_border_vertex_[end_of(half)] = 1;
        }
    }
}

bool SkinMesh::has(Index source) const {
    const auto [a, b, c] = triangles_[source];
    return std::max({a, b, c}) != no_index;
}

std::array<Vec3, 3> SkinMesh::corners_of(Index source) const {
    const auto [a, b, c] = triangles_[source];
    return {points_[a], points_[b], points_[c]};
}

bool SkinMesh::is_on_border(const SkinPlace& place) const {
    if (const Index side = place.side(); side != no_index) return twins_[3 * place.source + side] == no_index;
    const Index corner = place.corner();
    return corner != no_index && is_border_vertex_[vertex(place.source, corner)] != 0;
}

std::pair<Edge, float> SkinMesh::edge_of(const SkinPlace& place, Index side) const {
    const Index from = vertex(place.source, side);
    const Index to = vertex(place.source, (side + 1) % 3);
    if (from < to) return {{from, to}, place.weight((side + 1) % 3)};
    return {{to, from}, place.weight(side)};
}

Vec3 SkinMesh::position_of(const SkinPlace& place) const {
    if (const Index corner = place.corner(); corner != no_index) return points_[vertex(place.source, corner)];
    if (const Index side = place.side(); side != no_index) {
        const auto [edge, fraction] = edge_of(place, side);
        return narrow(lerp(widen(points_[edge.from]), widen(points_[edge.to]), fraction));
    }
    const auto [a, b, c] = corners_of(place.source);
    return narrow(widen(a) + (widen(b) - widen(a)) * place.barycentric.y + (widen(c) - widen(a)) * place.barycentric.z);
}

Influence SkinMesh::influence_of(const SkinPlace& place) const {
    const auto of = [&](Index corner) { return influences_[vertex(place.source, corner)]; };
    if (const Index corner = place.corner(); corner != no_index) return of(corner);
    if (const Index side = place.side(); side != no_index) {
        const auto [edge, fraction] = edge_of(place, side);
        return blend(influences_[edge.from], influences_[edge.to], fraction);
    }
    const auto [first, second, third] = place.barycentric;
    return blend(blend(of(0), of(1), first + second > 0 ? second / (first + second) : 0), of(2), third);
}

}  // namespace sunder::detail
