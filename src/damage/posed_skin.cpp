#include "damage/posed_skin.hpp"

#include "damage/locate.hpp"
#include "damage/posed_places.hpp"
#include "damage/rays.hpp"
#include "geometry/influence_sums.hpp"
#include "geometry/triangulate.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <limits>

namespace sunder::detail {
namespace {

/// A triangle over one fragment's points.
struct PosedFace {
    Vec3d area() const { return area_vector(corners[0], corners[1], corners[2]); }

    /// The weights of the corners for a point of its plane. They are equal if it has no area.
    std::array<double, 3> weights_of(Vec3d point) const {
        const Vec3d normal = area();
        if (length_squared(normal) == 0) return {1.0 / 3, 1.0 / 3, 1.0 / 3};
        const auto share = [&](Vec3d a, Vec3d b) {
            return dot(area_vector(point, a, b), normal) / dot(normal, normal);
        };
        return {share(corners[1], corners[2]), share(corners[2], corners[0]), share(corners[0], corners[1])};
    }

    Index fragment = 0;
    IndexTriple points{};
    std::array<Vec3d, 3> corners{};
    Index source = no_index;  ///< None on a cut face.
};

PosedFace face_over(Index fragment, std::span<const Vec3> posed, const IndexTriple& points, Index source = no_index) {
    return {fragment, points, {widen(posed[points[0]]), widen(posed[points[1]]), widen(posed[points[2]])}, source};
}

Vec3d closest_on_segment(Vec3d point, Vec3d from, Vec3d to) {
    const double span = length_squared(to - from);
    return span > 0 ? lerp(from, to, std::clamp(dot(point - from, to - from) / span, 0.0, 1.0)) : from;
}

Vec3d closest_on_face(Vec3d point, const PosedFace& face) {
    const auto [u, v, w] = face.weights_of(point);
    const auto& [a, b, c] = face.corners;
    if (std::min({u, v, w}) >= 0) return a * u + b * v + c * w;
    const std::array on_edges{closest_on_segment(point, a, b), closest_on_segment(point, b, c),
                              closest_on_segment(point, c, a)};
    const auto is_nearer = [&](Vec3d p, Vec3d q) { return length_squared(p - point) < length_squared(q - point); };
    return *std::min_element(on_edges.begin(), on_edges.end(), is_nearer);
}

/// The ends of the face's section by a plane, given its corners' heights, of which some are above 0 and some not.
std::array<Vec3d, 2> section_of_face(const PosedFace& face, const std::array<double, 3>& heights) {
    std::array<Vec3d, 2> ends{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        if ((heights[i] > 0) == (heights[next] > 0)) continue;
        ends[heights[i] > 0 ? 0 : 1] =
            lerp(face.corners[i], face.corners[next], heights[i] / (heights[i] - heights[next]));
    }
    return ends;
}

Spot spot_on(const BodyData& body, const PosedFace& face, Vec3d point, double distance) {
    const Solid& solid = body.piece(face.fragment).solid;
    const std::array<double, 3> weights = face.weights_of(point);
    Vec3d rest;
    InfluenceSum sum;
    for (std::size_t i = 0; i < 3; ++i) {
        const double weight = std::clamp(weights[i], 0.0, 1.0);
        rest += widen(solid.points[face.points[i]]) * weight;
        sum.add(solid.influences[face.points[i]], weight);
    }
    const bool is_sheet = face.source != no_index && body.baked.subject.table().of_source(face.source).sheet;
    return {face.fragment,    body.baked.subject.space.to_model(rest),
            saturated(point), narrow(unit(face.area())),
            sum.mean(),       distance,
            is_sheet};
}

/// The best of the points of faces that it is offered. Ties go to the first.
struct BestSpot {
    void offer(const PosedFace& its_face, Vec3d its_point, double its_score) {
        if (its_score < score) *this = {its_face, its_point, its_score};
    }

    std::optional<Spot> from(const BodyData& body, Vec3 asked) const {
        if (!face) return std::nullopt;
        return spot_on(body, *face, point, length(point - widen(asked)));
    }

