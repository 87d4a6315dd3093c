#include "view/stage/bearings.hpp"

#include "view/failure.hpp"

#include <btBulletDynamicsCommon.h>

#include <algorithm>

namespace sunder::app::view {
namespace {

constexpr float least_bearing_mass = 2000;
/// What goes faster is landing, and its forces last for an instant.
constexpr float most_bearing_speed = 0.5F;
constexpr float most_bearing_gap = 0.005F;

/// The points at which one body presses in about one direction. Rigid bodies may share a force among such points in
/// any way, and Bullet puts most of it on two or three, so here they share it evenly.
struct Bearing {
    const btCollisionObject* body = nullptr;
    vec3 normal{};
    vec3 force{};
    std::vector<Vec3> points{};  ///< These and the vectors are in the rest frame.
};

Bearing& bearing_for(const btCollisionObject* body, vec3 normal, std::vector<Bearing>& bearings) {
    const auto found = std::ranges::find_if(
        bearings, [&](const Bearing& one) { return one.body == body && glm::dot(one.normal, normal) > 0.9F; });
    return found != bearings.end() ? *found : bearings.emplace_back(Bearing{body, normal});
}

bool bears_down(const btCollisionObject& object) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    return body != nullptr && !body->isStaticOrKinematicObject() && body->getMass() >= least_bearing_mass &&
           body->getLinearVelocity().length() <= most_bearing_speed;
}

/// On the first body of its manifold.
btVector3 force_at(const btManifoldPoint& point) {
    return (point.m_normalWorldOnB * point.m_appliedImpulse +
            point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1) /
           tick_seconds;
}

/// The island `is_first` or second in the manifold, and is at `placement`.
void add_points(const btPersistentManifold& manifold, bool is_first, const Matrix& placement,
                std::vector<Bearing>& bearings) {
    const auto on_island = [&](const btVector3& on_first) {
        return to_glm(rest_direction(placement, to_sunder(from_bullet(is_first ? on_first : -on_first))));
    };
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        const btManifoldPoint& point = manifold.getContactPoint(i);
        if (point.getDistance() > most_bearing_gap && point.getAppliedImpulse() <= 0) continue;
        Bearing& bearing = bearing_for(is_first ? manifold.getBody1() : manifold.getBody0(),
                                       on_island(point.m_normalWorldOnB), bearings);
        bearing.force += on_island(force_at(point));
        const btVector3& at = is_first ? point.m_positionWorldOnA : point.m_positionWorldOnB;
        bearing.points.push_back(rest_point(placement, to_sunder(from_bullet(at))));
    }
}

}  // namespace

std::vector<Load> loads_on(const Actor& actor, btDynamicsWorld& world) {
    std::vector<Bearing> bearings;
    btDispatcher& dispatcher = *world.getDispatcher();
    for (int number = 0; number < dispatcher.getNumManifolds(); ++number) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(number);
        const bool is_first = bears_down(*manifold.getBody1());
        if (!is_first && !bears_down(*manifold.getBody0())) continue;
        const IslandId island = actor.rigid().island_of(is_first ? manifold.getBody0() : manifold.getBody1());
        if (island == IslandId::none || !must(actor.body().island(island)).anchored) continue;
        add_points(manifold, is_first, must(actor.rigid().rest_to_world(island)), bearings);
    }

    std::vector<Load> loads;
    for (const Bearing& bearing : bearings) {
        for (const Vec3 point : bearing.points) {
            loads.push_back({point, to_sunder(bearing.force / static_cast<float>(bearing.points.size()))});
        }
    }
    return loads;
}

}  // namespace sunder::app::view
