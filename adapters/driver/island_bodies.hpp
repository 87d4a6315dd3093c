// The rigid bodies of a scene's islands, kept as its `PhysicsChanges` say. Each call costs what it is given.
#pragma once

#include "driver/shape_table.hpp"
#include "driver/world.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sunder::driver {

template <rigid::PhysicsEngine Engine, class World>
class IslandBodies {
public:
    using Body = IslandBody<Engine>;

    IslandBodies(Engine& engine, World& world) : engine_(engine), world_(world) {}
    IslandBodies(const IslandBodies&) = delete;
    IslandBodies& operator=(const IslandBodies&) = delete;

    ~IslandBodies() {
        // The order in which bodies leave a world shows in its later steps, so it is not left to the map.
        std::vector<SceneIsland> all;
        all.reserve(bodies_.size());
        for (const auto& [island, body] : bodies_) {
            all.push_back(island);
        }
        std::sort(all.begin(), all.end());
        remove(all);
    }

    /// Adds to `left_out` the islands for which the world has no room. Later changes to those are passed over.
    void apply(const PhysicsChanges& changes, std::vector<SceneIsland>& left_out) {
        static_assert(DrivenWorld<World, Engine>);
        remove(changes.removed);
        for (const NewShape& shape : changes.new_shapes) {
            shapes_.add(shape);
        }
        for (const RigidBodyChange& change : changes.reshaped) {
            if (Body* body = find(change.motion.island)) reshape(*body, change);
        }
        make(changes.made, left_out);
        for (const IslandMotion& motion : changes.placed) {
            if (Body* body = find(motion.island)) place(*body, motion);
        }
        for (const IslandMotion& motion : changes.thrown) {
            if (Body* body = find(motion.island)) set_going(*body, motion);
        }
        for (const SceneIsland island : changes.asleep) {
            if (Body* body = find(island)) body->actor->put_to_sleep();
        }
        for (const PassingPair& pair : changes.pairs) {
            set_passing(pair);
        }
        for (const PropPush& push : changes.props) {
            world_.set_velocity(push.prop, push.velocity);
        }
        for (const ShapeId id : changes.retired_shapes) {
            shapes_.retire(id);
        }
    }

    /// Null if there is none.
    Body* find(SceneIsland island) {
        const auto found = bodies_.find(island);
        return found == bodies_.end() ? nullptr : &found->second;
    }

    /// The engine tells of each dynamic body that it has woken.
    void note_awake(Body& body) {
        if (!std::exchange(body.is_listed, true)) awake_.push_back(&body);
    }

    /// Some may have fallen asleep since `report_motions`.
    const std::vector<Body*>& awake() const { return awake_; }

    /// Adds those of the dynamic bodies that are awake or have just fallen asleep, by ascending id.
    void report_motions(std::vector<IslandMotion>& out) {
        const auto by_id = [](const Body* a, const Body* b) { return a->island < b->island; };
        const auto newcomers = std::is_sorted_until(awake_.begin(), awake_.end(), by_id);
        std::sort(newcomers, awake_.end(), by_id);
        std::inplace_merge(awake_.begin(), newcomers, awake_.end(), by_id);
        for (Body* body : awake_) {
            const typename Engine::Actor& actor = *body->actor;
            body->is_listed = actor.is_awake();
            if (body->is_held) continue;
            const rigid::Motion motion = actor.motion();
            out.push_back({body->island, Engine::matrix_of(actor.rest_to_world()), motion.velocity,
                           motion.angular_velocity, !body->is_listed});
        }
        drop_unlisted();
    }

private:
    struct Hash {
        std::size_t operator()(SceneIsland id) const noexcept {
            return static_cast<std::size_t>(id.body) + static_cast<std::size_t>(id.island) * 0x9E3779B1U;
        }
    };

    void drop_unlisted() {
        std::erase_if(awake_, [](const Body* body) { return !body->is_listed; });
    }

