#include "bench/town/strays.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <fmt/format.h>

#include <map>
#include <string_view>

namespace sunder::bench {
namespace {

const JPH::Body& body_in(const Town& town, JPH::BodyID id) {
    return *town.system().GetBodyLockInterfaceNoLock().TryGetBody(id);
}

bool is_sleeping_piece(const JPH::Body& body) {
    return body.IsDynamic() && !body.IsActive();
}

void note_stray(const Town& town, JPH::BodyID id, std::string_view fault, std::set<SceneIsland>& found) {
    const SceneIsland island = town.physics().island_of(id);
    if (!found.insert(island).second) return;
    const JPH::Body& body = body_in(town, id);
    const JPH::RVec3 at = body.GetCenterOfMassPosition();
    fmt::print("tick {}: island {} of body {}, of {:.3g} kg, {} at ({:.2f}, {:.2f}, {:.2f}) and {:.1f} m/s\n",
               town.scene().tick(), static_cast<std::uint64_t>(island.island), static_cast<std::uint64_t>(island.body),
               1 / body.GetMotionProperties()->GetInverseMass(), fault, at.GetX(), at.GetY(), at.GetZ(),
               body.GetLinearVelocity().Length());
}

/// Within Jolt's own distance for a contact.
std::vector<JPH::BodyID> neighbours_of(const Town& town, const JPH::Body& body) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = town.system().GetPhysicsSettings().mSpeculativeContactDistance;
    JPH::ClosestHitPerBodyCollisionCollector<JPH::CollideShapeCollector> collector;
    town.system().GetNarrowPhaseQueryNoLock().CollideShape(
        body.GetShape(), JPH::Vec3::sReplicate(1), body.GetCenterOfMassTransform(), settings,
        body.GetCenterOfMassPosition(), collector, {}, {}, JPH::IgnoreSingleBodyFilter(body.GetID()));
    std::vector<JPH::BodyID> all;
    for (const JPH::CollideShapeResult& hit : collector.mHits) {
        all.push_back(hit.mBodyID2);
    }
    return all;
}

}  // namespace

void Strays::watch_moving(const Town& town) {
    JPH::BodyIDVector active;
    town.system().GetActiveBodies(JPH::EBodyType::RigidBody, active);
    for (const JPH::BodyID id : active) {
        const JPH::Body& body = body_in(town, id);
        if (!body.IsDynamic()) continue;
        if (body.GetLinearVelocity().Length() > 100 || body.GetCenterOfMassPosition().Length() > 190) {
            note_stray(town, id, "flew off", flew_off);
        } else if (body.GetWorldSpaceBounds().mMax.GetY() < -0.05F) {
            note_stray(town, id, "tunnelled", tunnelled);
        }
    }
}

void Strays::watch_sleeping(const Town& town) {
    JPH::BodyIDVector all;
    town.system().GetBodies(all);
    std::map<JPH::BodyID, std::vector<JPH::BodyID>> unsupported;
    for (const JPH::BodyID id : all) {
        if (is_sleeping_piece(body_in(town, id))) unsupported[id] = neighbours_of(town, body_in(town, id));
    }
    const auto is_support = [&](JPH::BodyID id) { return !unsupported.contains(id); };
    const auto is_supported = [&](const auto& piece) { return std::ranges::any_of(piece.second, is_support); };
    while (std::erase_if(unsupported, is_supported) > 0) {
    }
    for (const auto& [id, neighbours] : unsupported) {
        note_stray(town, id, "floated", floated);
    }
}

}  // namespace sunder::bench
