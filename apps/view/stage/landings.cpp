#include "view/stage/landings.hpp"

#include "view/failure.hpp"
#include "view/stage/scatter.hpp"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>

namespace sunder::app::view {
namespace {

// A contact counts if a body came in at the speed of a fall of 5 cm, and lost that of a tick at 1 g.
constexpr float least_speed = 1;
constexpr float least_lost_speed = 0.16F;

// An island is wedged if its contacts press against each other with over that many times its weight, and that many
// newtons. Nothing solves for the stress in a loose island, so it would hang there. It counts as landing at that speed,
// over that length.
constexpr float wedging_weights = 2;
constexpr float least_wedging_force = 300e3F;
constexpr float wedging_speed = 2;
constexpr float wedging_length = 0.01F;

// These bound the work of a tick, and the rubble.
constexpr std::uint32_t least_breakable_fragments = 4;
constexpr std::size_t most_landings = 4;
constexpr std::size_t most_added_fragments = 200;
constexpr float most_collision_energy = 3e3F;

// These are tuned by eye. A landing crushes no farther than its speed goes in that time, and all within a metre takes
// that many joules.
constexpr float crushing_time = 0.5F;
constexpr float crushing_energy = 6e3F;
/// The joules for each kilogram of an island that also snap it in two, if it has that many fragments.
constexpr float snapping_energy = 0.8F;
constexpr std::uint32_t least_snapping_fragments = 10;
/// An island that broke gets back this fraction of the speed that it lost.
constexpr float carried_fraction = 0.85F;

struct Loss {
    float speed = 0;  ///< Toward the contact, before it.
    float energy = 0;
};

/// What a body has lost at a point of contact, where it was pushed along `push`. It goes by the
/// body's own speed and not by how fast the two closed, since a wall may be stopped by rubble that fell with it.
Loss loss_of(const btCollisionObject& object, const Velocity& before, const btVector3& at, const btVector3& push) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    if (body == nullptr || body->isStaticOrKinematicObject()) return {};
    const btVector3 arm = at - body->getCenterOfMassPosition();
    const float was = -glm::dot(before.linear + glm::cross(before.angular, from_bullet(arm)), from_bullet(push));
    const float is = std::max(-body->getVelocityInLocalPoint(arm).dot(push), 0.0F);
    if (was < least_speed || was - is < least_lost_speed) return {};
    return {was, (was * was - is * is) / (2 * body->computeImpulseDenominator(at, push))};
}

/// What one island has met in a step.
struct Contacts {
    struct Point {
        btVector3 at{0, 0, 0};
        btVector3 push{0, 0, 0};
        Loss loss{};
        float force = 0;
    };

    void add(const Point& point) {
        if (point.loss.energy > hardest.loss.energy) hardest = point;
        if (point.force > firmest.force) firmest = point;
        force += point.force;
        net_force += point.push * point.force;
    }

    /// Its energy is 0 if the island neither landed nor is wedged.
    Point worst(const btRigidBody& body) const {
        const float weight = body.getMass() * body.getGravity().length();
        const float squeeze = force - net_force.length();
        const bool is_wedged = weight > 0 && squeeze > std::max(wedging_weights * weight, least_wedging_force);
        if (!is_wedged || hardest.loss.energy > 0) return hardest;
        return {firmest.at, firmest.push, {wedging_speed, squeeze * wedging_length}};
    }

    Point hardest;
    Point firmest;
    float force = 0;  ///< Of them all, whichever way each pushes.
    btVector3 net_force{0, 0, 0};
};

/// Through the centre of mass, and roughly across the island's length.
Blade crack_across(const MassProperties& mass, IslandId island) {
    constexpr float far = 1000;
    const std::array moments{mass.inertia[0], mass.inertia[4], mass.inertia[8]};
    const auto series = static_cast<std::uint64_t>(island) + static_cast<std::uint64_t>(mass.mass);
    vec3 normal = vec3(scatter(series, 1), scatter(series, 2), scatter(series, 3)) - 0.5F;
    normal[static_cast<int>(std::ranges::min_element(moments) - moments.begin())] = 1;
    const vec3 across = far * glm::normalize(glm::cross(normal, vec3(1, -1, 1)));
    const vec3 up = glm::cross(glm::normalize(normal), across);
    const vec3 center = to_glm(mass.center);
    return {to_sunder(center + up), to_sunder(center - up - across), to_sunder(center - up + across)};
}

}  // namespace

