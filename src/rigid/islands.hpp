// The part of `RigidIslands` that is the same for every engine.
#pragma once

#include "rigid/checks.hpp"
#include "rigid/hull_table.hpp"
#include "rigid/matcher.hpp"
#include "rigid/ray.hpp"
#include "rigid/siblings.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace sunder::rigid {

/// What becomes of an island that a pose has squashed to a point, or stretched past what a float holds.
enum class BadMass : std::uint8_t {
    refused,   ///< The call fails.
    replaced,  ///< It weighs a gram. That is for a caller that cannot take back the body's change.
};

/// Keeps one actor for each island. The calls that a `RigidIslands` also has keep its contracts: all that can fail is
/// done before the world is touched.
template <PhysicsEngine Engine>
class Islands {
public:
    using Actor = typename Engine::Actor;
    using Key = decltype(std::declval<Actor>().key());

    Islands(Engine& engine, bool hold_standing, BadMass bad_mass = BadMass::refused)
        : engine_(engine), siblings_(engine), hold_standing_(hold_standing), bad_mass_(bad_mass) {}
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
        matcher_.set_first_placement(rest_to_world);
        asset_digest_ = body.asset().digest();
        return sync(body);
    }

    Status follow(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws) {
        return apply(body, delta_of_outcomes(body, outcomes, throws));
    }

    Status follow_pose(const Body& body, IslandId island) {
        if (!entries_.contains(island)) return no_rigid_body(island);
        return apply(body, delta_of_island(body, island));
    }

    Status sync(const Body& body) {
        if (body.asset().digest() != asset_digest_) {
            return Error{ErrorCode::mismatch, "the rigid bodies were made for a body of another asset"};
        }
        Delta delta = delta_from_nothing(body);
        delta.removed = hulls_.fragments();
        matcher_.match(body, delta);
        Status status = apply(body, std::move(delta));
        if (status) matcher_.forget_lost();
        return status;
    }

    Status hold_standing(const Body& body, bool held) {
        const bool was_held = std::exchange(hold_standing_, held);
        Status status = apply(body, delta_of_island(body, body.standing()));
        if (!status) hold_standing_ = was_held;
        return status;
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
            // The game may have posed the island since its hulls were placed. The body culls a posed one itself.
            const Result<std::span<const Matrix>> pose = body.pose_of(id);
            const bool has_true_bounds = !pose || (pose->empty() && entry.is_fitted_at_rest);
            if (has_true_bounds && !may_hit(segment, entry.actor->shown_bounds(), body.asset())) continue;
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

    template <class Visit>
    void for_each_actor(const Visit& visit) const {
        for (const auto& [id, entry] : entries_) {
            visit(std::as_const(*entry.actor));
        }
    }

    Siblings<Engine>& siblings() { return siblings_; }

private:
    using Entry = rigid::Entry<Engine>;
    using State = rigid::State<Engine>;
    using Kin = typename Siblings<Engine>::Kin;
    using Plan = typename HullTable<Engine>::Plan;
    using IslandPlan = typename HullTable<Engine>::IslandPlan;

    /// What one rigid body becomes.
    struct Family {
        std::vector<Kin> parts;    ///< The islands that must be paired.
        std::vector<Kin> earlier;  ///< Its partners before the change. Their actors may be gone.
    };

    Status apply(const Body& body, Result<Delta> delta) {
        if (!delta) return delta.error();
        if (!delta->is_other_state) {
            if (Status status = check_islands(*delta); !status) return status;
        }
        std::size_t new_count = 0;
        for (auto& [id, own] : delta->islands) {
            if (Status status = weigh(body, own); !status) return status;
            new_count += own.is_new ? 1 : 0;
        }
        Result<Plan> plan = hulls_.plan(body, *delta);
        if (!plan) return plan.error();
        if (Status status = engine_.reserve(new_count); !status) return status;

        hulls_.commit(*delta, *plan);
        commit(*delta, *plan);
        engine_.admit();
        return {};
    }

    Status check_islands(const Delta& delta) const {
        for (const auto& [id, own] : delta.islands) {
            if (own.is_new && entries_.contains(id)) return out_of_step(id, "has a rigid body already");
            if (!entries_.contains(own.source)) return out_of_step(own.source, "has no rigid body");
        }
        for (const IslandId id : delta.retired) {
            if (!entries_.contains(id)) return out_of_step(id, "has no rigid body");
        }
        return {};
    }

    /// Fills in `held`, `comes_loose` and `mass`.
    Status weigh(const Body& body, IslandDelta& own) const {
        const IslandId id = own.island.id;
        own.held = own.island.anchored || (hold_standing_ && id == body.standing());
        own.comes_loose = !own.held && (own.is_new || entries_.at(id).held);
        // A held island's mass moves nothing, and in a pose it would cost a look at every vertex.
        if (own.held && !own.is_new && !body.pose_of(id)->empty()) {
            own.mass = entries_.at(id).mass;
            return {};
        }
        own.mass = *body.mass(id);
        if (Status status = check_mass(own.mass); status || bad_mass_ == BadMass::refused) return status;
        own.mass = {.mass = 1e-3F, .inertia = {1e-7F, 0, 0, 0, 1e-7F, 0, 0, 0, 1e-7F}};
        return {};
    }

    void commit(Delta& delta, Plan& plan) {
        // All that is taken from the old rigid bodies is read before any of them changes.
        std::vector<State> starts;
        std::map<IslandId, Family> families;
        for (auto& [id, own] : delta.islands) {
            const IslandPlan& planned = plan.islands.at(id);
            starts.push_back(delta.is_other_state ? matcher_.start_of(own, planned.donor)
                                                  : entries_.at(own.source).state());
            if (!needs_pairing(own)) continue;
            const auto [family, is_first] = families.try_emplace(own.source);
            if (is_first) family->second.earlier = siblings_.partners_of(own.source);
        }
        for (const IslandId id : delta.retired) {
            retire(id);
        }
        auto start = starts.begin();
        for (const auto& [id, own] : delta.islands) {
            const bool is_paired_anew = needs_pairing(own);
            if (is_paired_anew) siblings_.remove(id);
            const Kin kin = install(own, plan.islands.at(id), *start++, delta.is_other_state);
            if (is_paired_anew) families.at(own.source).parts.push_back(kin);
        }
        pair_up(families, delta);
    }

    /// Otherwise it has at most lost matter or moved its limbs, and the pairs that it is in still hold.
    bool needs_pairing(const IslandDelta& own) const {
        const bool is_thrown = !own.throws.empty() || length(own.rest_velocity) > 0;
        return own.is_new || own.held != entries_.at(own.island.id).held || (!own.held && is_thrown);
    }

    void retire(IslandId id) {
        const Entry& entry = entries_.at(id);
        matcher_.note_lost(entry);
        siblings_.remove(id);
        ids_.erase(entry.actor->key());
        entries_.erase(id);
    }

    /// Gives the island an actor, or reshapes the one that it has, and sets it going.
    Kin install(const IslandDelta& own, IslandPlan& planned, const State& start, bool is_other_state) {
        const IslandId id = own.island.id;
        Entry& entry = entries_[id];
        if (own.is_new) {
            typename Engine::Collider collider(std::move(planned.changes.added), own.mass);
            entry.actor = engine_.make_actor(std::move(collider), start.rest_to_world, own.held);
            ids_.emplace(entry.actor->key(), id);
            if constexpr (requires { entry.actor->set_island(id); }) entry.actor->set_island(id);
        } else {
            if (own.island.anchored) {
                // If its fall was only a prediction, it goes back while it is still dynamic, and so sweeps nothing
                // away.
                if (entry.last_anchored && is_other_state) entry.actor->place(start.rest_to_world);
                entry.last_anchored.reset();
            } else if (entry.island.anchored && !own.held) {
                entry.last_anchored = entry.rest_to_world();
            }
            entry.actor->reshape(planned.changes, own.mass, own.held);
        }
        entry.island = own.island;
        entry.mass = own.mass;
        entry.held = own.held;
        entry.is_fitted_at_rest = !planned.pose && planned.is_fitted;
        if (start.given) entry.placement = {*start.given, Engine::matrix_of(entry.actor->rest_to_world())};
        return {id, entry.actor.get(), set_going(*entry.actor, own, start)};
    }

    /// Returns what the throws added to its velocity.
    static Vec3d set_going(Actor& actor, const IslandDelta& own, const State& start) {
        const Vec3 center = actor.motion().center;
        const Motion unthrown = launched(start.motion, {}, own.island.id, center, own.mass.mass);
        Motion motion = unthrown;
        for (const Throw& thrown : own.throws) {
            if (!own.held) motion = launched(motion, thrown, own.island.id, center, own.mass.mass);
        }
        if (!own.held) {
            const Vec3d velocity = turned(Engine::matrix_of(start.rest_to_world), own.rest_velocity);
            motion.velocity = narrow(widen(motion.velocity) + velocity);
        }
        actor.set_motion(motion);
        actor.carry_on_from(start.shown, unthrown);
        return widen(motion.velocity) - widen(unthrown.velocity);
    }

    /// Pairs the parts of each family with each other, with what is left of their source, and with what has become of
    /// the source's partners.
    void pair_up(const std::map<IslandId, Family>& families, const Delta& delta) {
        std::vector<Kin> others;
        const auto add_if_continued = [&](IslandId id, double time_left) {
            const auto own = delta.islands.find(id);
            const bool is_replaced = own != delta.islands.end() && own->second.is_new;
            if (Actor* actor = find(id); actor != nullptr && !is_replaced) others.push_back({id, actor, {}, time_left});
        };
        for (const auto& [source, family] : families) {
            others.clear();
            const bool is_part = std::any_of(family.parts.begin(), family.parts.end(),
                                             [id = source](const Kin& part) { return part.id == id; });
            if (!is_part) add_if_continued(source, 0);
            for (const Kin& partner : family.earlier) {
                add_if_continued(partner.id, partner.time_left);
                const auto its_family = families.find(partner.id);
                if (its_family == families.end()) continue;
                for (const Kin& part : its_family->second.parts) {
                    others.push_back({part.id, part.actor, {}, partner.time_left});
                }
            }
            siblings_.add(family.parts, others);
        }
    }

    Engine& engine_;
    Entries<Engine> entries_;
    std::map<Key, IslandId> ids_;  ///< For look-up alone: its order may differ from run to run.
    HullTable<Engine> hulls_;
    Matcher<Engine> matcher_{entries_};
    Siblings<Engine> siblings_;
    bool hold_standing_ = false;
    BadMass bad_mass_;
    std::uint64_t asset_digest_ = 0;
};

}  // namespace sunder::rigid
