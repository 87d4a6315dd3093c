#include "piece/shared_surface.hpp"

#include "geometry/outline.hpp"
#include "geometry/outline_union.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace sunder::detail {
namespace {

/// How far from exactly opposed the normals of two facets that meet may be.
constexpr float max_tilt = 1e-3F;

constexpr std::size_t usual_facet_count = 16;

/// Quantises one coordinate of a unit normal to one of 64 bits.
std::uint64_t normal_bit_of(float coordinate) {
    return std::uint64_t{1} << static_cast<unsigned>(std::clamp(32 * coordinate + 32, 0.0F, 63.0F));
}

/// Calls `visit(start, along, low, high)` for each stretch along which two sets of segments coincide. It runs from
/// `low` to `high` times the unit vector `along` beyond `start`.
template <class Visit>
void for_each_shared_stretch(const Outline& front, const Outline& back, float tolerance, Visit visit) {
    for (const Edge edge : front.edges) {
        const Vec3 start = front.points[edge.from];
        const Vec3 along = unit(front.points[edge.to] - start);
        const float edge_length = length(front.points[edge.to] - start);
        for (const Edge other : back.edges) {
            const Vec3 from = back.points[other.to];
            const Vec3 to = back.points[other.from];
            const float from_place = dot(from - start, along);
            const float to_place = dot(to - start, along);
            const float low = std::max(from_place, 0.0F);
            const float high = std::min(to_place, edge_length);
            if (high - low <= tolerance) continue;
            const auto lies_on_edge = [&](float place) {
                const Vec3 point = lerp(from, to, (place - from_place) / (to_place - from_place));
                return length(point - (start + along * place)) <= 4 * tolerance;
            };
            if (lies_on_edge(low) && lies_on_edge(high)) visit(start, along, low, high);
        }
    }
}

/// Those stretches, as an area of the given width.
Overlap find_seam_overlap(const Outline& front, const Outline& back, float width, float tolerance) {
    Overlap overlap;
    for_each_shared_stretch(front, back, tolerance, [&](Vec3 start, Vec3 along, float low, float high) {
        const double area = double{high - low} * width;
        overlap.area += area;
        overlap.moment += widen(start + along * ((low + high) / 2)) * area;
    });
    return overlap;
}

/// A disc as a regular polygon, whose outline runs clockwise about the normal.
struct DiscOutline {
    static constexpr Index side_count = 48;

    DiscOutline(Vec3 center, Vec3 normal, float radius) {
        const Vec3 across = perpendicular(normal);
        for (Index i = 0; i < side_count; ++i) {
            const double turns = static_cast<double>(i) / side_count;
            const Vec3d toward = widen(across) * cos_turns(turns) - widen(cross(normal, across)) * sin_turns(turns);
            points[i] = center + narrow(toward) * radius;
            edges[i] = {i, (i + 1) % side_count};
        }
    }

    std::array<Vec3, side_count> points;
    std::array<Edge, side_count> edges;
};

/// The length of the part of a segment that is within `radius` of `center`.
float length_within(Vec3 from, Vec3 to, Vec3 center, float radius) {
    const Vec3 along = unit(to - from);
    const float middle = dot(center - from, along);
    const float half_chord = std::sqrt(std::max(radius * radius - length_squared(reject(center - from, along)), 0.0F));
    return std::max(std::min(middle + half_chord, length(to - from)) - std::max(middle - half_chord, 0.0F), 0.0F);
}

}  // namespace

Facets::Facets(const Solid& solid, std::span<const Plane> walls, const Subject& subject, Memory* memory)
    : solid_(&solid), facets_(memory), edges_(memory) {
    facets_.reserve(std::min(solid.caps.size(), usual_facet_count));
    for (Index index = 0; index < solid.caps.size(); ++index) {
        const Cap& cap = solid.caps[index];
        if (cap.kind == CapKind::hole) continue;
        facets_.push_back({Kind::cap, cap.plane, cap.shell, cap.first, cap.count, {}, index});
    }
    add_seams(subject.table(), memory);
    for (const Plane& wall : walls) {
        add_skin_in(wall, subject, memory);
    }
    for (Facet& facet : facets_) {
        const std::span<const Edge> edges = edges_of(facet);
        assert(!edges.empty());
        WideVec low = wide(solid.points[edges[0].from]);
        WideVec high = low;
        const auto add = [&](Index point) {
            low = min(low, wide(solid.points[point]));
            high = max(high, wide(solid.points[point]));
        };
        for (const Edge edge : edges) {
            add(edge.from);
            // In a closed outline every point starts some edge, but a seam is an open chain.
            if (facet.kind == Kind::seam) add(edge.to);
        }
        facet.box = {plain(low), plain(high)};
        opposed_normal_bits_ |=
            normal_bit_of(-facet.plane.normal.x - 2 * max_tilt) | normal_bit_of(-facet.plane.normal.x + 2 * max_tilt);
        facet.normal_bit = normal_bit_of(facet.plane.normal.x);
    }
}

