// An edge gets all its knots when it is first seen. Dividing an outline then only sorts its edges to the two sides of a
// plane, and joins the loose ends along it. Both sides get the same seam, so the facets are closed whatever the
// rounding.
#include "rough/facet_cutter.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

/// As a fraction of the planes' spacing: a point this near to one of them serves as its knot.
constexpr double knot_tolerance = 0.01;
/// Only a forged file has an edge or a cap that crosses more planes of one family.
constexpr double max_planes = 2000;
/// Of one fragment. What is left of its cracks after that is not divided.
constexpr std::size_t max_facets = 100'000;

}  // namespace

FacetCutter::FacetCutter(Draft& draft, const CrackLattices& lattices, std::span<const OpenFace> faces, Memory* scratch)
    : draft_(draft),
      lattices_(lattices),
      faces_(faces),
      chains_(draft.solid->cap_edges.size(), scratch),
      coordinates_(draft.points.size(), scratch),
      is_located_(draft.points.size(), 0, scratch),
      is_inner_(draft.points.size(), 0, scratch),
      facets_(scratch),
      edges_(scratch),
      knots_(scratch),
      between_(scratch),
      is_near_(scratch),
      stack_(scratch),
      above_(scratch),
      seam_(scratch),
      balances_(draft.points.size(), 0, scratch),
      ends_(scratch) {}

Vec3d FacetCutter::coordinates_of(Index point, Index shell) {
    if (is_located_[point] == 0) coordinates_[point] = lattices_[shell].coordinates_of(draft_.points[point]);
    is_located_[point] = 1;
    return coordinates_[point];
}

Edge FacetCutter::in_fixed_order(Edge edge) const {
    const Vec3 from = draft_.points[edge.from];
    const Vec3 to = draft_.points[edge.to];
    return std::tie(from.x, from.y, from.z) <= std::tie(to.x, to.y, to.z) ? edge : Edge{edge.to, edge.from};
}

void FacetCutter::find_knots(Edge edge, Index shell, std::size_t first_family) {
    const Vec3d from = coordinates_of(edge.from, shell);
    const Vec3d to = coordinates_of(edge.to, shell);
    knots_.clear();
    for (std::size_t family = first_family; family < CrackLattice::family_count; ++family) {
        const double start = CrackLattice::height_in(family, from);
        const double end = CrackLattice::height_in(family, to);
        const double below = std::floor(std::min(start, end) + knot_tolerance);
        const double count = std::floor(std::max(start, end) - knot_tolerance) - below;
        for (int i = 1; i <= count && count < max_planes; ++i) {
            knots_.push_back({(below + i - start) / (end - start), family, below + i});
        }
    }
    if (knots_.size() < 2) return;
    std::sort(knots_.begin(), knots_.end());
    const auto serves_for = [&](const Knot& kept, const Knot& next) {
        return std::abs(CrackLattice::height_in(next.family, lerp(from, to, kept.fraction)) - next.height) <=
               knot_tolerance;
    };
    std::size_t last = 0;
    for (const Knot& knot : std::span(knots_).subspan(1)) {
        if (!serves_for(knots_[last], knot)) knots_[++last] = knot;
    }
    knots_.resize(last + 1);
}

Vec3 FacetCutter::position_of(const Knot& knot, Edge edge) const {
    return narrow(lerp(widen(draft_.points[edge.from]), widen(draft_.points[edge.to]), knot.fraction));
}

Index FacetCutter::add_knot(const Knot& knot, Edge edge, Index shell) {
    draft_.points.push_back(position_of(knot, edge));
    if (!draft_.influences.empty()) {
        draft_.influences.push_back(
            blend(draft_.influences[edge.from], draft_.influences[edge.to], static_cast<float>(knot.fraction)));
    }
    coordinates_.push_back(lattices_[shell].coordinates_of(draft_.points.back()));
    is_located_.push_back(1);
    is_inner_.push_back(0);
    balances_.push_back(0);
    return count_of(draft_.points) - 1;
}

void FacetCutter::add_knots_near_cracks(Edge edge, Index shell) {
    edge = in_fixed_order(edge);
    const Vec3 from = draft_.points[edge.from];
    const Vec3 to = draft_.points[edge.to];
    const auto is_in_reach = [&](const OpenFace& face) { return face.reaches({min(from, to), max(from, to)}); };
    if (std::ranges::none_of(faces_, is_in_reach)) return;
    find_knots(edge, shell, 0);
    if (knots_.empty()) return;

    const auto is_near = [&](Vec3 point) -> std::uint8_t { return nearness_to_crack(faces_, shell, point) > 0; };
    is_near_.assign(1, is_near(from));
    for (const Knot& knot : knots_) {
        is_near_.push_back(is_near(position_of(knot, edge)));
    }
    is_near_.push_back(is_near(to));
    // The first knot that stays in place is kept too, so that the rest of the edge does.
    between_.clear();
    for (std::size_t i = 0; i < knots_.size(); ++i) {
        if (is_near_[i] + is_near_[i + 1] + is_near_[i + 2] > 0) between_.push_back(add_knot(knots_[i], edge, shell));
    }
    chains_.set(edge, between_);
}

