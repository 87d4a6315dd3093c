// A pose changes every frame, so there is no BVH. Each query culls whole fragments by their posed AABBs, and then tests
// triangles one by one. A point that is found on a posed triangle is taken back to rest by its barycentric coordinates.
//
// `aimed_at` must guess which limb a point inside a character means, where shells overlap. It cuts each shell by the
// plane, casts four rays within the plane from the point, and prefers the shell that encloses the point most tightly.
#include "body/pose/posed_skin.hpp"

#include "body/pose/posed_face.hpp"
#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "body/query/rays.hpp"
#include "geometry/influence_sums.hpp"
#include "geometry/triangulate.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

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
    const bool is_sheet = face.source != no_index && body.subject().table().of_source(face.source).sheet;
    return {face.fragment,    body.space().to_model(rest),
            saturated(point), narrow(unit(face.scaled_normal())),
            sum.mean(),       distance,
            is_sheet};
}

/// Keeps the candidate with the lowest score. The first wins a tie.
struct BestSkinPoint {
    void offer(const PosedFace& its_face, Vec3d its_point, double its_score) {
        if (its_score < score) *this = {its_face, its_point, its_score};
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
      scratch_(scratch),
      fragments_(body.islands.members(island, scratch)),
      firsts_(1, 0, scratch),
      points_(scratch),
      boxes_(scratch) {
    if (kept == Kept::left_out) std::erase_if(fragments_, [&](Index id) { return body.fragments.piece(id).kept; });
    for (const Index id : fragments_) {
        firsts_.push_back(firsts_.back() + count_of(body.fragments.piece(id).solid.points));
    }
    points_.reserve(firsts_.back());
    for (const Index id : fragments_) {
        pose_points(body.fragments.piece(id).solid, body.space(), body.islands.pose(island), points_);
        boxes_.push_back(bounds(points_of(id)));
    }
}

std::span<const Vec3> PosedSkin::points_of(Index fragment) const {
    const auto place = std::lower_bound(fragments_.begin(), fragments_.end(), fragment);
    const auto member = static_cast<std::size_t>(place - fragments_.begin());
    return std::span(points_).subspan(firsts_[member], firsts_[member + 1] - firsts_[member]);
}

template <class Visit>
void PosedSkin::for_each_face(std::size_t member, Visit visit) const {
    const Index id = fragments_[member];
    const std::span<const Vec3> posed = points_of(id);
    for_each_skin_triangle(body_.fragments.piece(id).solid, [&](const IndexTriple& points, Index source) {
        visit(PosedFace::from_points(id, posed, points, source));
    });
}

std::optional<SkinPoint> PosedSkin::first_crossing(Vec3 from, Vec3 to) const {
    BestSkinPoint first;
    PlainArray<IndexTriple> triangles(scratch_);
    const auto point_at = [&](double along) { return lerp(widen(from), widen(to), along); };
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        if (!is_near_segment(boxes_[member], from, to, 0)) continue;
        for_each_face(member, [&](const PosedFace& face) {
            if (const auto along = face.intersect_segment(widen(from), widen(to)))
                first.offer(face, point_at(*along), *along);
        });

        const Index id = fragments_[member];
        const Solid& solid = body_.fragments.piece(id).solid;
        for (const Cap& cap : solid.caps) {
            triangles.clear();
            triangulate(solid.points, solid.edges_of(cap), cap.plane.normal, triangles, scratch_);
            for (const IndexTriple& triangle : triangles) {
                const PosedFace face = PosedFace::from_points(id, points_of(id), triangle, no_index);
                const double along = face.intersect_segment(widen(from), widen(to)).value_or(first.score);
                if (along < first.score && is_open_at(body_, skin_point_on(body_, face, point_at(along), 0), cap)) {
                    first.offer(face, point_at(along), along);
                }
            }
        }
    }
    return first.from(body_, from);
}

std::optional<SkinPoint> PosedSkin::nearest(Vec3 point) const {
    BestSkinPoint best;
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        if (gap_between(boxes_[member], {point, point}) > best.score) continue;
        for_each_face(member, [&](const PosedFace& face) {
            const Vec3d closest = face.closest_to(widen(point));
            best.offer(face, closest, length(closest - widen(point)));
        });
    }
    return best.from(body_, point);
}

std::optional<SkinPoint> PosedSkin::nearest(Vec3 from, Vec3 to) const {
    if (points_.empty()) return std::nullopt;
    const auto foot_of = [&](Vec3 point) { return closest_on_segment(widen(point), widen(from), widen(to)); };
    const auto is_nearer = [&](Vec3 a, Vec3 b) {
        return length_squared(foot_of(a) - widen(a)) < length_squared(foot_of(b) - widen(b));
    };
    const std::optional<SkinPoint> rough =
        nearest(narrow(foot_of(*std::min_element(points_.begin(), points_.end(), is_nearer))));
    return rough ? nearest(narrow(foot_of(rough->posed))) : rough;
}

Array<SkinPoint> PosedSkin::aimed_at(Vec3 point, Vec3d normal) const {
    const ShellTable table = body_.subject().table();
    std::pmr::map<Index, ShellSection> shells(scratch_);
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        if (!is_near_plane(boxes_[member], point, normal, 0)) continue;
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
