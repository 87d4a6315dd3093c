// A pose changes every frame, so there is no BVH. Each query culls whole fragments by the bounds of their joints, skins
// the rest, and tests their triangles one by one. A point that is found on a posed triangle is taken back to rest by
// its barycentric coordinates.
//
// `aimed_at` must guess which limb a point inside a character means, where shells overlap. It cuts each shell by the
// plane, casts four rays within the plane from the point, and prefers the shell that encloses the point most tightly.
#include "body/pose/posed_skin.hpp"

#include "body/pose/posed_bounds.hpp"
#include "body/pose/posed_face.hpp"
#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "body/query/rays.hpp"
#include "geometry/influence_sums.hpp"
#include "geometry/triangulate.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

namespace sunder::detail {
namespace {

SkinPoint skin_point_on(const BodyData& body, const PosedFace& face, Vec3d point, double distance) {
    const Solid& solid = body.fragments.piece(face.fragment).solid;
    const std::array<double, 3> barycentric = face.barycentrics_of(point);
    Vec3d rest;
    InfluenceSum sum;
    for (std::size_t i = 0; i < 3; ++i) {
        const double weight = std::clamp(barycentric[i], 0.0, 1.0);
        rest += widen(solid.points[face.points[i]]) * weight;
        sum.add(solid.influences[face.points[i]], weight);
    }
    const bool is_sheet = face.source != no_index && body.skinned_subject().table().of_source(face.source).sheet;
    return {face.fragment,    body.space().to_model(rest),
            saturated(point), narrow(unit(face.scaled_normal())),
            sum.mean(),       distance,
            is_sheet,         face.source};
}

/// Keeps the candidate with the lowest score. The lowest fragment wins a tie, and within that the first.
struct BestSkinPoint {
    bool is_beaten_by(Index fragment, double its_score) const {
        return its_score < score || (its_score == score && face && fragment < face->fragment);
    }

    void offer(const PosedFace& its_face, Vec3d its_point, double its_score) {
        if (is_beaten_by(its_face.fragment, its_score)) *this = {its_face, its_point, its_score};
    }

    std::optional<SkinPoint> from(const BodyData& body, Vec3 asked) const {
        if (!face) return std::nullopt;
        return skin_point_on(body, *face, point, length(point - widen(asked)));
    }

    std::optional<PosedFace> face{};
    Vec3d point;
    double score = std::numeric_limits<double>::max();
};

/// One shell's cross-section by a plane, measured from a point of that plane. `add` takes it one segment at a time.
struct ShellSection {
    void add(const PosedFace& face, const std::array<Vec3d, 2>& ends, Vec3d point, Vec3d normal) {
        // The middle of an arm may be nearer to the chest's skin than to its own. So skin that the point is outside of
        // counts as farther away.
        constexpr double outside_penalty = 4;
        const Vec3d from = ends[0] - point;
        const Vec3d to = ends[1] - point;
        const bool is_inside = dot(cross(from, to), normal) > 0;
        const Vec3d closest = closest_on_segment(point, ends[0], ends[1]);
        nearest.offer(face, closest, length(closest - point) * (is_inside ? 1 : outside_penalty));

        const Vec3d across = widen(perpendicular(narrow(normal)));
        const std::array axes{across, cross(normal, across)};
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            const double start = dot(from, axes[1 - axis]);
            const double end = dot(to, axes[1 - axis]);
            if ((start > 0) == (end > 0)) continue;
            const Vec3d met = lerp(from, to, start / (start - end));
            const double along = dot(met, axes[axis]);
            Wall& wall = walls[2 * axis + (along > 0 ? 1 : 0)];
            if (std::abs(along) < wall.skin_point.score) wall = {{face, point + met, std::abs(along)}, is_inside};
        }
    }

    /// An estimate of the sum of the section's two widths through the point. It is infinite unless the shell encloses
    /// the point in at least two of the four directions. More is not required, because the root of a bent limb may be
    /// open or folded in the others.
    double girth() const {
        double sum = 0;
        int enclosing = 0;
        for (const Wall& wall : walls) {
            if (!wall.encloses) continue;
            sum += wall.skin_point.score;
            ++enclosing;
        }
        return enclosing >= 2 ? 4 * sum / enclosing : std::numeric_limits<double>::infinity();
    }

