// Queries against an island's skinned surface, and the transform that takes a point of it back to the rest frame.
#pragma once

#include "body/state/body_data.hpp"

#include <cmath>
#include <optional>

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
};

/// Appends the solid's points in the pose, in model space.
void pose_points(const Solid& solid, const WorkSpace& space, Pose pose, PlainArray<Vec3>& posed);

/// All of an island's vertices, skinned once for the queries of one call. Every query is in posed space.
class PosedSkin {
public:
    enum class Kept : std::uint8_t { included, left_out };

    /// The body must outlive it. `kept` says whether to include the fragments that are never cut.
    PosedSkin(const BodyData& body, Index island, Kept kept, Memory* scratch);

    /// Where a segment first meets skin or an open cut face.
    std::optional<SkinPoint> first_crossing(Vec3 from, Vec3 to) const;
    /// The skin that is nearest a point.
    std::optional<SkinPoint> nearest(Vec3 point) const;
    /// Approximately the nearest skin to a segment.
    std::optional<SkinPoint> nearest(Vec3 from, Vec3 to) const;
    /// The skin that a slice through `point` is aimed at, within the slice's plane. The first result is the skin that
    /// the point lies on, or else the nearest skin of the slimmest shell that encloses it, or else the nearest of all.
    /// For a point inside a shell, up to four more follow, from the skin on each side of it. Empty if the plane misses.
    Array<SkinPoint> aimed_at(Vec3 point, Vec3d normal) const;

    /// The skinned vertices of one of its fragments.
    std::span<const Vec3> points_of(Index fragment) const;
    /// Ascending.
    std::span<const Index> fragments() const { return fragments_; }

private:
    /// Calls `visit(face)` for each triangle of skin.
    template <class Visit>
    void for_each_face(std::size_t member, Visit visit) const;

    const BodyData& body_;
    Memory* scratch_;
    Array<Index> fragments_;
    Array<Index> firsts_;  ///< Where each fragment's points start, and where the last ends.
    PlainArray<Vec3> points_;
    Array<Aabb> boxes_;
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
