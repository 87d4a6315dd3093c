// Each cap is retriangulated (Delaunay) and refined with interior points. Each of those gets a depth from a hash of its
// position, limited by its distance from the rim and then by `Clearance`.
#include "mesh/relief.hpp"

#include "geometry/flat_mesh.hpp"
#include "math/hash.hpp"
#include "mesh/clearance.hpp"
#include "subject/grain.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

/// About how many facets a fragment's largest cap gets. Its other caps get facets of the same size.
constexpr double facets_per_cap = 28;
/// At full relief, the depth of the deepest dent as a fraction of the cap's radius.
constexpr float depth_per_radius = 0.5F;
/// The maximum slope away from a rim, at which two caps that meet there can both be dented without crossing.
constexpr float steepest_from_rim = 0.55F;
/// A flat cap with this few triangles softens about equally well however it is triangulated, so it is left alone.
constexpr Index few_triangles = 6;

struct ShellFace {
    Index shell = 0;
    Index order = 0;
    IndexTriple points{};

    bool operator<(const ShellFace& other) const { return std::tie(shell, order) < std::tie(other.shell, other.order); }
};

/// One cap, with points added inside it and a depth for each.
class CapRelief {
public:
    CapRelief(Draft& draft, const Solid& solid, Index cap, const Subject& subject, Memory* scratch)
        : draft_(draft),
          solid_(solid),
          cap_(solid.caps[cap]),
          subject_(subject),
          scratch_(scratch),
          across_(perpendicular(cap_.plane.normal)),
          up_(cross(cap_.plane.normal, across_)),
          points_(scratch),
          triangles_(scratch),
          depths_(scratch) {}

    /// Retriangulates the cap, and adds interior points until no triangle is larger than `facet_area`. If that is 0, it
    /// adds none.
    void remesh(std::span<const CapTriangle> flat, double facet_area) {
        points_.reserve(cap_.count);
        triangles_.reserve(flat.size());
        for (const Edge edge : solid_.edges_of(cap_)) {
            points_.push_back(edge.from);
        }
        std::sort(points_.begin(), points_.end());
        points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
        rim_count_ = count_of(points_);

        Array<Vec2> flat_points(scratch_);
        flat_points.reserve(points_.size());
        for (const Index point : points_) {
            flat_points.push_back(project_with_grain(draft_.points[point]));
        }
        double grain_area = 0;
        for (const CapTriangle& triangle : flat) {
            const IndexTriple local{local_of(triangle.points[0]), local_of(triangle.points[1]),
                                    local_of(triangle.points[2])};
            triangles_.push_back(local);
            grain_area += orient2d(flat_points[local[0]], flat_points[local[1]], flat_points[local[2]]) / 2;
            area_ += orient2d(project(local[0]), project(local[1]), project(local[2])) / 2;
        }

        FlatMesh mesh(flat_points, triangles_, scratch_);
        if (facet_area > 0 && area_ > 1e-8) mesh.refine(facet_area * grain_area / area_);
        triangles_.assign(mesh.triangles().begin(), mesh.triangles().end());
        for (const auto [a, b, c] : mesh.origins()) {
            points_.push_back(draft_.add_mean_point(IndexTriple{points_[a], points_[b], points_[c]}));
        }
        depths_.resize(points_.size());
    }

    /// Depths are at least `sink`, as far as the limits allow.
    void choose_depths(float relief, float sink) {
        const auto radius = static_cast<float>(std::sqrt(std::max(area_, 0.0) / std::numbers::pi));
        for (Index local = rim_count_; local < points_.size(); ++local) {
            const Vec3 at = draft_.points[points_[local]];
            float limit = Aabb::far;
            for (const Edge edge : solid_.edges_of(cap_)) {
                limit = std::min(limit, steepest_from_rim *
                                            distance_to_segment(at, solid_.points[edge.from], solid_.points[edge.to]));
            }
            // Scaling by the noise after the limit keeps the face rough right up to its rim.
            const float noise = random_unit(hash_position(at), 0);
            depths_[local] = std::min(limit, sink + noise * std::min(limit, relief * depth_per_radius * radius));
        }
    }

