// One midpoint subdivision, followed by a few rounds of weighted Laplacian smoothing in which points may only sink.
// Normals are then recomputed from the smoothed surface.
#include "mesh/soften.hpp"

#include "base/buffer.hpp"
#include "math/wide_vec.hpp"
#include "mesh/moving_points.hpp"
#include "mesh/subdivide.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sunder::detail {
namespace {

constexpr int relax_rounds = 4;
constexpr float relax_step = 0.875F;

/// In multiples of the sheet's thickness. A sheet has no volume to stop its points, and would otherwise shrivel.
constexpr float farthest_sheet_move = 2;

float thickest_sheet(const Solid& solid, const ShellTable& table) {
    float thickness = 0;
    for_each_skin_triangle(solid, [&](const IndexTriple& /*corners*/, Index source) {
        if (table.of_source(source).sheet) thickness = std::max(thickness, table.of_source(source).thickness);
    });
    return thickness;
}

/// Volume over area. For a plate that is half its thickness, so a point that sinks less cannot pass the middle.
float half_thickness(const Draft& draft, const ShellTable& table) {
    const WideVec origin = wide(draft.points[0]);
    double volume = 0;
    double area = 0;
    const auto add = [&](const IndexTriple& corners) {
        const WideVec first = wide(draft.points[corners[0]]);
        const WideVec doubled = area_vector(first, wide(draft.points[corners[1]]), wide(draft.points[corners[2]]));
        volume += dot(doubled, first - origin);
        area += length(doubled);
    };
    for_each_skin_triangle(*draft.solid, [&](const IndexTriple& corners, Index source) {
        if (!table.of_source(source).sheet) add(corners);
    });
    for (const CapTriangle& triangle : draft.caps) {
        add(triangle.points);
    }
    return area > 0 ? static_cast<float>(std::max(volume, 0.0) / (3 * area)) : 0;
}

/// Sets each point's `cap`: the cap whose interior it is in, or else whether it is on skin, a rim or a sheet.
void find_caps(MovingPoints points, const Subdivision& split, const Draft& draft, const ShellTable& table) {
    const auto for_each_point = [&](std::size_t triangle, auto visit) {
        const auto& [corners, middles] = split.triangles[triangle];
        for (std::size_t i = 0; i < 3; ++i) {
            visit(points[corners[i]].cap);
            visit(points[middles[i]].cap);
        }
    };
    const std::size_t skin_count = draft.skin.size() / 4;
    for (std::size_t triangle = skin_count; triangle < split.triangles.size(); ++triangle) {
        // A point that already belongs to another cap lies on the rim between the two.
        const Index own = draft.caps[4 * (triangle - skin_count)].cap;
        for_each_point(triangle,
                       [own](Index& cap) { cap = cap == own || cap == no_index ? own : MovingPoint::on_skin_or_rim; });
    }
    for (std::size_t triangle = 0; triangle < skin_count; ++triangle) {
        const Index place = table.of_source(draft.skin[4 * triangle].source).sheet ? MovingPoint::on_sheet
                                                                                   : MovingPoint::on_skin_or_rim;
        for_each_point(triangle, [place](Index& cap) { cap = place; });
    }
}

/// Weights each edge by its inverse length, so that a point slides little along the surface and its texture stays in
/// place. Every fine edge is half as long as some coarse edge, and takes the weight stored at that edge's midpoint.
/// This also sums each point's total weight into `step`, and its area-weighted normal into `normal`.
void weigh_edges(MovingPoints points, const Subdivision& split, float min_length) {
    for (const Subdivision::SplitEdge& edge : split.edges) {
        MovingPoint& middle = points[edge.middle];
        const float weight = 1 / (length(middle.start - points[edge.from].start) + min_length);
        middle.weight = weight;
        middle.step = 2 * weight;
        points[edge.from].step += weight;
        points[edge.to].step += weight;
    }
    for (const auto& [corners, middles] : split.triangles) {
        const WideVec area = area_vector(points[corners[0]].start, points[corners[1]].start, points[corners[2]].start);
        const std::array weights{points[middles[0]].weight, points[middles[1]].weight, points[middles[2]].weight};
        for (std::size_t i = 0; i < 3; ++i) {
            points[middles[i]].step += weights[(i + 1) % 3] + weights[(i + 2) % 3];
            points[middles[i]].normal += area;
            points[corners[i]].normal += area;
        }
    }
}

void pull_together(MovingPoints points, const Subdivision& split) {
    MovingPoint* middle = points.last(split.edges.size()).data();
    for (const Subdivision::SplitEdge& edge : split.edges) {
        MovingPoint& from = points[edge.from];
        MovingPoint& to = points[edge.to];
        const WideVec toward_from = (from.position - middle->position) * middle->weight;
        const WideVec toward_to = (to.position - middle->position) * middle->weight;
        from.pull = from.pull - toward_from;
        to.pull = to.pull - toward_to;
        middle++->pull = toward_from + toward_to;
    }
    for (const Subdivision::SplitTriangle& triangle : split.triangles) {
        MovingPoint& a = points[triangle.middles[0]];
        MovingPoint& b = points[triangle.middles[1]];
        MovingPoint& c = points[triangle.middles[2]];
        const WideVec a_to_b = (b.position - a.position) * c.weight;
        const WideVec b_to_c = (c.position - b.position) * a.weight;
        const WideVec c_to_a = (a.position - c.position) * b.weight;
        a.pull += a_to_b - c_to_a;
        b.pull += b_to_c - a_to_b;
        c.pull += c_to_a - b_to_c;
    }
}

void hold_back_sheets(MovingPoints points, float farthest) {
    for (MovingPoint& point : points) {
        if (point.cap != MovingPoint::on_sheet) continue;
        const float distance = length(point.position - point.start);
        if (distance > farthest) point.position = lerp(point.start, point.position, farthest / distance);
    }
}

/// Computes the smoothed normals. It accumulates them in each point's `pull`, which must be zero on entry.
void round_normals(MovingPoints points, const Subdivision& split, float skin_fraction,
                   PlainArray<Rounding>& roundings) {
    for (const auto& [corners, middles] : split.triangles) {
        const std::array at{points[middles[0]].position, points[middles[1]].position, points[middles[2]].position};
        const std::array tips{area_vector(points[corners[0]].position, at[0], at[2]),
                              area_vector(points[corners[1]].position, at[1], at[0]),
                              area_vector(points[corners[2]].position, at[2], at[1])};
        const WideVec inner = area_vector(at[0], at[1], at[2]);
        for (std::size_t i = 0; i < 3; ++i) {
            points[corners[i]].pull += tips[i];
            points[middles[i]].pull += inner + tips[i] + tips[(i + 1) % 3];
        }
    }
    roundings.resize(points.size());
    Rounding* rounding = roundings.data();
    for (const MovingPoint& point : points) {
        store(rounding->normal, unit(point.pull, WideVec{}));
        const float outer_fraction = point.cap == MovingPoint::on_sheet ? 0 : skin_fraction;
        rounding++->fraction = point.is_inside_cap() ? 1 : outer_fraction;
    }
}

/// No point sinks more than `deepest`.
Subdivision smooth(Draft& draft, const Subject& subject, float strength, Form form, float deepest, Memory* scratch) {
    Subdivision split = subdivide(draft, scratch);
    Buffer<MovingPoint, 0> room(draft.points.size(), scratch);
    const MovingPoints points = room;
    for (std::size_t i = 0; i < points.size(); ++i) {
        MovingPoint& point = points[i];
        point.position = point.start = wide(draft.points[i]);
        point.pull = point.normal = WideVec{};
        point.weight = point.step = 0;
        point.cap = no_index;
    }

    find_caps(points, split, draft, subject.table());
    weigh_edges(points, split, std::max(0.5F * deepest, rounding_noise));
    for (MovingPoint& point : points) {
        const bool is_fixed = point.step == 0 || (form == Form::seated && !point.is_inside_cap());
        point.step = is_fixed ? 0 : relax_step / point.step;
        point.normal = point.cap == MovingPoint::on_sheet ? WideVec{} : unit(point.normal, WideVec{});
    }
    for (int round = 0; round < relax_rounds; ++round) {
        pull_together(points, split);
        follow_pulls(points, deepest);
    }
    hold_back_sheets(points, farthest_sheet_move * thickest_sheet(*draft.solid, subject.table()));
    Vec3* place = draft.points.data();
    for (MovingPoint& point : points) {
        point.position = lerp(point.start, point.position, strength);
        store(*place++, point.position);
    }
    round_normals(points, split, form == Form::loose ? std::min(1.6F * strength, 1.0F) : 0, draft.roundings);
    draft.facet_normals.clear();
    return split;
}

/// Appends a subdivided triangle of a cap, without the midpoints of its edges that are on the cap's rim.
void add_inner_quarters(const Subdivision::SplitTriangle& triangle, Index cap, std::span<const Rounding> roundings,
                        PlainArray<CapTriangle>& out) {
    std::array<Index, 6> ring{};
    std::array<bool, 6> is_middle{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        ring[count++] = triangle.corners[i];
        if (roundings[triangle.middles[i]].fraction == 0) continue;
        is_middle[count] = true;
        ring[count++] = triangle.middles[i];
    }
    if (count == 6) {
        for (std::size_t i = 0; i < 6; i += 2) {
            out.push_back({{ring[i], ring[i + 1], ring[(i + 5) % 6]}, cap});
        }
        return out.push_back({triangle.middles, cap});
    }
    // A fan from a midpoint has no flat triangle.
    const std::size_t hub =
        count == 3 ? 0 : static_cast<std::size_t>(std::ranges::find(is_middle, true) - is_middle.begin());
    for (std::size_t i = 2; i < count; ++i) {
        out.push_back({{ring[hub], ring[(hub + i - 1) % count], ring[(hub + i) % count]}, cap});
    }
}

}  // namespace