    /// Lowest for a slim shell with the point near its middle. The section of a trunk that the plane grazes is slim
    /// too, but the point is then close to its skin, which scores worse.
    double looseness() const {
        const double around = girth();
        return std::isfinite(around) ? around * around / (nearest.score + around / 16 + rounding_noise) : around;
    }

    struct Wall {
        BestSkinPoint skin_point;
        bool encloses = false;
    };

    BestSkinPoint nearest;
    /// The first skin that a ray from the point hits, in each direction along two axes of the plane.
    std::array<Wall, 4> walls{};
};

/// Whether a point of a cap is exposed, and not hidden by a neighbouring fragment. That is the same in every pose, so
/// it is tested by a short ray at rest.
bool is_open_at(const BodyData& body, const SkinPoint& skin_point, const Cap& cap) {
    const WorkSpace& space = body.space();
    const Vec3 step = cap.plane.normal * static_cast<float>(8 * space.flatness() * space.scale);
    return cast_ray(body, body.islands.of(skin_point.fragment), skin_point.rest + step, skin_point.rest - step)
        .has_value();
}

}  // namespace

void pose_points(const Solid& solid, const WorkSpace& space, Pose pose, PlainArray<Vec3>& posed) {
    // Consecutive points often have the same weights, so the blended matrix is reused.
    Affine skinning(identity_matrix);
    for (std::size_t i = 0; i < solid.points.size(); ++i) {
        if (i == 0 || solid.influences[i] != solid.influences[i - 1]) skinning = blended(pose, solid.influences[i]);
        posed.push_back(saturated(skinning.point(space.to_model(solid.points[i]))));
    }
}

PosedSkin::PosedSkin(const BodyData& body, Index island, Kept kept, Memory* scratch)
    : body_(body),
      pose_(body.islands.pose(island)),
      scratch_(scratch),
      fragments_(body.islands.members(island, scratch)),
      bounds_(scratch),
      skinned_(scratch) {
    if (kept == Kept::left_out) std::erase_if(fragments_, [&](Index id) { return body.fragments.piece(id).kept; });
    bounds_.reserve(fragments_.size());
    skinned_.reserve(fragments_.size());
    for (const Index id : fragments_) {
        bounds_.push_back(posed_bounds(body, id, pose_));
        skinned_.push_back({PlainArray<Vec3>(scratch), {}});
    }
}

Index PosedSkin::member_of(Index fragment) const {
    return static_cast<Index>(std::lower_bound(fragments_.begin(), fragments_.end(), fragment) - fragments_.begin());
}

const PosedSkin::Skinned& PosedSkin::skinned(Index member) const {
    Skinned& own = skinned_[member];
    if (own.points.empty()) {
        const Solid& solid = body_.fragments.piece(fragments_[member]).solid;
        own.points.reserve(solid.points.size());
        pose_points(solid, body_.space(), pose_, own.points);
        own.box = bounds(own.points);
        assert(bounds_[member].contains(own.box));
    }
    return own;
}

template <class BoundOf>
Array<PosedSkin::Candidate> PosedSkin::candidates(BoundOf bound_of) const {
    Array<Candidate> found(scratch_);
    for (Index member = 0; member < fragments_.size(); ++member) {
        if (const std::optional<double> bound = bound_of(bounds_[member])) found.emplace_back(*bound, member);
    }
    std::sort(found.begin(), found.end());
    return found;
}

template <class Visit>
void PosedSkin::for_each_face(Index member, Visit visit) const {
    const Index id = fragments_[member];
    const std::span<const Vec3> posed = skinned(member).points;
    for_each_skin_triangle(body_.fragments.piece(id).solid, [&](const IndexTriple& points, Index source) {
        visit(PosedFace::from_points(id, posed, points, source));
    });
}