    std::optional<PosedFace> face{};
    Vec3d point;
    double score = std::numeric_limits<double>::max();
};

/// How far along the segment it meets the face, from 0 to 1. Edges count.
std::optional<double> meet_face(const PosedFace& face, Vec3d from, Vec3d to) {
    const Vec3d normal = face.area();
    const double approach = dot(normal, to - from);
    if (approach == 0) return std::nullopt;
    const double along = dot(normal, face.corners[0] - from) / approach;
    if (along < 0 || along > 1) return std::nullopt;
    const auto [u, v, w] = face.weights_of(lerp(from, to, along));
    return std::min({u, v, w}) >= -1e-5 ? std::optional(along) : std::nullopt;
}

/// Cut faces hide each other alike in every pose, so this is asked at rest.
bool is_open_at(const BodyData& body, const Spot& spot, const Cap& cap) {
    const WorkSpace& space = body.baked.subject.space;
    const Vec3 step = cap.plane.normal * static_cast<float>(8 * space.flatness() * space.scale);
    return cast_ray(body, body.fragments[spot.fragment].island, spot.rest + step, spot.rest - step).has_value();
}

}  // namespace

void pose_points(const Solid& solid, const WorkSpace& space, Pose pose, Array<Vec3>& posed) {
    // Neighbouring points are often moved alike.
    Affine skinning(identity_matrix);
    for (std::size_t i = 0; i < solid.points.size(); ++i) {
        if (i == 0 || solid.influences[i] != solid.influences[i - 1]) skinning = blended(pose, solid.influences[i]);
        posed.push_back(saturated(skinning.point(space.to_model(solid.points[i]))));
    }
}

PosedSkin::PosedSkin(const BodyData& body, Index island, Kept kept, Memory* scratch)
    : body_(body),
      scratch_(scratch),
      fragments_(body.members_of(island, scratch)),
      firsts_(1, 0, scratch),
      points_(scratch),
      boxes_(scratch) {
    if (kept == Kept::left_out) std::erase_if(fragments_, [&](Index id) { return body.piece(id).kept; });
    for (const Index id : fragments_) {
        firsts_.push_back(firsts_.back() + count_of(body.piece(id).solid.points));
    }
    points_.reserve(firsts_.back());
    for (const Index id : fragments_) {
        pose_points(body.piece(id).solid, body.baked.subject.space, body.pose_of(island), points_);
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
    for_each_skin_triangle(body_.piece(id).solid, [&](const IndexTriple& points, Index source) {
        visit(face_over(id, posed, points, source));
    });
}

std::optional<Spot> PosedSkin::first_crossing(Vec3 from, Vec3 to) const {
    BestSpot first;
    Array<IndexTriple> triangles(scratch_);
    const auto point_at = [&](double along) { return lerp(widen(from), widen(to), along); };
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        if (!is_near_segment(boxes_[member], from, to, 0)) continue;
        for_each_face(member, [&](const PosedFace& face) {
            if (const auto along = meet_face(face, widen(from), widen(to))) first.offer(face, point_at(*along), *along);
        });

        const Index id = fragments_[member];
        const Solid& solid = body_.piece(id).solid;
        for (const Cap& cap : solid.caps) {
            triangles.clear();
            triangulate(solid.points, solid.edges_of(cap), cap.plane.normal, triangles, scratch_);
            for (const IndexTriple& triangle : triangles) {
                const PosedFace face = face_over(id, points_of(id), triangle);
                const double along = meet_face(face, widen(from), widen(to)).value_or(first.score);
                if (along < first.score && is_open_at(body_, spot_on(body_, face, point_at(along), 0), cap)) {
                    first.offer(face, point_at(along), along);
                }
            }
        }
    }
    return first.from(body_, from);
}

std::optional<Spot> PosedSkin::nearest(Vec3 point) const {
    BestSpot best;
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        if (gap_between(boxes_[member], {point, point}) > best.score) continue;
        for_each_face(member, [&](const PosedFace& face) {
            const Vec3d closest = closest_on_face(widen(point), face);
            best.offer(face, closest, length(closest - widen(point)));
        });
    }
    return best.from(body_, point);
}

std::optional<Spot> PosedSkin::nearest(Vec3 from, Vec3 to) const {
    if (points_.empty()) return std::nullopt;
    const auto foot_of = [&](Vec3 point) { return closest_on_segment(widen(point), widen(from), widen(to)); };
    const auto is_nearer = [&](Vec3 a, Vec3 b) {
        return length_squared(foot_of(a) - widen(a)) < length_squared(foot_of(b) - widen(b));
    };
    const std::optional<Spot> rough =
        nearest(narrow(foot_of(*std::min_element(points_.begin(), points_.end(), is_nearer))));
    return rough ? nearest(narrow(foot_of(rough->posed))) : rough;
}

std::optional<Spot> PosedSkin::nearest_in_plane(Vec3 point, Vec3d normal) const {
    // The middle of an arm may be nearer to the chest than to its own skin.
    constexpr double outside_penalty = 4;
    const Vec3d at = widen(point);
    BestSpot best;
    for (std::size_t member = 0; member < fragments_.size(); ++member) {
        const bool is_far = gap_between(boxes_[member], {point, point}) > best.score;
        if (is_far || !is_near_plane(boxes_[member], point, normal, 0)) continue;
        for_each_face(member, [&](const PosedFace& face) {
            const auto& [a, b, c] = face.corners;
            const std::array heights{dot(a - at, normal), dot(b - at, normal), dot(c - at, normal)};
            if ((heights[0] > 0) == (heights[1] > 0) && (heights[1] > 0) == (heights[2] > 0)) return;
            const auto [start, end] = section_of_face(face, heights);
            const Vec3d closest = closest_on_segment(at, start, end);
            const bool is_outside = dot(face.area(), at - closest) > 0;
            best.offer(face, closest, length(closest - at) * (is_outside ? outside_penalty : 1));
        });
    }
    return best.from(body_, point);
}

std::optional<RestMap> RestMap::at(const Spot& spot, Pose pose) {
    // Two joints that are turned opposite ways blend to nothing, and then the stronger stands in.
    for (const Influence& influence : {spot.influence, Influence{{main_joint(spot.influence)}, {1}}}) {
        Affine to_posed = blended(pose, influence);
        to_posed.translation += widen(spot.posed) - to_posed.point(spot.rest);
        if (const std::optional<Affine> to_rest = to_posed.inverse()) return RestMap{to_posed, *to_rest};
    }
    return std::nullopt;
}

}  // namespace sunder::detail
