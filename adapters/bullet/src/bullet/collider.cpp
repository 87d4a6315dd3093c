#include "bullet/collider.hpp"

#include "bullet/convert.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

/// Of a hull's radius. Bullet's own margin of 0.04 would make a chip hover.
constexpr double margin_share = 0.005;

/// Bullet can find these itself, but joins faces that are up to 2.5 degrees apart, so neighbours would seem to overlap.
btConvexPolyhedron features_of(const rigid::Polyhedron& solid) {
    btConvexPolyhedron features;
    for (const rigid::Vector point : solid.points) {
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

HullShape::HullShape(const Hull& hull, const MassProperties& mass) {
    const Matrix frame = rigid::principal_axes(mass).to_rest;
    const rigid::Polyhedron solid = rigid::polyhedron_of(hull, frame);
    to_rest = to_bullet(frame);
    middle = to_bullet(solid.middle);
    inner_radius = static_cast<btScalar>(solid.inner_radius);

    for (const rigid::Vector point : solid.points) {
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

Collider::Collider(HullShapes shapes, const MassProperties& properties)
    : hulls(std::move(shapes)), mass(properties.mass) {
    const rigid::PrincipalAxes principal = rigid::principal_axes(properties);
    to_rest = to_bullet(principal.to_rest);
    moments = to_bullet(principal.moments);

    if (hulls.size() > 1) {
        compound = std::make_unique<btCompoundShape>(true, static_cast<int>(hulls.size()));
        for (const auto& hull : hulls) {
            compound->addChildShape(to_rest.inverseTimes(hull->to_rest), hull.get());
        }
    }

    btVector3 center;
    shape()->getBoundingSphere(center, radius);
    const auto is_thinner = [](const auto& a, const auto& b) { return a->inner_radius < b->inner_radius; };
    core = std::max_element(hulls.begin(), hulls.end(), is_thinner)->get();
    core_frame = to_rest.inverseTimes(core->to_rest);
}

btCollisionShape* Collider::shape() const {
    if (compound) return compound.get();
    return hulls[0].get();
}

}  // namespace sunder::bullet::detail