template <class Visit>
void PosedSkin::for_each_cap_face(Index member, Vec3 from, Vec3 to, Visit visit) const {
    const Index id = fragments_[member];
    const Solid& solid = body_.fragments.piece(id).solid;
    const std::span<const Vec3> posed = skinned(member).points;
    PlainArray<IndexTriple> triangles(scratch_);
    for (const Cap& cap : solid.caps) {
        Aabb box;
        for (const Edge edge : solid.edges_of(cap)) {
            box.add(posed[edge.from]);
            box.add(posed[edge.to]);
        }
        if (!segment_entry(with_hit_margin(box), from, to)) continue;
        triangles.clear();
        triangulate(solid.points, solid.edges_of(cap), cap.plane.normal, triangles, scratch_);
        for (const IndexTriple& triangle : triangles) {
            visit(PosedFace::from_points(id, posed, triangle, no_index), cap);
        }
    }
}

int PosedSkin::side_of(Index fragment, Vec3 point, Vec3d normal) const {
    const auto is_in_front = [&](Vec3 other) { return dot(widen(other) - widen(point), normal) > 0; };
    const Index member = member_of(fragment);
    if (!is_near_plane(bounds_[member], point, normal, 0)) return is_in_front(bounds_[member].low) ? 1 : -1;
    const std::span<const Vec3> points = skinned(member).points;
    if (std::all_of(points.begin(), points.end(), is_in_front)) return 1;
    return std::none_of(points.begin(), points.end(), is_in_front) ? -1 : 0;
}

std::optional<SkinPoint> PosedSkin::first_crossing(Vec3 from, Vec3 to) const {
    BestSkinPoint first;
    const auto point_at = [&](double along) { return lerp(widen(from), widen(to), along); };
    for (const auto& [entry, member] : candidates([&](const Aabb& box) { return segment_entry(box, from, to); })) {
        if (entry > first.score) break;
        const Aabb& box = skinned(member).box;
        if (!is_near_segment(box, from, to, 0) || !segment_entry(with_hit_margin(box), from, to)) continue;
        for_each_face(member, [&](const PosedFace& face) {
            if (const auto along = face.intersect_segment(widen(from), widen(to)))
                first.offer(face, point_at(*along), *along);
        });
        for_each_cap_face(member, from, to, [&](const PosedFace& face, const Cap& cap) {
            const std::optional<double> along = face.intersect_segment(widen(from), widen(to));
            if (!along || !first.is_beaten_by(face.fragment, *along)) return;
            const Vec3d point = point_at(*along);
            if (is_open_at(body_, skin_point_on(body_, face, point, 0), cap)) first.offer(face, point, *along);
        });
    }
    return first.from(body_, from);
}

Array<SkinPoint> PosedSkin::crossings(Vec3 from, Vec3 to) const {
    Array<SkinPoint> found(scratch_);
    const auto cross = [&](const PosedFace& face, const Cap* cap) {
        const std::optional<double> along = face.intersect_segment(widen(from), widen(to));
        if (!along) return;
        const Vec3d place = lerp(widen(from), widen(to), *along);
        const SkinPoint point = skin_point_on(body_, face, place, length(place - widen(from)));
        if (cap != nullptr && !is_open_at(body_, point, *cap)) return;
        found.insert(std::ranges::upper_bound(found, point.distance, {}, &SkinPoint::distance), point);
    };
    for (const auto& [entry, member] : candidates([&](const Aabb& box) { return segment_entry(box, from, to); })) {
        if (!segment_entry(with_hit_margin(skinned(member).box), from, to)) continue;
        for_each_face(member, [&](const PosedFace& face) { cross(face, nullptr); });
        for_each_cap_face(member, from, to, [&](const PosedFace& face, const Cap& cap) { cross(face, &cap); });
    }
    return found;
}

std::optional<SkinPoint> PosedSkin::nearest(Vec3 point) const {
    BestSkinPoint best;
    const auto gap_to = [&](const Aabb& box) { return min_distance_to_segment(box, point, point); };
    for (const auto& [gap, member] : candidates(gap_to)) {
        if (gap > best.score) break;
        if (gap_to(with_hit_margin(skinned(member).box)) > best.score) continue;
        for_each_face(member, [&](const PosedFace& face) {
            const Vec3d closest = face.closest_to(widen(point));
            best.offer(face, closest, length(closest - widen(point)));
        });
    }
    return best.from(body_, point);
}