    /// Lessens the depths until the cap stays clear of every face of its shell that lies behind it.
    void keep_clear_of(std::span<const ShellFace> shell_faces) {
        if (*std::max_element(depths_.begin(), depths_.end()) == 0) return;
        Buffer<Vec3> flat(points_.size(), scratch_);
        std::transform(points_.begin(), points_.end(), flat.begin(),
                       [this](Index point) { return to_cap_space(point); });
        Array<IndexTriple> dented(triangles_, scratch_);
        std::erase_if(dented, [this](const IndexTriple& own) {
            return std::max({own[0], own[1], own[2]}) < rim_count_;
        });

        Clearance clearance(flat, dented, depths_, scratch_);
        for (const ShellFace& face : shell_faces) {
            clearance.keep_above(
                {to_cap_space(face.points[0]), to_cap_space(face.points[1]), to_cap_space(face.points[2])});
        }
    }

    void finish(Index cap, PlainArray<CapTriangle>& out) {
        for (Index local = rim_count_; local < points_.size(); ++local) {
            draft_.points[points_[local]] += cap_.plane.normal * -depths_[local];
        }
        for (const auto [a, b, c] : triangles_) {
            out.push_back({{points_[a], points_[b], points_[c]}, cap});
        }
    }

private:
    Index local_of(Index point) const {
        return static_cast<Index>(std::lower_bound(points_.begin(), points_.end(), point) - points_.begin());
    }

    Vec2 project(Index local) const {
        return {dot(draft_.points[points_[local]], across_), dot(draft_.points[points_[local]], up_)};
    }

    /// A point's 2D position, squashed along the grain. Triangles that are well shaped in this space are long along the
    /// grain.
    Vec2 project_with_grain(Vec3 point) const {
        if (subject_.grain_of_shell[cap_.shell] == Vec3{}) return {dot(point, across_), dot(point, up_)};
        const Vec3 in_plane = reject(subject_.grain_of_shell[cap_.shell], cap_.plane.normal);
        const float grain = subject_.part_of_shell(cap_.shell).material.grain * length_squared(in_plane);
        const Vec3 moved = squashed(point, unit(in_plane), grain);
        return {dot(moved, across_), dot(moved, up_)};
    }

    /// A point of the draft in the cap's frame, with z as its depth below the cap.
    Vec3 to_cap_space(Index point) const {
        const Vec3 place = draft_.points[point];
        return {dot(place, across_), dot(place, up_), -distance(cap_.plane, place)};
    }

    Draft& draft_;
    const Solid& solid_;
    const Cap& cap_;
    const Subject& subject_;
    Memory* scratch_;
    Vec3 across_;
    Vec3 up_;

    Array<Index> points_;  ///< The draft's index of each local point. Those of the rim come first, in ascending order.
    Index rim_count_ = 0;
    Array<IndexTriple> triangles_;
    Array<float> depths_;
    double area_ = 0;
};

double largest_cap_area(const Draft& draft, const Solid& solid, Memory* scratch) {
    Array<double> areas(solid.caps.size() + 1, 0, scratch);
    for (const CapTriangle& triangle : draft.caps) {
        const auto [a, b, c] = triangle.points;
        areas[triangle.cap] += length(area_vector(draft.points[a], draft.points[b], draft.points[c])) / 2;
    }
    return *std::max_element(areas.begin(), areas.end());
}

/// Every triangle of the fragment before relief, grouped by shell.
class ShellFaces {
public:
    ShellFaces(const Draft& draft, const Solid& solid, const ShellTable& table, Memory* scratch) : faces_(scratch) {
        for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index source) {
            faces_.push_back({table.shell_of(source), count_of(faces_), corners});
        });
        for (const CapTriangle& triangle : draft.caps) {
            faces_.push_back({solid.caps[triangle.cap].shell, count_of(faces_), triangle.points});
        }
        if (!std::is_sorted(faces_.begin(), faces_.end())) std::sort(faces_.begin(), faces_.end());
    }

    std::span<const ShellFace> of(Index shell) const {
        return {std::lower_bound(faces_.begin(), faces_.end(), ShellFace{shell}),
                std::lower_bound(faces_.begin(), faces_.end(), ShellFace{shell + 1})};
    }

private:
    Array<ShellFace> faces_;
};

bool takes_relief(CapKind kind) {
    return kind == CapKind::crack || kind == CapKind::slice;
}