std::span<const Edge> Facets::edges_of(const Facet& facet) const {
    return {(facet.kind == Kind::cap ? solid_->cap_edges.data() : edges_.data()) + facet.first, facet.count};
}

void Facets::add_seams(const ShellTable& table, Memory* memory) {
    PlainArray<Seam> seams = copy_of(solid_->seams, memory);
    const auto key = [&](const Seam& seam) {
        const auto [x, y, z] = seam.plane.normal;
        return std::tuple{seam.plane.offset, x, y, z, table.shell_of(seam.source), seam.edge};
    };
    std::sort(seams.begin(), seams.end(), [&](const Seam& a, const Seam& b) { return key(a) < key(b); });
    for (std::size_t i = 0; i < seams.size(); ++i) {
        const Index shell = table.shell_of(seams[i].source);
        if (i == 0 || seams[i].plane != seams[i - 1].plane || shell != facets_.back().shell) {
            facets_.push_back({Kind::seam, seams[i].plane, shell, count_of(edges_), 0, {}});
        }
        edges_.push_back(seams[i].edge);
        ++facets_.back().count;
    }
}

void Facets::add_skin_in(const Plane& wall, const Subject& subject, Memory* memory) {
    Array<Sides> sides(solid_->points.size(), memory);
    if ((classify(solid_->points, wall, subject.space.flatness(), sides) & side_on) == 0) return;

    Array<Edge> outline(memory);
    for_each_skin_triangle(*solid_, [&](const IndexTriple& corners, Index source) {
        const auto [a, b, c] = corners;
        if ((sides[a] & sides[b] & sides[c]) != side_on || subject.table().of_source(source).sheet) return;
        if (dot(area_vector(solid_->points, corners), widen(wall.normal)) <= 0) return;
        outline.insert(outline.end(), {{a, b}, {b, c}, {c, a}});
    });
    cancel_opposed(outline);
    if (outline.empty()) return;
    facets_.push_back({Kind::skin, wall, 0, count_of(edges_), count_of(outline), {}});
    append(edges_, outline);
}

Overlap Facets::overlap_of(const Facet& mine, const Facets& other, const Facet& theirs, const Plane* covered,
                           const Subject& subject, Memory* scratch) const {
    const float flatness = subject.space.flatness();
    if ((mine.kind == Kind::seam) != (theirs.kind == Kind::seam)) return {};
    // Shells that overlap are capped separately, and each cap meets only its own shell's.
    if (mine.kind != Kind::skin && theirs.kind != Kind::skin && mine.shell != theirs.shell) return {};
    if (!mine.box.grown(2 * flatness).overlaps(theirs.box)) return {};
    const Outline front{solid_->points, edges_of(mine)};
    const Outline back{other.solid_->points, other.edges_of(theirs)};
    if (std::abs(distance(mine.plane, back.points[back.edges[0].from])) > 4 * flatness) return {};
    if (mine.kind == Kind::seam)
        return find_seam_overlap(front, back, subject.shells[mine.shell].thickness, flatness / 2);

    // Faces that only meet along a line still overlap by a sliver as wide as the rounding.
    const float sliver_width = rounding_noise + subject.space.input_noise;
    const bool is_covered = covered != nullptr && mine.plane == *covered && theirs.plane == flipped(*covered) &&
                            mine.kind == Kind::cap && theirs.kind == Kind::cap &&
                            !subject.shells[mine.shell].may_self_intersect;
    if (!is_covered && are_plainly_apart(front, back, mine.plane.normal, sliver_width)) return {};
    const Aabb shared = intersection(mine.box, theirs.box);
    const Overlap overlap = is_covered ? whole_region(back, theirs.plane.normal)
                                       : find_overlap(front, back, mine.plane.normal, shared, scratch);
    return overlap.area > sliver_width * shared.diagonal() ? overlap : Overlap{};
}

template <class Visit>
void Facets::for_each_overlap(const Facets& other, const Plane* covered, const Subject& subject, Memory* scratch,
                              Visit visit) const {
    for (const Facet& mine : facets_) {
        if ((mine.normal_bit & other.opposed_normal_bits_) == 0) continue;
        for (const Facet& theirs : other.facets_) {
            if (std::abs(mine.plane.normal.x + theirs.plane.normal.x) > max_tilt) continue;
            if (length_squared(mine.plane.normal + theirs.plane.normal) > max_tilt * max_tilt) continue;
            const Overlap overlap = overlap_of(mine, other, theirs, covered, subject, scratch);
            const double size = subject.shells[mine.shell].size;
            if (overlap.area > 1e-10 * size * size) visit(mine, theirs, overlap);
        }
    }
}

