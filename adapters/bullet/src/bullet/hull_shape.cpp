#include "bullet/hull_shape.hpp"

#include "bullet/convert.hpp"
#include "rigid/polyhedron.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>

namespace sunder::bullet::detail {
namespace {

/// Of a hull's radius. Bullet's own margin of 0.04 would make a chip hover.
constexpr double margin_share = 0.005;

/// Bullet can find these itself, but joins faces that are up to 2.5 degrees apart, so neighbours would seem to overlap.
btConvexPolyhedron features_of(const rigid::Polyhedron& solid) {
    btConvexPolyhedron features;
    for (const rigid::Vec3d point : solid.points) {
        features.m_vertices.push_back(to_bullet(point));
    }
    features.m_faces.reserve(static_cast<int>(solid.faces.size()));
    for (const rigid::Face& face : solid.faces) {
        btFace& made = features.m_faces.expand();
        for (const std::uint32_t corner : face.corners) {
            made.m_indices.push_back(static_cast<int>(corner));
        }
        const btVector3 normal = to_bullet(face.normal);
        made.m_plane[0] = normal.x();
        made.m_plane[1] = normal.y();
        made.m_plane[2] = normal.z();
        made.m_plane[3] = static_cast<btScalar>(-face.offset);
    }
    features.initialize();
    return features;
}

}  // namespace

HullShape::HullShape(const Hull& hull, const Matrix& frame_to_rest) {
    const rigid::Polyhedron solid = rigid::polyhedron_of(hull, frame_to_rest);
    middle = to_bullet(solid.middle);
    inner_radius = static_cast<btScalar>(solid.inner_radius);

    for (const rigid::Vec3d point : solid.points) {
        addPoint(to_bullet(point), false);
    }
    btConvexHullShape::setMargin(static_cast<btScalar>(margin_share * solid.outer_radius));
    recalcLocalAabb();
    // Two shapes that both have faces meet without their margins, so neighbours touch and do not overlap.
    btConvexPolyhedron features = features_of(solid);
    btConvexHullShape::setPolyhedralFeatures(features);
}

btScalar HullShape::getContactBreakingThreshold(btScalar share) const {
    // By Bullet's own measure a small shard loses its contacts as soon as it rocks, and sinks.
    return 3 * btConvexHullShape::getContactBreakingThreshold(share);
}

btScalar HullShape::reach(const btVector3& direction) const {
    return direction.dot(localGetSupportingVertexWithoutMargin(direction) - middle);
}

PlacedHull placed_hull_of(const Hull& hull, const Matrix& frame_to_rest) {
    return {std::make_shared<HullShape>(hull, frame_to_rest), to_bullet(frame_to_rest)};
}

}  // namespace sunder::bullet::detail
