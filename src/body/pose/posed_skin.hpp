// An island's surface where its pose shows it, and the way from there back to rest.
#pragma once

#include "body/state/body_data.hpp"

#include <optional>

namespace sunder::detail {

/// A point of a posed surface.
struct SkinPoint {
    Index fragment = 0;
    Vec3 rest;   ///< In model space.
    Vec3 posed;  ///< Likewise.
    Vec3 normal;
    Influence influence;
    double distance = 0;  ///< From whatever was asked about.
    bool is_sheet = false;
};

/// Appends the solid's points in the pose, in model space.
void pose_points(const Solid& solid, const WorkSpace& space, Pose pose, PlainArray<Vec3>& posed);

class PosedSkin {
public:
    enum class Kept : std::uint8_t { included, left_out };

    /// It refers to the body.
    PosedSkin(const BodyData& body, Index island, Kept kept, Memory* scratch);

    /// Where a segment first meets skin or an open cut face.
    std::optional<SkinPoint> first_crossing(Vec3 from, Vec3 to) const;
    /// The skin that is nearest a point.
    std::optional<SkinPoint> nearest(Vec3 point) const;
    /// The skin that is about nearest a segment.
    std::optional<SkinPoint> nearest(Vec3 from, Vec3 to) const;
    /// The skin in a plane that is meant by a point of it: what the point is on, or else the nearest of the slimmest
    /// shell that it is in, or else the nearest of all. For a point inside, skin on each side of it follows.
    Array<SkinPoint> aimed_at(Vec3 point, Vec3d normal) const;

    /// Of one of its fragments.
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

/// The one transform by which a posed cut is taken to rest: the skinning at a spot, which it carries exactly.
struct RestMap {
    /// Empty where the pose flattens the skin.
    static std::optional<RestMap> at(const SkinPoint& skin_point, Pose pose);

    Vec3 point(Vec3 posed) const { return saturated(to_rest.point(posed)); }
    float distance(float posed) const { return saturated(posed * cube_root(std::abs(to_rest.determinant()))); }

    Affine to_posed;
    Affine to_rest;
};

}  // namespace sunder::detail