/// A triangle with no dented corner keeps its cap's normal.
void shade_each_triangle(Draft& draft, const Solid& solid) {
    draft.facet_normals.resize(draft.caps.size());
    std::ranges::transform(draft.caps, draft.facet_normals.begin(), [&](const CapTriangle& triangle) {
        const auto [a, b, c] = triangle.points;
        const Vec3 flat = solid.caps[triangle.cap].plane.normal;
        if (std::max({a, b, c}) < solid.points.size()) return flat;
        return unit(area_vector(draft.points[a], draft.points[b], draft.points[c]), flat);
    });
}

}  // namespace

Array<float> find_sinks(const Solid& solid, const Subject& subject, Memory* scratch) {
    Array<float> sinks(solid.caps.size(), 0, scratch);
    const auto slot_of = [&](const Cap& cap) { return subject.part_of_shell(cap.shell).interior_slot; };
    const auto has_first_slot = [&](const Cap& cap) { return slot_of(cap) == slot_of(solid.caps[0]); };
    if (std::all_of(solid.caps.begin(), solid.caps.end(), has_first_slot)) return sinks;

    Array<Aabb> boxes(solid.caps.size(), scratch);
    for (std::size_t cap = 0; cap < boxes.size(); ++cap) {
        for (const Edge edge : solid.edges_of(solid.caps[cap])) {
            boxes[cap].add(solid.points[edge.from]);
        }
    }
    for (std::size_t a = 0; a < boxes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const bool competes = solid.caps[a].plane.normal == solid.caps[b].plane.normal &&
                                  slot_of(solid.caps[a]) != slot_of(solid.caps[b]);
            if (!competes || !boxes[a].grown(rounding_noise).overlaps(boxes[b])) continue;
            const std::size_t larger = boxes[a].diagonal() > boxes[b].diagonal() ? a : b;
            sinks[larger] += 1e-3F * subject.shells[solid.caps[larger].shell].size;
        }
    }
    return sinks;
}

void shape_caps(Draft& draft, const Solid& solid, const Subject& subject, float relief, bool for_softening,
                Memory* scratch) {
    const Array<float> sinks = find_sinks(solid, subject, scratch);
    const bool any_sinks = std::any_of(sinks.begin(), sinks.end(), [](float sink) { return sink > 0; });
    // An outline of n edges makes n - 2 triangles.
    const auto is_large = [](const Cap& cap) { return cap.count > few_triangles + 2; };
    const bool any_remeshed = for_softening && std::any_of(solid.caps.begin(), solid.caps.end(), is_large);
    if (relief == 0 && !any_remeshed && !any_sinks) return;

    const double facet_area = relief > 0 || any_sinks ? largest_cap_area(draft, solid, scratch) / facets_per_cap : 0;
    PlainArray<CapTriangle> shaped(scratch);
    shaped.reserve(draft.caps.size());
    std::optional<ShellFaces> shell_faces;
    for (std::span<const CapTriangle> rest = draft.caps; !rest.empty();) {
        const Index cap = rest[0].cap;
        const auto end =
            std::find_if(rest.begin(), rest.end(), [cap](const CapTriangle& other) { return other.cap != cap; });
        const CapKind kind = solid.caps[cap].kind;
        const float own_relief = takes_relief(kind) ? relief : 0;
        const bool is_dented = own_relief > 0 || sinks[cap] > 0;
        const bool is_plain = kind == CapKind::hole || std::cmp_less_equal(end - rest.begin(), few_triangles);
        if (!is_dented && is_plain) {
            shaped.insert(shaped.end(), rest.begin(), end);
        } else {
            CapRelief shape(draft, solid, cap, subject, scratch);
            shape.remesh({rest.begin(), end}, is_dented ? facet_area : 0);
            if (is_dented) {
                if (!shell_faces) shell_faces.emplace(draft, solid, subject.table(), scratch);
                shape.choose_depths(own_relief, sinks[cap]);
                shape.keep_clear_of(shell_faces->of(solid.caps[cap].shell));
            }
            shape.finish(cap, shaped);
        }
        rest = {end, rest.end()};
    }
    draft.caps.swap(shaped);
    if (relief > 0) shade_each_triangle(draft, solid);
}

}  // namespace sunder::detail