    void remove(const std::vector<SceneIsland>& islands) {
        if (islands.empty()) return;
        for (const SceneIsland island : islands) {
            if (Body* body = find(island)) body->is_listed = false;
        }
        drop_unlisted();
        for (const SceneIsland island : islands) {
            Body* body = find(island);
            if (body == nullptr) continue;
            while (!body->partners.empty()) {
                set_passing(*body, *body->partners.back(), false);
            }
            world_.forget(*body);
            bodies_.erase(island);
        }
    }

    void reshape(Body& body, const RigidBodyChange& change) {
        const rigid::HullChanges<typename Engine::Shape> hulls = shapes_.change(change, body.shapes);
        // A held body's mass moves nothing.
        if (hulls.empty() && body.is_held && change.is_held) return;
        body.actor->reshape(hulls, change.mass, change.is_held);
        body.is_held = change.is_held;
        set_going(body, change.motion);
    }

    void make(const std::vector<RigidBodyChange>& changes, std::vector<SceneIsland>& left_out) {
        if (changes.empty()) return;
        std::vector<const RigidBodyChange*> chosen;
        chosen.reserve(changes.size());
        for (const RigidBodyChange& change : changes) {
            chosen.push_back(&change);
        }
        std::size_t count = std::min(chosen.size(), world_.room());
        if (!engine_.reserve(count)) count = 0;
        if (count < chosen.size()) {
            std::stable_sort(chosen.begin(), chosen.end(), [](const RigidBodyChange* a, const RigidBodyChange* b) {
                return std::tie(a->is_held, a->mass.mass) > std::tie(b->is_held, b->mass.mass);
            });
        }
        for (; chosen.size() > count; chosen.pop_back()) {
            left_out.push_back(chosen.back()->motion.island);
        }

        for (const RigidBodyChange* change : chosen) {
            Body& body = bodies_[change->motion.island];
            body.island = change->motion.island;
            body.is_held = change->is_held;
            typename Engine::Collider collider(shapes_.change(*change, body.shapes).added, change->mass);
            const typename Engine::Frame frame = Engine::frame_of(change->motion.rest_to_world);
            body.actor = engine_.make_actor(std::move(collider), frame, body.is_held);
            world_.enrol(body);
        }
        engine_.admit();
        for (const RigidBodyChange* change : chosen) {
            Body& body = *find(change->motion.island);
            // A held body that is awake would wake all that lies on it.
            if (body.is_held || change->motion.is_asleep) {
                body.actor->put_to_sleep();
            } else {
                set_going(body, change->motion);
            }
        }
    }

    void place(Body& body, const IslandMotion& motion) {
        body.actor->place(Engine::frame_of(motion.rest_to_world));
        set_going(body, motion);
    }

    void set_going(Body& body, const IslandMotion& motion) {
        if (body.is_held) return;
        body.actor->wake();
        body.actor->set_motion({.velocity = motion.velocity, .angular_velocity = motion.angular_velocity});
        note_awake(body);
    }

    void set_passing(const PassingPair& pair) {
        Body* body = find(pair.island);
        if (body == nullptr) return;
        if (pair.other.body == BodyId::none) {
            world_.set_passing(*body, pair.prop, pair.passes);
        } else if (Body* other = find(pair.other)) {
            set_passing(*body, *other, pair.passes);
        }
    }

    void set_passing(Body& a, Body& b, bool passes) {
        const bool passed = std::find(a.partners.begin(), a.partners.end(), &b) != a.partners.end();
        if (passes == passed) return;
        if (passes) {
            a.partners.push_back(&b);
            b.partners.push_back(&a);
        } else {
            std::erase(a.partners, &b);
            std::erase(b.partners, &a);
        }
        engine_.set_passing(*a.actor, *b.actor, passes);
    }

    Engine& engine_;
    World& world_;
    ShapeTable<Engine> shapes_;
    std::unordered_map<SceneIsland, Body, Hash> bodies_;  ///< For look-up alone: its order is the library's.
    std::vector<Body*> awake_;
};

}  // namespace sunder::driver