std::optional<SkinPoint> PosedSkin::nearest(Vec3 from, Vec3 to) const {
    if (fragments_.empty()) return std::nullopt;
    const auto foot_of = [&](Vec3 point) { return closest_on_segment(widen(point), widen(from), widen(to)); };
    const auto gap_to = [&](const Aabb& box) { return min_distance_to_segment(box, from, to); };
    // The nearest vertex, as its squared distance, its member and its index there.
    std::tuple<double, Index, Index> best{std::numeric_limits<double>::max(), 0, 0};
    for (const auto& [gap, member] : candidates(gap_to)) {
        if (gap * gap > std::get<0>(best)) break;
        const std::span<const Vec3> points = skinned(member).points;
        for (Index i = 0; i < points.size(); ++i) {
            best = std::min(best, {length_squared(foot_of(points[i]) - widen(points[i])), member, i});
        }
    }
    const Vec3 vertex = skinned(std::get<1>(best)).points[std::get<2>(best)];
    const std::optional<SkinPoint> rough = nearest(narrow(foot_of(vertex)));
    return rough ? nearest(narrow(foot_of(rough->posed))) : rough;
}

Array<SkinPoint> PosedSkin::aimed_at(Vec3 point, Vec3d normal) const {
    const ShellTable table = body_.skinned_subject().table();
    std::pmr::map<Index, ShellSection> shells(scratch_);
    for (Index member = 0; member < fragments_.size(); ++member) {
        if (!is_near_plane(bounds_[member], point, normal, 0)) continue;
        if (!is_near_plane(skinned(member).box, point, normal, 0)) continue;
        for_each_face(member, [&](const PosedFace& face) {
            const std::optional<std::array<Vec3d, 2>> ends = face.section(widen(point), normal);
            if (ends) shells[table.shell_of(face.source)].add(face, *ends, widen(point), normal);
        });
    }
    Array<SkinPoint> skin_points(scratch_);
    if (shells.empty()) return skin_points;

    const auto smallest = [&](auto measure) -> const ShellSection& {
        const auto is_less = [&](const auto& a, const auto& b) { return measure(a.second) < measure(b.second); };
        return std::min_element(shells.begin(), shells.end(), is_less)->second;
    };
    const ShellSection& nearest = smallest([](const ShellSection& shell) { return shell.nearest.score; });
    const ShellSection& tightest = smallest([](const ShellSection& shell) { return shell.looseness(); });
    const WorkSpace& space = body_.space();
    // Skin that lies inside another shell, as a chest's does in a shoulder, cannot be what was aimed at.
    const bool is_buried = &tightest != &nearest && std::isfinite(tightest.girth()) &&
                           !table.of_source(tightest.nearest.face->source).sheet;
    const bool is_on_skin = !is_buried && nearest.nearest.score < 2e-5 * space.size * space.scale;
    const ShellSection& meant = is_on_skin || !std::isfinite(tightest.girth()) ? nearest : tightest;
    skin_points.push_back(*meant.nearest.from(body_, point));
    for (const ShellSection::Wall& wall : meant.walls) {
        if (wall.encloses && !is_on_skin) skin_points.push_back(*wall.skin_point.from(body_, point));
    }
    return skin_points;
}

std::optional<RestMap> RestMap::at(const SkinPoint& skin_point, Pose pose) {
    // Joints that are rotated opposite ways can blend to a singular matrix. The strongest joint alone is then used.
    for (const Influence& influence : {skin_point.influence, Influence{{main_joint(skin_point.influence)}, {1}}}) {
        Affine to_posed = blended(pose, influence);
        to_posed.translation += widen(skin_point.posed) - to_posed.point(skin_point.rest);
        if (const std::optional<Affine> to_rest = to_posed.inverse()) return RestMap{to_posed, *to_rest};
    }
    return std::nullopt;
}

}  // namespace sunder::detail
