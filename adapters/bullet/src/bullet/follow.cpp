// Keeps the rigid bodies in step with the islands. All that can fail is done before the world is touched.
#include "bullet/convert.hpp"
#include "bullet/islands_data.hpp"
#include "rigid/checks.hpp"

#include <algorithm>
#include <string>

namespace sunder::bullet::detail {
namespace {

using ShapesByFragment = std::map<FragmentId, std::shared_ptr<HullShape>>;

/// An island as it is to be.
struct Successor {
    IslandId id = IslandId::none;
    std::vector<FragmentId> fragments;
    Collider collider;
    bool held = false;
    bool detached = false;
    bool posed = false;
};

/// What becomes of each island that has a rigid body now. One that is not among its own successors is retired.
using Successions = std::map<IslandId, std::vector<Successor>>;

Error out_of_step(IslandId island, const char* fault) {
    return {ErrorCode::mismatch, "island " + std::to_string(static_cast<std::uint32_t>(island)) + " " + fault +
                                     "; follow each outcome of one body once, in order"};
}

Result<std::shared_ptr<HullShape>> shape_of(const Body& body, FragmentId id, const ShapesByFragment& known) {
    if (const auto found = known.find(id); found != known.end()) return found->second;
    const Result<LiveFragment> fragment = body.fragment(id);
    if (!fragment) return fragment.error();
    Hull hull;
    if (const Status status = body.collider(id, hull); !status) return status.error();
    return std::make_shared<HullShape>(hull, fragment->mass);
}

Result<HullShapes> rest_shapes(const Body& body, const std::vector<FragmentId>& fragments,
                               const ShapesByFragment& known) {
    HullShapes shapes;
    for (const FragmentId id : fragments) {
        Result<std::shared_ptr<HullShape>> shape = shape_of(body, id, known);
        if (!shape) return shape.error();
        shapes.push_back(*std::move(shape));
    }
    return shapes;
}

/// Each of several hulls lies along the island's axes, about one of its own corners.
Result<HullShapes> posed_shapes(const Body& body, IslandId island, MassProperties frame) {
    const Result<std::vector<Hull>> hulls = body.hulls(island);
    if (!hulls) return hulls.error();
    HullShapes shapes;
    for (const Hull& hull : *hulls) {
        if (hulls->size() > 1) frame.center = to_sunder(to_bullet(hull.origin) + to_bullet(hull.points.front()));
        shapes.push_back(std::make_shared<HullShape>(hull, frame));
    }
    return shapes;
}

Result<Successor> successor_of(const Body& body, const Island& island, const Options& options,
                               const ShapesByFragment& known) {
    std::vector<FragmentId> fragments;
    if (!body.fragments(island.id, fragments) || fragments.size() != island.fragment_count) {
        return out_of_step(island.id, "is not in the body as the outcome left it");
    }
    const Result<MassProperties> mass = body.mass(island.id);
    if (!mass) return mass.error();
    if (const Status status = rigid::check_mass(*mass); !status) return status.error();

    const bool posed = !body.pose_of(island.id)->empty();
    Result<HullShapes> shapes = posed ? posed_shapes(body, island.id, *mass) : rest_shapes(body, fragments, known);
    if (!shapes) return shapes.error();
    const bool held = island.anchored || (options.hold_standing && island.id == body.standing());
    return Successor{island.id, std::move(fragments), Collider(*std::move(shapes), *mass), held, false, posed};
}

/// With an empty list for each island that the outcome takes from.
Result<Successions> predecessors_in(const IslandsData& data, const Changes<Island>& changes) {
    Successions successions;
    for (const Island& island : changes.created) {
        if (data.find(island.id) != nullptr) return out_of_step(island.id, "has a rigid body already");
        successions.try_emplace(island.parent);
    }
    for (const auto* list : {&changes.changed, &changes.retired}) {
        for (const Island& island : *list) {
            successions.try_emplace(island.id);
        }
    }
    for (const auto& [id, successors] : successions) {
        if (data.find(id) == nullptr) return out_of_step(id, "has no rigid body");
    }
    return successions;
}

ShapesByFragment shapes_to_pass_on(const IslandsData& data, const Successions& successions) {
    ShapesByFragment shapes;
    for (const auto& [id, successors] : successions) {
        const IslandActor& island = data.islands.at(id);
        if (island.posed) continue;
        for (std::size_t i = 0; i < island.fragments.size(); ++i) {
            shapes.emplace(island.fragments[i], island.actor->collider().hulls[i]);
        }
    }
    return shapes;
}

Result<Successions> plan_successions(const IslandsData& data, const Body& body, const Outcome& outcome) {
    Result<Successions> successions = predecessors_in(data, outcome.islands);
    if (!successions) return successions;
    const ShapesByFragment known = shapes_to_pass_on(data, *successions);
    for (const auto* list : {&outcome.islands.changed, &outcome.islands.created}) {
        for (const Island& island : *list) {
            Result<Successor> successor = successor_of(body, island, data.options, known);
            if (!successor) return successor.error();
            successor->detached = std::binary_search(outcome.detached.begin(), outcome.detached.end(), island.id);
            const IslandId predecessor = list == &outcome.islands.created ? island.parent : island.id;
            (*successions)[predecessor].push_back(*std::move(successor));
        }
    }
    return successions;
}

/// Gives the island a rigid body, or reshapes the one that it has.
Actor& install(IslandsData& data, Successor& successor, const btTransform& rest_to_world) {
    IslandActor& island = data.islands[successor.id];
    island.fragments = std::move(successor.fragments);
    island.posed = successor.posed;
    if (island.actor) {
        island.actor->reshape(std::move(successor.collider), successor.held);
    } else {
        island.actor = std::make_unique<Actor>(data.world, data.options, std::move(successor.collider), rest_to_world,
                                               successor.held);
        data.ids.emplace(&island.actor->body(), successor.id);
    }
    return *island.actor;
}

/// Returns what the throw added to its velocity.
btVector3 set_going(Actor& actor, IslandId id, const rigid::Motion& parent, const Throw& thrown) {
    const Vec3 center = actor.motion().center;
    const auto mass = static_cast<float>(actor.collider().mass);
    const rigid::Motion motion = rigid::launched(parent, thrown, id, center, mass);
    actor.set_motion(motion);
    return to_bullet(motion.velocity) - to_bullet(rigid::launched(parent, {}, id, center, mass).velocity);
}

void succeed(IslandsData& data, IslandId predecessor, std::vector<Successor>& successors, const Throw& thrown) {
    const Actor& before = *data.find(predecessor);
    const btTransform rest_to_world = before.rest_to_world();
    const rigid::Motion motion = before.motion();

    const std::vector<Kin> earlier = data.siblings.remove(predecessor);
    const auto is_the_same = [&](const Successor& successor) { return successor.id == predecessor; };
    if (std::none_of(successors.begin(), successors.end(), is_the_same)) {
        data.ids.erase(&before.body());
        data.islands.erase(predecessor);
    }

    std::vector<Kin> parts;
    for (Successor& successor : successors) {
        Actor& actor = install(data, successor, rest_to_world);
        const bool is_thrown = successor.detached && !successor.held;
        parts.push_back({successor.id, &actor, set_going(actor, successor.id, motion, is_thrown ? thrown : Throw{})});
    }
    data.siblings.add(parts, earlier);
}

}  // namespace

Status add_all_islands(IslandsData& data, const Body& body, const btTransform& rest_to_world) {
    std::vector<Island> islands;
    body.islands(islands);
    std::vector<Successor> successors;
    for (const Island& island : islands) {
        Result<Successor> successor = successor_of(body, island, data.options, {});
        if (!successor) return successor.error();
        successors.push_back(*std::move(successor));
    }

    std::vector<Kin> parts;
    parts.reserve(successors.size());
    for (Successor& successor : successors) {
        parts.push_back({successor.id, &install(data, successor, rest_to_world)});
    }
    data.siblings.add(parts, {});
    return {};
}

Status follow_outcome(IslandsData& data, const Body& body, const Outcome& outcome, const Throw& thrown) {
    Result<Successions> successions = plan_successions(data, body, outcome);
    if (!successions) return successions.error();
    for (auto& [predecessor, successors] : *successions) {
        succeed(data, predecessor, successors, thrown);
    }
    return {};
}

}  // namespace sunder::bullet::detail
