#pragma once

#include "rigid/checks.hpp"
#include "rigid/colliders.hpp"
#include "rigid/placement.hpp"
#include "rigid/ray.hpp"
#include "rigid/siblings.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace sunder::rigid {

/// Keeps one actor for each island. The calls that a `RigidIslands` also has keep its contracts: all that can fail is
/// done before the world is touched.
template <PhysicsEngine Engine>
class Islands {
public:
    using Actor = typename Engine::Actor;
    using Key = decltype(std::declval<Actor>().key());

    Islands(Engine& engine, bool hold_standing) : engine_(engine), siblings_(engine), hold_standing_(hold_standing) {}
    Islands(const Islands&) = delete;
    Islands& operator=(const Islands&) = delete;

    ~Islands() {
        // The order in which bodies leave a world shows in its later steps, so it is not left to the map.
        for (auto& [id, entry] : entries_) {
            entry.actor.reset();
        }
    }

    /// It has no islands yet.
    Status add_all(const Body& body, const Matrix& rest_to_world) {
        if (Status status = check_placement(rest_to_world); !status) return status;
        const Result<std::vector<Successor>> islands = all_islands_of(body, hold_standing_);
        if (!islands) return islands.error();
        Colliders colliders;
        if (Status status = ColliderMaker<Engine>(body).make(*islands, colliders); !status) return status;
        if (Status status = engine_.reserve(islands->size()); !status) return status;

        std::vector<Kin> parts;
        for (const Successor& island : *islands) {
            parts.push_back({island.id, &install(island, colliders, Engine::frame_of(rest_to_world))});
            note_placement(island.id, rest_to_world);
        }
        siblings_.add(parts, {});
        engine_.admit();
        return {};
    }

    Status follow(const Body& body, const Outcome& outcome, const Throw& thrown) {
        if (Status status = check_throw(thrown); !status) return status;
        const auto has_actor = [this](IslandId island) { return entries_.contains(island); };
        const Result<Successions> successions = successions_of(body, outcome, hold_standing_, has_actor);
        if (!successions) return successions.error();
        Colliders colliders;
        if (Status status = make_colliders(body, *successions, colliders); !status) return status;
        if (Status status = engine_.reserve(outcome.islands.created.size()); !status) return status;

        for (const auto& [predecessor, successors] : *successions) {
            succeed(predecessor, successors, colliders, thrown);
        }
        engine_.admit();
        return {};
    }

    Status hold_standing(const Body& body, bool held) {
        const Result<Island> standing = body.island(body.standing());
        if (!standing) return standing.error();
        Outcome outcome;
        outcome.islands.changed.push_back(*standing);
        const bool was_held = std::exchange(hold_standing_, held);
        Status followed = follow(body, outcome, {});
        if (!followed) hold_standing_ = was_held;
        return followed;
    }

    Status place(IslandId island, const Matrix& rest_to_world) {
        Actor* actor = find(island);
        if (actor == nullptr) return no_rigid_body(island);
        if (Status status = check_placement(rest_to_world); !status) return status;
        actor->place(Engine::frame_of(rest_to_world));
        entries_.at(island).placement = {rest_to_world, Engine::matrix_of(Engine::frame_of(rest_to_world))};
        return {};
    }

    Result<Matrix> rest_to_world(IslandId island) const {
        const auto found = entries_.find(island);
        if (found == entries_.end()) return no_rigid_body(island);
        return found->second.rest_to_world();
    }

    Status cast_ray(const Body& body, const Segment& segment, std::optional<WorldHit>& out) const {
        out.reset();
        if (Status status = check_segment(segment.from, segment.to); !status) return status;
        std::optional<WorldHit> nearest;
        for (const auto& [id, entry] : entries_) {
            if (!may_hit(segment, entry.actor->shown_bounds(), body.asset())) continue;
            const Matrix placement = entry.rest_to_world();
            if (Status status = keep_nearer_hit(segment, body, id, placement, nearest); !status) return status;
        }
        out = nearest;
        return {};
    }

    /// Null if there is none.
    Actor* find(IslandId island) const {
        const auto found = entries_.find(island);
        return found == entries_.end() ? nullptr : found->second.actor.get();
    }