void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch) {
    smooth(draft, subject, strength, form, half_thickness(draft, subject.table()), scratch);
}

void soften_open_caps(Draft& draft, Index open_count, const Subject& subject, float strength, Memory* scratch) {
    const float deepest = half_thickness(draft, subject.table());
    const Solid& solid = *draft.solid;
    const auto is_soft = [&](Index cap) { return cap < open_count && solid.caps[cap].kind != CapKind::hole; };
    const std::span<const Triangle> whole = std::exchange(draft.whole, {});
    PlainArray<SkinTriangle> skin = std::exchange(draft.skin, PlainArray<SkinTriangle>(scratch));
    const PlainArray<CapTriangle> flat = copy_of(draft.caps, scratch);
    std::erase_if(draft.caps, [&](const CapTriangle& triangle) { return !is_soft(triangle.cap); });
    // Smoothing moves any point that belongs to only one cap. So each edge of a rim gets a degenerate triangle of an
    // imaginary second cap, which pins it.
    for (Index cap = 0; cap < open_count; ++cap) {
        for (const auto [from, to] : is_soft(cap) ? solid.edges_of(solid.caps[cap]) : std::span<const Edge>()) {
            draft.caps.push_back({{from, to, to}, count_of(solid.caps)});
        }
    }
    const Subdivision split = smooth(draft, subject, strength, Form::seated, deepest, scratch);

    draft.whole = whole;
    draft.skin = std::move(skin);
    draft.quartered = false;
    draft.caps.clear();
    const Subdivision::SplitTriangle* next = split.triangles.data();
    for (const CapTriangle& triangle : flat) {
        if (is_soft(triangle.cap)) {
            add_inner_quarters(*next++, triangle.cap, draft.roundings, draft.caps);
        } else if (triangle.cap < open_count) {
            draft.caps.push_back(triangle);
        }
    }
}

}  // namespace sunder::detail
