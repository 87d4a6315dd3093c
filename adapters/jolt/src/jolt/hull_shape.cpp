// Jolt builds each hull again from its points, with tolerances in metres that do not suit a chip or a pane.
#include "jolt/hull_shape.hpp"

#include "rigid/polyhedron.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>

#include <algorithm>

namespace sunder::jolt::detail {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Jolt takes a face of about a square millimetre for none, so a hull with less than this radius is built magnified.
constexpr float least_plain_radius = 0.02F;
/// Of a hull's radius: how far Jolt may leave a point outside it, and how far it may round a corner.
constexpr float tolerance_share = 1e-4F;
constexpr float rounding_share = 0.01F;
/// Above the least scale that Jolt takes.
constexpr float least_half_extent = 2e-6F;
/// A shape that has lost or gained more than this share of the hull's volume was built wrongly.
constexpr double volume_tolerance = 0.02;

/// A hull's points about the middle of their box.
struct Cloud {
    JPH::Array<JPH::Vec3> points;
    JPH::Vec3 half_extents;
    double volume = 0;
};

/// Null if Jolt refuses the points, or makes something else of them.
ShapeRef checked_hull(const JPH::ConvexHullShapeSettings& settings, double volume) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) return nullptr;
    const JPH::Shape* shape = result.Get();
    const bool is_true = std::abs(shape->GetVolume() - volume) <= volume_tolerance * volume;
    return is_true && shape->GetInnerRadius() > 0 ? shape : nullptr;
}

ShapeRef plain_hull(const Cloud& cloud) {
    const float radius = cloud.half_extents.Length();
    if (radius < least_plain_radius) return nullptr;
    // Rounded shapes that touch are much quicker to collide than sharp ones.
    const float rounding = std::min({rounding_share * radius, cloud.half_extents.ReduceMin() / 2, 0.05F});
    JPH::ConvexHullShapeSettings settings(cloud.points, rounding);
    settings.mMaxErrorConvexRadius = rounding;
    settings.mHullTolerance = tolerance_share * radius;
    return checked_hull(settings, cloud.volume);
}

/// Built as if its box were a cube of side 2, and scaled back.
ShapeRef stretched_hull(const Cloud& cloud, float tolerance) {
    const JPH::Vec3 scale = cloud.half_extents;
    JPH::ConvexHullShapeSettings settings(cloud.points, 0);
    for (JPH::Vec3& point : settings.mPoints) {
        point = point / scale;
    }
    settings.mHullTolerance = tolerance;
    const ShapeRef shape = checked_hull(settings, cloud.volume / scale.GetX() / scale.GetY() / scale.GetZ());
    return shape == nullptr ? nullptr : new JPH::ScaledShape(shape, scale);
}

ShapeRef best_shape(const Cloud& cloud) {
    if (ShapeRef shape = plain_hull(cloud); shape != nullptr) return shape;
    for (const float tolerance : {tolerance_share, 10 * tolerance_share, 100 * tolerance_share}) {
        if (ShapeRef shape = stretched_hull(cloud, tolerance); shape != nullptr) return shape;
    }
    // What is left has no volume to speak of, such as a limb that a pose has squashed flat.
    return new JPH::BoxShape(cloud.half_extents, 0);
}

}  // namespace

HullShape hull_shape_of(const Hull& hull, const Matrix& frame_to_rest) {
    Cloud cloud;
    JPH::AABox box;
    for (const rigid::Vec3d point : rigid::points_of(hull, frame_to_rest)) {
        cloud.points.push_back(to_jolt(point));
        box.Encapsulate(cloud.points.back());
    }
    for (JPH::Vec3& point : cloud.points) {
        point -= box.GetCenter();
    }
    cloud.half_extents = JPH::Vec3::sMax(box.GetExtent(), JPH::Vec3::sReplicate(least_half_extent));
    cloud.volume = rigid::enclosed_volume(hull);

    const JPH::Quat rotation = rotation_of(frame_to_rest);
    return {best_shape(cloud), to_jolt(rigid::column(frame_to_rest, 3)) + rotation * box.GetCenter(), rotation};
}

HullShape moved_hull(const HullShape& hull, const Matrix& move) {
    const JPH::Quat turn = rotation_of(move);
    return {hull.shape, to_jolt(rigid::column(move, 3)) + turn * hull.position, (turn * hull.rotation).Normalized()};
}

}  // namespace sunder::jolt::detail