    IslandId island_of(Key key) const {
        const auto found = ids_.find(key);
        return found == ids_.end() ? IslandId::none : found->second;
    }

    /// By ascending island.
    template <class Visit>
    void for_each_actor(const Visit& visit) {
        for (auto& [id, entry] : entries_) {
            visit(*entry.actor);
        }
    }

    Siblings<Engine>& siblings() { return siblings_; }

private:
    using Frame = typename Engine::Frame;
    using Kin = typename Siblings<Engine>::Kin;
    using Colliders = std::map<IslandId, typename Engine::Collider>;

    struct Entry {
        std::unique_ptr<Actor> actor;
        Successor island;
        Placement placement;

        Matrix rest_to_world() const {
            const Matrix actual = Engine::matrix_of(actor->shown());
            return island.held && placement.is_at(actual) ? placement.given : actual;
        }
    };

    /// The island's actor is there now, but for rounding.
    void note_placement(IslandId island, const Matrix& rest_to_world) {
        Entry& entry = entries_.at(island);
        entry.placement = {rest_to_world, Engine::matrix_of(entry.actor->rest_to_world())};
    }

    Status make_colliders(const Body& body, const Successions& successions, Colliders& out) const {
        ColliderMaker<Engine> maker(body);
        for (const auto& [predecessor, successors] : successions) {
            const Entry& entry = entries_.at(predecessor);
            if (!entry.island.posed) maker.inherit(entry.island.fragments, entry.actor->collider().hulls);
        }
        for (const auto& [predecessor, successors] : successions) {
            if (Status status = maker.make(successors, out); !status) return status;
        }
        return {};
    }

    /// Gives the island an actor, or reshapes the one that it has.
    Actor& install(const Successor& island, Colliders& colliders, const Frame& rest_to_world) {
        Entry& entry = entries_[island.id];
        entry.island = island;
        if (entry.actor) {
            entry.actor->reshape(std::move(colliders.at(island.id)), island.held);
        } else {
            entry.actor = engine_.make_actor(std::move(colliders.at(island.id)), rest_to_world, island.held);
            ids_.emplace(entry.actor->key(), island.id);
        }
        return *entry.actor;
    }

    /// Returns what the throw added to its velocity.
    static Vector set_going(Actor& actor, const Successor& island, const Frame& shown, const Motion& parent,
                            const Throw& thrown) {
        const Vec3 center = actor.motion().center;
        const Motion unthrown = launched(parent, {}, island.id, center, island.mass.mass);
        const Motion motion = island.thrown ? launched(parent, thrown, island.id, center, island.mass.mass) : unthrown;
        actor.set_motion(motion);
        actor.carry_on_from(shown, unthrown);
        return widen(motion.velocity) - widen(unthrown.velocity);
    }

    void succeed(IslandId predecessor, const std::vector<Successor>& successors, Colliders& colliders,
                 const Throw& thrown) {
        const Actor& before = *entries_.at(predecessor).actor;
        const Frame rest_to_world = before.rest_to_world();
        const Frame shown = before.shown();
        const Motion motion = before.motion();
        const Placement placement = entries_.at(predecessor).placement;
        const bool is_in_place = placement.is_at(Engine::matrix_of(rest_to_world));

        const std::vector<Kin> earlier = siblings_.remove(predecessor);
        const auto is_the_same = [&](const Successor& successor) { return successor.id == predecessor; };
        if (std::none_of(successors.begin(), successors.end(), is_the_same)) {
            ids_.erase(before.key());
            entries_.erase(predecessor);
        }

        std::vector<Kin> parts;
        for (const Successor& successor : successors) {
            Actor& actor = install(successor, colliders, rest_to_world);
            if (is_in_place) note_placement(successor.id, placement.given);
            parts.push_back({successor.id, &actor, set_going(actor, successor, shown, motion, thrown)});
        }
        siblings_.add(parts, earlier);
    }

    Engine& engine_;
    std::map<IslandId, Entry> entries_;
    std::map<Key, IslandId> ids_;  ///< For look-up alone: its order may differ from run to run.
    Siblings<Engine> siblings_;
    bool hold_standing_ = false;
};

}  // namespace sunder::rigid