void Landings::watch(std::span<const std::unique_ptr<Actor>> actors) {
    watched_.clear();
    for (std::size_t number = 0; number < actors.size(); ++number) {
        for (const Island& island : actors[number]->islands()) {
            const btRigidBody* body = actors[number]->rigid().rigid_body(island.id);
            const Velocity velocity{from_bullet(body->getLinearVelocity()), from_bullet(body->getAngularVelocity())};
            watched_[body] = {number, island.id, velocity, island.fragment_count >= least_breakable_fragments};
        }
    }
}

std::vector<Landing> Landings::find(btDynamicsWorld& world, std::span<const std::unique_ptr<Actor>> actors) const {
    const auto watched_as = [&](const btCollisionObject* object) {
        const auto found = watched_.find(object);
        return found != watched_.end() ? found->second : Watched{};
    };
    std::map<std::pair<std::size_t, IslandId>, Contacts> met;
    btDispatcher& dispatcher = *world.getDispatcher();
    for (int number = 0; number < dispatcher.getNumManifolds(); ++number) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(number);
        if (manifold.getNumContacts() == 0) continue;
        const Watched a = watched_as(manifold.getBody0());
        const Watched b = watched_as(manifold.getBody1());
        for (int i = 0; i < manifold.getNumContacts() && (a.can_break || b.can_break); ++i) {
            const btManifoldPoint& point = manifold.getContactPoint(i);
            if (point.getAppliedImpulse() <= 0) continue;
            const btVector3& normal = point.m_normalWorldOnB;
            const Loss of_a = loss_of(*manifold.getBody0(), a.velocity, point.m_positionWorldOnA, normal);
            const Loss of_b = loss_of(*manifold.getBody1(), b.velocity, point.m_positionWorldOnB, -normal);
            const Loss both{std::max(of_a.speed, of_b.speed), of_a.energy + of_b.energy};
            const float force = point.getAppliedImpulse() / tick_seconds;
            if (a.can_break) met[{a.actor, a.island}].add({point.m_positionWorldOnA, normal, both, force});
            if (b.can_break) met[{b.actor, b.island}].add({point.m_positionWorldOnB, -normal, both, force});
        }
    }

    std::vector<Landing> landings;
    for (const auto& [key, contacts] : met) {
        const auto [number, island] = key;
        const btRigidBody* body = actors[number]->rigid().rigid_body(island);
        const Contacts::Point point = contacts.worst(*body);
        if (point.loss.energy == 0) continue;
        const Matrix placement = must(actors[number]->rigid().rest_to_world(island));
        const Collision collision{rest_point(placement, to_sunder(from_bullet(point.at))),
                                  rest_direction(placement, to_sunder(from_bullet(point.push))), point.loss.energy};
        landings.push_back({number, island, collision, point.loss.speed, watched_.at(body).velocity});
    }
    std::stable_sort(landings.begin(), landings.end(),
                     [](const Landing& a, const Landing& b) { return a.collision.energy > b.collision.energy; });
    landings.resize(std::min(landings.size(), most_landings));
    return landings;
}

std::vector<script::Action> harm_of(const Landing& landing, const Actor& actor) {
    const Body& body = actor.body();
    const Collision& collision = landing.collision;
    std::vector<script::Action> harm;
    if (collision.energy > most_collision_energy) {
        const float radius = std::min(std::cbrt(collision.energy / crushing_energy), landing.speed * crushing_time);
        harm.emplace_back(Blast{collision.at, radius, radius});
    } else if (body.fragment_count() < actor.baked().asset.finest().fragments.size() + most_added_fragments) {
        harm.emplace_back(collision);
    }
    const Island island = must(body.island(landing.island));
    const MassProperties mass = must(body.mass(landing.island));
    const bool can_snap = !island.anchored && island.fragment_count >= least_snapping_fragments;
    if (can_snap && collision.energy > snapping_energy * mass.mass) harm.emplace_back(crack_across(mass, island.id));
    return harm;
}

void carry_on(const Landing& landing, const Actor& actor) {
    btRigidBody& body = *actor.rigid().rigid_body(landing.island);
    if (body.isStaticOrKinematicObject()) return;
    const auto carried = [](const btVector3& now, vec3 before) {
        return now.lerp({before.x, before.y, before.z}, carried_fraction);
    };
    body.setLinearVelocity(carried(body.getLinearVelocity(), landing.before.linear));
    body.setAngularVelocity(carried(body.getAngularVelocity(), landing.before.angular));
}

}  // namespace sunder::app::view