std::optional<Facets::Shared> Facets::shared_with(const Facets& other, const Subject& subject, Memory* scratch,
                                                  const Plane* covered, bool has_shared_space) const {
    Overlap total;
    Vec3d normal_sum;
    const auto add = [&](const Overlap& overlap, Vec3 normal) {
        total.area += overlap.area;
        total.moment += overlap.moment;
        normal_sum += widen(normal) * overlap.area;
    };
    // The caps of shells that overlap cover each other. They come from one cut, so they are consecutive.
    Array<OutlinePair> pairs(scratch);
    Plane plane;
    const auto add_pairs = [&] {
        if (!pairs.empty()) add(find_union(pairs, plane.normal, scratch), plane.normal);
        pairs.clear();
    };
    for_each_overlap(other, covered, subject, scratch,
                     [&](const Facet& mine, const Facet& theirs, const Overlap& overlap) {
                         if (mine.kind != Kind::cap || !has_shared_space) return add(overlap, mine.plane.normal);
                         if (plane != mine.plane) add_pairs();
                         plane = mine.plane;
                         pairs.push_back({{solid_->points, edges_of(mine)},
                                          {other.solid_->points, other.edges_of(theirs)},
                                          intersection(mine.box, theirs.box),
                                          overlap});
                     });
    add_pairs();
    if (total.area == 0) return std::nullopt;
    return Shared{total.area, narrow(total.moment / total.area), narrow(unit(normal_sum / total.area))};
}

AreaMoments Facets::moments_shared_with(const Facets& other, const Subject& subject, Memory* scratch) const {
    AreaMoments total;
    for_each_overlap(
        other, nullptr, subject, scratch, [&](const Facet& mine, const Facet& theirs, const Overlap& /*overlap*/) {
            const Outline front{solid_->points, edges_of(mine)};
            const Outline back{other.solid_->points, other.edges_of(theirs)};
            const Vec3 normal = mine.plane.normal;
            if (mine.kind != Kind::seam) {
                return total.add(
                    find_overlap_moments(front, back, normal, intersection(mine.box, theirs.box), scratch));
            }
            const float thickness = subject.shells[mine.shell].thickness;
            for_each_shared_stretch(front, back, subject.space.flatness() / 2,
                                    [&](Vec3 start, Vec3 along, float low, float high) {
                                        total.add_strip(widen(start + along * low), widen(start + along * high),
                                                        widen(cross(along, normal) * thickness));
                                    });
        });
    return total;
}

Facets::Section Facets::section_in(const Plane& plane, Vec3 center, float radius, const Subject& subject,
                                   Memory* scratch) const {
    Section section;
    const std::span<const Vec3> points = solid_->points;
    for (const Facet& facet : facets_) {
        const std::span<const Edge> edges = edges_of(facet);
        const auto is_in_plane = [&](Edge edge) {
            return std::max(std::abs(distance(plane, points[edge.from])), std::abs(distance(plane, points[edge.to]))) <=
                   1e-4F;
        };
        if (!std::all_of(edges.begin(), edges.end(), is_in_plane)) continue;
        if (facet.kind == Kind::seam) {
            const float thickness = subject.shells[facet.shell].thickness;
            for (const auto [from, to] : edges) {
                section.area += length(points[to] - points[from]) * thickness;
                section.covered += length_within(points[from], points[to], center, radius) * thickness;
            }
            continue;
        }
        const DiscOutline disc(center, facet.plane.normal, radius);
        section.area += area_within(points, edges, facet.plane.normal);
        section.covered += find_overlap({points, edges}, {disc.points, disc.edges}, facet.plane.normal,
                                        intersection(facet.box, bounds(disc.points)), scratch)
                               .area;
    }
    return section;
}

Array<Facets::CapPair> Facets::caps_meeting(const Facets& other, const Subject& subject, Memory* scratch) const {
    Array<CapPair> pairs(scratch);
    for_each_overlap(other, nullptr, subject, scratch,
                     [&](const Facet& mine, const Facet& theirs, const Overlap& overlap) {
                         if (mine.kind != Kind::cap || theirs.kind != Kind::cap) return;
                         pairs.push_back({mine.cap, theirs.cap, overlap.area});
                     });
    return pairs;
}

}  // namespace sunder::detail
