// Queries against an island's skinned surface, and the transform that takes a point of it back to the rest frame.
#pragma once

#include "body/state/body_data.hpp"

#include <cmath>
#include <optional>
#include <utility>

namespace sunder::detail {

/// A point of the surface, with its position both at rest and in the pose.
struct SkinPoint {
    Index fragment = 0;
    Vec3 rest;   ///< In model space.
    Vec3 posed;  ///< In posed space.
    Vec3 normal;
    Influence influence;
    double distance = 0;  ///< From the query's point, or from the start of its segment.
    bool is_sheet = false;
    Index source = no_index;  ///< As in `PosedFace`.
};

/// Appends the solid's points in the pose, in model space.
void pose_points(const Solid& solid, const WorkSpace& space, Pose pose, PlainArray<Vec3>& posed);

/// An island's surface for the queries of one call, on one thread. A fragment is skinned once, and only if a query may
/// meet it. Every query is in posed space.
class PosedSkin {
public:
    enum class Kept : std::uint8_t { included, left_out };

    /// The body must outlive it. `kept` says whether to include the fragments that are never cut.
    PosedSkin(const BodyData& body, Index island, Kept kept, Memory* scratch);

    /// Where a segment first meets skin or an open cut face.
    std::optional<SkinPoint> first_crossing(Vec3 from, Vec3 to) const;
    /// Every such place, in order.
    Array<SkinPoint> crossings(Vec3 from, Vec3 to) const;
    /// The skin that is nearest a point.
    std::optional<SkinPoint> nearest(Vec3 point) const;
    /// Approximately the nearest skin to a segment.
    std::optional<SkinPoint> nearest(Vec3 from, Vec3 to) const;
    /// The skin that a slice through `point` is aimed at, within the slice's plane. The first result is the skin that
    /// the point lies on, or else the nearest skin of the slimmest shell that encloses it, or else the nearest of all.
    /// For a point inside a shell, up to four more follow, from the skin on each side of it. Empty if the plane misses.
    Array<SkinPoint> aimed_at(Vec3 point, Vec3d normal) const;

    /// The skinned vertices of one of its fragments. They live as long as it does.
    std::span<const Vec3> points_of(Index fragment) const { return skinned(member_of(fragment)).points; }
    /// 1 if all those vertices are in front of the plane, -1 if none is, and otherwise 0. `normal` is a unit vector.
    int side_of(Index fragment, Vec3 point, Vec3d normal) const;
    /// Ascending.
    std::span<const Index> fragments() const { return fragments_; }

private:
    struct Skinned {
        PlainArray<Vec3> points;  ///< Empty until they are asked for.
        Aabb box;                 ///< Of those points.
    };

    /// A member, which is an index into `fragments_`, with a lower bound on a query's result there.
    using Candidate = std::pair<double, Index>;

    Index member_of(Index fragment) const;
    const Skinned& skinned(Index member) const;
    /// By ascending bound. `bound_of(box)` gives a member's, or nothing to leave it out.
    template <class BoundOf>
    Array<Candidate> candidates(BoundOf bound_of) const;
    /// Calls `visit(face)` for each triangle of skin.
    template <class Visit>
    void for_each_face(Index member, Visit visit) const;
    /// Calls `visit(face, cap)` for each triangle of the caps that the segment may cross.
    template <class Visit>
    void for_each_cap_face(Index member, Vec3 from, Vec3 to, Visit visit) const;

    const BodyData& body_;
    Pose pose_;
    Memory* scratch_;
    Array<Index> fragments_;
    Array<Aabb> bounds_;  ///< From `posed_bounds`.
    mutable Array<Skinned> skinned_;
};

/// The affine transform by which a whole posed cut is taken to the rest frame, and its inverse. It is the skinning
/// matrix at one skin point, translated so that it maps that point exactly.
struct RestMap {
    /// Empty if the skinning there cannot be inverted.
    static std::optional<RestMap> at(const SkinPoint& skin_point, Pose pose);

    Vec3 point(Vec3 posed) const { return saturated(to_rest.point(posed)); }
    float distance(float posed) const { return saturated(posed * cube_root(std::abs(to_rest.determinant()))); }

    Affine to_posed;
    Affine to_rest;
};

}  // namespace sunder::detail
