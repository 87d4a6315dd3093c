#include "scene/structures.hpp"

#include "scene/events.hpp"
#include "scene/follow.hpp"

namespace sunder::detail {
namespace {

/// Holes that crack less than this many square metres seldom bring anything down. So they wait for a solve for this
/// many times as long as the last one took, up to that many seconds.
constexpr double max_worn_area = 0.02;
constexpr double wear_wait_factor = 500;
constexpr double max_wear_wait = 3;
/// A structure that has waited this many seconds gets this share of a step's budget, whatever else there is to do.
constexpr double max_settle_wait = 0.25;
constexpr std::uint64_t least_share = 8;
constexpr std::uint64_t least_settle_work = 400;
constexpr std::uint64_t load_work = 8;

void stop_settling(SceneData& scene, SceneBody& body) {
    if (body.settle_tick) scene.unsettled.erase({*body.settle_tick, body.terms.id});
    body.settle_tick.reset();
    body.next_settle_tick.reset();
    body.is_settling = false;
}

/// Gravity in the rest frame of its anchored islands. Empty if it has none.
std::optional<Vec3> gravity_on(const SceneData& scene, const SceneBody& body) {
    std::optional<Vec3> gravity;
    body.rigid.for_each_actor([&](const RigidBody& island) {
        if (gravity || !island.is_held() || !body.body.island(island.id().island)->anchored) return;
        gravity = rest_direction(island.transform(), scene.options.gravity);
    });
    return gravity;
}

void settle_some(SceneData& scene, SceneBody& body, std::uint64_t work) {
    const std::optional<Vec3> gravity = gravity_on(scene, body);
    if (!std::exchange(body.is_settling, true)) body.solve_work = 0;
    // One whose solve does not converge is left standing until it next changes.
    if (!gravity || !body.body.settle(scene.outcome, {gravity, body.loads, work})) return stop_settling(scene, body);
    scene.work += 20 + scene.outcome.work + load_work * body.loads.size();
    body.solve_work += scene.outcome.work;
    add_creaks(scene, body, scene.outcome.strained);

    if (body.data().settling.jobs != nullptr) return;

    body.settle_work = body.solve_work;
    const bool has_broken = body.data().edit_count != body.followed_edits;
    const bool must_go_on = has_broken && !scene.outcome.is_settled;
    commit(scene, body, {.is_settling = true});
    const std::optional<std::uint64_t> next = body.next_settle_tick;
    stop_settling(scene, body);
    if (must_go_on || next) settle_at(scene, body, must_go_on ? scene.tick : *next);
}

}  // namespace

void settle_at(SceneData& scene, SceneBody& body, std::uint64_t tick) {
    if (!scene.options.settles || scene.is_peer) return;
    if (body.is_settling) body.next_settle_tick = std::min(body.next_settle_tick.value_or(tick), tick);
    if (body.settle_tick && *body.settle_tick <= tick) return;
    stop_settling(scene, body);
    body.settle_tick = tick;
    scene.unsettled.emplace(tick, body.terms.id);
}

void note_added(SceneData& scene, SceneBody& body) {
    const std::optional<Vec3> gravity = gravity_on(scene, body);
    if (!gravity) return;
    body.settle_work = body.asset.settle_work();
    if (body.settle_work == 0 || *gravity != body.data().baked.options.gravity) settle_at(scene, body, scene.tick);
}

void note_damage(SceneData& scene, SceneBody& body, const Outcome& outcome) {
    const BodyData& data = body.data();
    const auto is_anchored = [](const Island& island) { return island.anchored; };
    const auto is_in_structure = [&](BondId id) {
        const auto end = static_cast<Index>(data.bonds[static_cast<Index>(id)].a);
        return data.islands.totals(data.islands.of(end)).anchored_count > 0;
    };
    if (std::ranges::none_of(outcome.islands.changed, is_anchored) &&
        std::ranges::none_of(outcome.islands.created, is_anchored) &&
        std::ranges::none_of(outcome.bonds.changed, is_in_structure)) {
        return;
    }
    double cracked = 0;
    for (const LiveBond& bond : outcome.broken) {
        cracked += bond.area;
    }
    const bool is_wear = data.scratch.edit.kind == EditKind::bore && cracked < max_worn_area;
    const double wait = std::min(wear_wait_factor * 1e-6 * static_cast<double>(body.settle_work), max_wear_wait);
    settle_at(scene, body, scene.tick + (is_wear ? scene.ticks_in(wait) : 0));
}

void start_collapse(SceneData& scene, SceneBody& body, std::span<const IslandId> freed) {
    for (const IslandId id : freed) {
        RigidBody* island = body.rigid.find(id);
        if (island == nullptr || island->collider().shapes().shapes.size() < min_collapsing_fragments) continue;
        island->notes.collapse_end = scene.tick + scene.ticks_in(collapse_seconds);
        island->notes.collapse_start = island->transform();
    }
}

void forget_structure(SceneData& scene, SceneBody& body) {
    stop_settling(scene, body);
    scene.loaded.erase(body.terms.id);
}

Index count_unsettled(const SceneData& scene) {
    const auto end = scene.unsettled.upper_bound({scene.tick, BodyId::none});
    return static_cast<Index>(std::distance(scene.unsettled.begin(), end));
}

void settle_structures(SceneData& scene, bool must_advance) {
    bool is_first = true;
    while (!scene.unsettled.empty() && scene.unsettled.begin()->first <= scene.tick) {
        const auto [due, id] = *scene.unsettled.begin();
        const bool is_late = std::exchange(is_first, false) && scene.tick - due >= scene.ticks_in(max_settle_wait);
        // A solve finishes the stage that it has begun, so it is not given all that is left.
        const std::uint64_t left = scene.work_left() > least_settle_work ? scene.work_left() * 2 / 3 : 0;
        const bool gets_a_turn = std::exchange(must_advance, false) || (is_late && scene.work < 2 * scene.options.work);
        const std::uint64_t work = std::max(left, gets_a_turn ? scene.options.work / least_share + 1 : 0);
        if (work == 0) return;
        SceneBody& body = *scene.find(id);
        settle_some(scene, body, work);
        if (!body.is_settling) continue;

        // One that is under steady fire is never done, and must not keep the others waiting.
        if (is_late && std::next(scene.unsettled.begin()) != scene.unsettled.end()) {
            scene.unsettled.erase({due, id});
            body.settle_tick = scene.tick;
            scene.unsettled.emplace(scene.tick, id);
        }
        return;
    }
}

}  // namespace sunder::detail
