#include "scene/structures.hpp"

#include "scene/events.hpp"
#include "scene/follow.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// Holes that crack less than this many square metres are wear, which seldom brings anything down.
constexpr double max_worn_area = 0.02;
/// Wear waits for a solve this many times as long as the last one took.
constexpr double wear_wait_factor = 300;
constexpr double max_wear_wait = 2;  ///< In seconds.
/// Wear is slight while no fragment has lost this fraction.
constexpr float max_slight_loss = 0.03F;
/// Slight wear waits this many times longer, unless the structure creaks.
constexpr double slight_wear_factor = 10;

/// A structure that the game turns is solved again when gravity has changed by this fraction, about three degrees.
constexpr float max_gravity_change = 0.05F;

/// A structure is overdue after this many seconds.
constexpr double max_settle_wait = 0.25;
/// It then gets at least one part in this many of each step.
constexpr std::uint64_t overdue_work_divisor = 8;
/// A solve finishes the stage that it has begun, so this much of a step is held back from it.
constexpr std::uint64_t spare_work = 300;
constexpr std::uint64_t load_work = 8;

void stop_settling(SceneData& scene, SceneBody& body) {
    if (body.settling.turn) scene.unsettled.erase({*body.settling.turn, body.terms.id});
    body.settling.turn.reset();
    body.settling.next_turn.reset();
    body.settling.is_under_way = false;
}

void give_turn(SceneData& scene, SceneBody& body, SettleTurn turn) {
    if (body.settling.turn) scene.unsettled.erase({*body.settling.turn, body.terms.id});
    body.settling.turn = turn;
    scene.unsettled.emplace(turn, body.terms.id);
}

/// Gravity in the rest frame of its anchored islands. Empty if it has none.
std::optional<Vec3> gravity_on(const SceneData& scene, const SceneBody& body) {
    const auto is_anchored = [&](const RigidBody& island) {
        return island.is_held() &&
               body.data().islands.totals(static_cast<Index>(island.id().island)).anchored_count > 0;
    };
    const RigidBody* found = body.standing();
    if (found == nullptr || !is_anchored(*found)) {
        found = nullptr;
        body.rigid.for_each_actor([&](const RigidBody& island) {
            if (found == nullptr && is_anchored(island)) found = &island;
        });
    }
    return found != nullptr ? std::optional(rest_direction(found->transform(), scene.options.gravity)) : std::nullopt;
}

void settle_some(SceneData& scene, SceneBody& body, std::uint64_t work) {
    BodySettling& own = body.settling;
    const std::optional<Vec3> gravity = gravity_on(scene, body);
    if (!std::exchange(own.is_under_way, true)) {
        own.work = 0;
        own.gravity = gravity.value_or(Vec3{});
    }
    // One whose solve does not converge is left standing until it next changes.
    if (!gravity || !body.body.settle(scene.outcome, {own.gravity, body.loads, work}))
        return stop_settling(scene, body);
    scene.work += 20 + scene.outcome.work + load_work * body.loads.size();
    own.work += scene.outcome.work;
    if (body.data().settling.jobs != nullptr) return;

    own.last_work = own.work;
    own.creaks = !scene.outcome.strained.empty();
    add_creaks(scene, body, scene.outcome.strained);
    const bool must_go_on = body.data().edit_count != body.followed_edits && !scene.outcome.is_settled;
    commit(scene, body, {.is_settling = true});
    const std::optional<SettleTurn> next = must_go_on ? SettleTurn{false, scene.tick} : own.next_turn;
    stop_settling(scene, body);
    if (next) give_turn(scene, body, *next);
}

/// Null if none is due.
SceneBody* next_to_settle(const SceneData& scene) {
    if (scene.unsettled.empty() || scene.unsettled.begin()->first.tick > scene.tick) return nullptr;
    return scene.find(scene.unsettled.begin()->second);
}

bool changes_structure(const BodyData& body, const Outcome& outcome) {
    const auto is_anchored = [](const Island& island) { return island.anchored; };
    const auto is_in_structure = [&](BondId id) {
        const auto end = static_cast<Index>(body.bonds[static_cast<Index>(id)].a);
        return body.islands.totals(body.islands.of(end)).anchored_count > 0;
    };
    return std::ranges::any_of(outcome.islands.changed, is_anchored) ||
           std::ranges::any_of(outcome.islands.created, is_anchored) ||
           std::ranges::any_of(outcome.bonds.changed, is_in_structure);
}