void FacetCutter::keep_holes_straight(std::span<const Cap> caps) {
    PairMap seen(0, knots_.get_allocator().resource());
    for (const Cap& cap : caps) {
        if (cap.kind != CapKind::hole) continue;
        for (const Edge edge : draft_.solid->edges_of(cap)) {
            if (seen.find(edge.to, edge.from) != no_index) {
                chains_.set(edge, {});
            } else {
                seen.at(edge.from, edge.to) = 0;
            }
        }
    }
}

void FacetCutter::add_cap(const Solid& solid, Index cap) {
    cap_ = solid.caps[cap];
    cap_index_ = cap;
    for (const Edge edge : solid.edges_of(cap_)) {
        for_each_link(edge, cap_.shell, [&](Edge link) { stack_.push_back(link); });
    }
    if (cap_.kind != CapKind::crack || !lattices_.is_rough(cap_.shell)) return divide(0, CrackLattice::family_count);
    for (const Edge edge : stack_) {
        coordinates_of(edge.from, cap_.shell);
    }
    divide(0, 0);
}

double FacetCutter::middle_height(Edge edge, std::size_t family) const {
    return CrackLattice::height_in(family, coordinates_[edge.from] + coordinates_[edge.to]) / 2;
}

void FacetCutter::divide(std::size_t first, std::size_t family) {
    const std::span<const Edge> outline = std::span(stack_).subspan(first);
    if (outline.empty()) return;
    for (; family < CrackLattice::family_count && facets_.size() < max_facets; ++family) {
        double low = Aabb::far;
        double high = -Aabb::far;
        for (const Edge edge : outline) {
            const double height = CrackLattice::height_in(family, coordinates_[edge.from]);
            low = std::min(low, height);
            high = std::max(high, height);
        }
        const double lowest = std::floor(low + knot_tolerance) + 1;
        const double highest = std::floor(high - knot_tolerance);
        if (lowest <= highest && highest - lowest < max_planes) return divide_by(first, family, lowest, highest);
    }
    facets_.push_back({cap_index_, count_of(edges_), count_of(outline)});
    append(edges_, outline);
    stack_.resize(first);
}

void FacetCutter::divide_by(std::size_t first, std::size_t family, double lowest, double highest) {
    if (lowest > highest || first == stack_.size() || facets_.size() >= max_facets) return divide(first, family + 1);
    const double height = std::floor((lowest + highest) / 2);
    above_.clear();
    std::size_t end = first;
    for (const Edge edge : std::span(stack_).subspan(first)) {
        if (middle_height(edge, family) < height) {
            stack_[end++] = edge;
        } else {
            above_.push_back(edge);
        }
    }
    stack_.resize(end);
    close_along(std::span(stack_).subspan(first), family);
    append(stack_, seam_);
    const std::size_t second = stack_.size();
    append(stack_, above_);
    for (const auto [from, to] : seam_) {
        stack_.push_back({to, from});
    }
    divide_by(second, family, height + 1, highest);
    divide_by(first, family, lowest, height - 1);
}

void FacetCutter::close_along(std::span<const Edge> open, std::size_t family) {
    for (const auto [from, to] : open) {
        --balances_[from];
        ++balances_[to];
    }
    const Vec3d along = cross(lattices_[cap_.shell].normal_of(family), widen(cap_.plane.normal));
    ends_.clear();
    for (const Edge edge : open) {
        for (const Index point : {edge.from, edge.to}) {
            if (balances_[point] != 0) ends_.emplace_back(dot(along, widen(draft_.points[point])), point);
        }
    }
    std::sort(ends_.begin(), ends_.end());
    ends_.erase(std::unique(ends_.begin(), ends_.end()), ends_.end());

    seam_.clear();
    int running = 0;
    for (std::size_t i = 0; i < ends_.size(); ++i) {
        const Index point = ends_[i].second;
        running += std::exchange(balances_[point], 0);
        for (int copy = 0; copy < std::abs(running); ++copy) {
            const Index next = ends_[i + 1].second;
            add_to_seam(running > 0 ? Edge{point, next} : Edge{next, point}, family);
        }
    }
}

void FacetCutter::add_to_seam(Edge edge, std::size_t family) {
    const Edge fixed = in_fixed_order(edge);
    find_knots(fixed, cap_.shell, family + 1);
    if (fixed != edge) std::reverse(knots_.begin(), knots_.end());
    Index last = edge.from;
    for (const Knot& knot : knots_) {
        const Index next = add_knot(knot, fixed, cap_.shell);
        is_inner_[next] = 1;
        seam_.push_back({std::exchange(last, next), next});
    }
    seam_.push_back({last, edge.to});
}

}  // namespace sunder::detail