/// Whether the bores only made holes, and left every fragment nearly whole.
bool is_slight(const BodyData& body, const Outcome& outcome) {
    const auto is_nearly_whole = [&](const FragmentChange& made) {
        return body.fragments.piece(static_cast<Index>(made.id)).lost < max_slight_loss;
    };
    return outcome.broken.empty() && outcome.fragments.created.size() == outcome.fragments.retired.size() &&
           std::ranges::all_of(outcome.fragments.created, is_nearly_whole);
}

}  // namespace

void ask_to_settle(SceneData& scene, SceneBody& body, SettleTurn turn) {
    if (!scene.options.settles || scene.is_peer) return;
    BodySettling& own = body.settling;
    if (own.is_under_way) own.next_turn = std::min(own.next_turn.value_or(turn), turn);
    if (!own.turn || turn < *own.turn) give_turn(scene, body, turn);
}

void note_added(SceneData& scene, SceneBody& body) {
    const std::optional<Vec3> gravity = gravity_on(scene, body);
    if (!gravity) return;
    body.settling.gravity = *gravity;
    body.settling.last_work = body.asset.settle_work();
    const bool is_known_to_stand = body.asset.settle_work() > 0 && *gravity == body.data().baked.options.gravity;
    if (!is_known_to_stand) ask_to_settle(scene, body, {false, scene.tick});
}

void note_turned(SceneData& scene, SceneBody& body) {
    const std::optional<Vec3> gravity = gravity_on(scene, body);
    if (gravity && length(*gravity - body.settling.gravity) > max_gravity_change * length(*gravity)) {
        ask_to_settle(scene, body, {false, scene.tick});
    }
}

void note_damage(SceneData& scene, SceneBody& body, const Outcome& outcome) {
    if (!changes_structure(body.data(), outcome)) return;
    double cracked = 0;
    for (const LiveBond& bond : outcome.broken) {
        cracked += bond.area;
    }
    if (body.data().scratch.edit.kind != EditKind::bore || cracked >= max_worn_area) {
        return ask_to_settle(scene, body, {false, scene.tick});
    }
    const double wait = std::min(wear_wait_factor * 1e-6 * static_cast<double>(body.settling.last_work), max_wear_wait);
    const bool can_wait_longer = !body.settling.creaks && is_slight(body.data(), outcome);
    ask_to_settle(scene, body, {true, scene.tick + scene.ticks_in(can_wait_longer ? slight_wear_factor * wait : wait)});
}

void start_collapse(SceneData& scene, SceneBody& body, std::span<const IslandId> freed) {
    for (const IslandId id : freed) {
        RigidBody* island = body.rigid.find(id);
        if (island == nullptr || island->collider().count() < min_collapsing_fragments) continue;
        island->notes.collapse_end = scene.tick + scene.ticks_in(collapse_seconds);
        island->notes.collapse_start = island->transform();
    }
}

void forget_structure(SceneData& scene, SceneBody& body) {
    stop_settling(scene, body);
    scene.loaded.erase(body.terms.id);
}

Index count_unsettled(const SceneData& scene) {
    const auto end = scene.unsettled.upper_bound({{true, scene.tick}, BodyId::none});
    return static_cast<Index>(std::distance(scene.unsettled.begin(), end));
}

void settle_overdue(SceneData& scene) {
    SceneBody* body = next_to_settle(scene);
    if (body == nullptr || scene.tick - body->settling.turn->tick < scene.ticks_in(max_settle_wait)) return;
    const std::uint64_t share = scene.options.work / overdue_work_divisor + 1;
    // Under steady attack no step has room, so now and then it goes ahead without.
    if (scene.has_room_for(share + spare_work) || scene.tick % overdue_work_divisor == 0)
        settle_some(scene, *body, share);
}

void settle_structures(SceneData& scene, bool must_advance) {
    while (SceneBody* body = next_to_settle(scene)) {
        const std::uint64_t left = scene.work_left() - std::min(scene.work_left(), spare_work);
        const std::uint64_t work =
            std::exchange(must_advance, false) ? std::max(left, scene.options.work / overdue_work_divisor + 1) : left;
        if (work == 0) return;
        settle_some(scene, *body, work);
        if (body->settling.is_under_way) return;
    }
}

}  // namespace sunder::detail
