#include "view/stage/stage.hpp"

#include "script/digest.hpp"
#include "view/failure.hpp"
#include "view/stage/bearings.hpp"

#include <sunder/feel.hpp>
#include <sunder/pose.hpp>

#include <btBulletDynamicsCommon.h>

namespace sunder::app::view {
namespace {

constexpr std::uint32_t tracer_ticks = 6;
// For one actor.
constexpr std::size_t most_islands = 600;
constexpr std::size_t most_life_size_islands = 1500;
constexpr std::uint64_t settling_work = 6000;  ///< For one actor in one tick: about 6 ms.
constexpr std::uint32_t ticks_between_loads = 10;
constexpr std::uint32_t ticks_between_sweeps = 3 * ticks_in_second;

/// A bore may take a whole island, so its plugs need to know where that was.
std::map<IslandId, Matrix> placements_of(const Actor& actor) {
    std::map<IslandId, Matrix> placements;
    for (const Island& island : actor.islands()) {
        placements.emplace(island.id, must(actor.rigid().rest_to_world(island.id)));
    }
    return placements;
}

std::span<const Bore> bores_of(const script::Action& action) {
    if (const auto* bores = std::get_if<std::vector<Bore>>(&action)) return *bores;
    const Bore* bore = std::get_if<Bore>(std::get_if<Cut>(&action));
    return {bore, bore != nullptr ? 1U : 0U};
}

/// Null if it is none.
const Bullet* bullet_of(const script::Action& action) {
    return std::get_if<Bullet>(std::get_if<Harm>(&action));
}

/// Whether the last event set loose something too large to tumble as a chip does.
bool frees_structure(const Actor& actor) {
    constexpr std::uint32_t most_tumbling_fragments = 12;
    const auto is_large = [&](IslandId id) {
        return must(actor.body().island(id)).fragment_count > most_tumbling_fragments;
    };
    return std::ranges::any_of(actor.player().outcomes(),
                               [&](const Outcome& outcome) { return std::ranges::any_of(outcome.detached, is_large); });
}

}  // namespace

Stage::Stage(const StageOptions& options)
    : options_(options),
      physics_(options.unit, options.is_life_size),
      plugs_(physics_),
      aftermath_(options.blood, options.ribbons, options.is_life_size) {}

Actor& Stage::add(const Baked& baked, script::Script script, const Stance& stance) {
    return *actors_.emplace_back(std::make_unique<Actor>(physics_, baked, look_for(baked), std::move(script), stance));
}

/// Actors of one subject share a look, so that they can share meshes on the GPU.
std::shared_ptr<const Look> Stage::look_for(const Baked& baked) const {
    for (const std::unique_ptr<Actor>& actor : actors_) {
        const Baked& other = actor->baked();
        if (other.name == baked.name && other.asset.digest() == baked.asset.digest()) return actor->look();
    }
    return std::make_shared<Look>(look_of(baked, physics_.unit()));
}

std::optional<StageHit> Stage::cast_ray(vec3 from, vec3 to) const {
    std::optional<StageHit> nearest;
    for (std::size_t number = 0; number < actors_.size(); ++number) {
        const Actor& actor = *actors_[number];
        std::optional<WorldHit> hit;
        must(actor.rigid().cast_ray(actor.body(), physics_.to_world(from), physics_.to_world(to), hit));
        if (!hit) continue;
        nearest = {number, hit->island, hit->rest, to_glm(hit->point) / physics_.unit(), to_glm(hit->normal)};
        to = nearest->point;
    }
    return nearest;
}

Struck Stage::play_next(std::size_t actor, vec3 heading) {
    script::Player& player = actors_[actor]->player();
    const script::Action& action = player.next_event().action;
    const mat4 transform = actors_[actor]->standing_transform();
    // A script's own pose is held, so that the events after it land as they do with no window.
    Animator* animator = actors_[actor]->animator();
    if (animator != nullptr && std::holds_alternative<script::Posing>(action)) animator->stop();
    for (const Bore& bore : bores_of(action)) {
        const vec3 from = point_through(transform, to_glm(bore.from));
        const vec3 to = point_through(transform, to_glm(bore.to));
        add_tracer(from + 2.0F * (from - to), to);
    }
    if (const Bullet* bullet = bullet_of(action)) {
        add_tracer(point_through(transform, to_glm(bullet->from)), point_through(transform, to_glm(bullet->to)));
    }
    const Toss toss = toss_of(action, transform, heading);
    const std::map<IslandId, Matrix> before = placements_of(*actors_[actor]);
    return follow(actor, action, must(player.play_next()), toss, before);
}

Struck Stage::play(std::size_t actor, std::optional<IslandId> island, const script::Event& event, vec3 heading) {
    Actor& struck = *actors_[actor];
    const Toss toss =
        toss_of(event.action, island ? struck.transform_of(*island) : struck.standing_transform(), heading);
    const std::map<IslandId, Matrix> before = placements_of(struck);
    return follow(actor, event.action, must(struck.player().play(event, island)), toss, before);
}

void Stage::knock(const StageHit& hit, vec3 heading) {
    const Actor& actor = *actors_[hit.actor];
    if (const Result<MassProperties> mass = actor.body().mass(hit.island)) {
        shove(hit, heading * std::min(2.0F, 0.45F * actor.fragment_mass() / mass->mass));
    }
}

void Stage::shove(const StageHit& hit, vec3 velocity) {
    if (btRigidBody* body = actors_[hit.actor]->rigid().rigid_body(hit.island)) {
        physics_.knock(*body, hit.point, velocity);
    }
}

Struck Stage::follow(std::size_t number, const script::Action& action, const script::EventReport& report,
                     const Toss& toss, const std::map<IslandId, Matrix>& before) {
    Actor& actor = *actors_[number];
    const float spin = options_.is_life_size && frees_structure(actor) ? 0 : toss.spin;
    const Throw thrown{to_sunder(toss.velocity * physics_.pace()), physics_.to_world(toss.center),
                       toss.radial_speed * physics_.pace(), toss.heeds_mass ? actor.fragment_mass() : 0, spin};
    Struck struck{report};
    for (const Outcome& outcome : actor.player().outcomes()) {
        follow(number, outcome, thrown);
        feel(actor, outcome);
        for (const Plug& plug : outcome.ejecta) {
            plugs_.launch(plug, before.at(plug.island), actor.look(), options_.plug_speed);
        }
        struck.loosened += static_cast<std::uint32_t>(outcome.detached.size());
        struck.plugs += static_cast<std::uint32_t>(outcome.ejecta.size());
        if (const Bullet* bullet = bullet_of(action)) mark(number, *bullet, outcome);
    }
    if (toss.shock_radius > 0) shock(toss);
    if (options_.is_life_size && std::get_if<Explosion>(std::get_if<Harm>(&action)) != nullptr) {
        aftermath_.raise_fireball(toss.center, toss.shock_radius / 2, tick_);
    }
    actor.finish_following();
    clear_rubble(number);
    return struck;
}

void Stage::follow(std::size_t number, const Outcome& outcome, const Throw& thrown) {
    actors_[number]->follow(outcome, thrown);
    aftermath_.follow(number, *actors_[number], outcome, tick_);
    decals_.follow(number, outcome);
}

/// Wherever the bullet went in and made no hole. A fragment that gets a hole is retired.
void Stage::mark(std::size_t number, const Bullet& bullet, const Outcome& outcome) {
    const Actor& actor = *actors_[number];
    for (const Passage& passage : outcome.passages) {
        const Result<LiveFragment> unharmed = actor.body().fragment(passage.entry.fragment);
        if (!unharmed) continue;
        decals_.add({.entry = passage.entry,
                     .exit = passage.exit,
                     .radius = 3 * bullet.radius,
                     .body = number,
                     .island = unharmed->island,
                     .rest_to_world = to_sunder(actor.transform_of(unharmed->island)),
                     .pose = actor.pose_of(unharmed->island)});
    }
}

/// The actors do not list the islands that this blast has just thrown, so only those that were there are knocked.
void Stage::shock(const Toss& toss) {
    for (const std::unique_ptr<Actor>& actor : actors_) {
        for (const Island& island : actor->islands()) {
            btRigidBody* body = actor->rigid().rigid_body(island.id);
            if (body == nullptr) continue;
            const vec3 center = actor->center_of(island.id);
            const float nearness = 1 - glm::distance(center, toss.center) / (1.5F * toss.shock_radius);
            const float heft = must(actor->body().mass(island.id)).mass / actor->fragment_mass();
            const vec3 outward = unit_or(center - toss.center, skyward) * toss.shock_speed + toss.velocity;
            if (nearness > 0) physics_.knock(*body, center, outward * nearness / std::max(std::cbrt(heft), 1.0F));
        }
    }
}

void Stage::feel(const Actor& actor, const Outcome& outcome) {
    if (!options_.feel || outcome.wounds.empty()) return;
    const auto is_smaller = [](const Wound& a, const Wound& b) { return a.area < b.area; };
    felt_ = *std::max_element(outcome.wounds.begin(), outcome.wounds.end(), is_smaller);
    felt_ = posed_wound(*felt_, actor.pose_of(felt_->island));
    felt_->normal = to_sunder(direction_through(actor.transform_of(felt_->island), to_glm(felt_->normal)));
    felt_->severity = outcome.detached.empty() ? 1.1F : 1.6F;  // A hit that takes something off is felt more.
    felt_age_ = 0;
}

/// The oldest loose islands go first.
void Stage::clear_rubble(std::size_t number) {
    Actor& actor = *actors_[number];
    const std::size_t most = options_.is_life_size ? most_life_size_islands : most_islands;
    if (actor.islands().size() <= most) return;
    for (const Island& island : actor.islands()) {
        if (actor.body().island_count() <= most) break;
        if (island.anchored || island.id == actor.body().standing()) continue;
        release(number, island.id);
    }
    actor.finish_following();
}

/// A chip under a heavy stone trembles for ever, and keeps its whole pile awake. So those that were there at the last
/// sweep, and are still awake, go.
void Stage::sweep_chips(std::size_t number) {
    constexpr float chip_fraction = 0.1F;  // Of a fragment's mean mass.
    Actor& actor = *actors_[number];
    if (actor.islands().empty()) return;
    const IslandId last_seen = std::exchange(last_swept_[number], actor.islands().back().id);
    for (const Island& island : actor.islands()) {
        if (island.id > last_seen || actor.player().standing().contains(island.id)) continue;
        const btRigidBody& body = *actor.rigid().rigid_body(island.id);
        if (body.isActive() && body.getMass() < chip_fraction * actor.fragment_mass()) release(number, island.id);
    }
    actor.finish_following();
}

void Stage::release(std::size_t number, IslandId island) {
    must(actors_[number]->player().release(island));
    follow(number, actors_[number]->player().outcomes().front(), {});
}

/// Other loads would start the work anew, so they are looked at only once it is done.
void Stage::settle(std::size_t number) {
    Actor& actor = *actors_[number];
    if (actor.is_settled() && tick_ % ticks_between_loads == 0) actor.set_loads(loads_on(actor, physics_.world()));
    if (actor.is_settled()) return;
    must(actor.player().play(
        {.kind = "settle", .action = script::Settling{.loads = actor.loads(), .work = settling_work}}));
    follow(number, actor.player().outcomes().front(), {});
    actor.finish_following();
}

void Stage::land(const Landing& landing) {
    Actor& actor = *actors_[landing.actor];
    if (!options_.settles && actor.player().standing().contains(landing.island)) return;
    bool has_broken = false;
    for (const script::Action& harm : harm_of(landing, actor)) {
        must(actor.player().play({.kind = "landing", .action = harm}, landing.island));
        for (const Outcome& outcome : actor.player().outcomes()) {
            if (!outcome.detached.empty() && !std::exchange(has_broken, true)) carry_on(landing, actor);
            follow(landing.actor, outcome, {});
        }
    }
    actor.finish_following();
}

void Stage::step_structures() {
    for (std::size_t number = 0; number < actors_.size(); ++number) {
        if (options_.settles) settle(number);
        if (tick_ % ticks_between_sweeps == 0) sweep_chips(number);
    }
    landings_.watch(actors_);
    physics_.step();
    for (const Landing& landing : landings_.find(physics_.world(), actors_)) {
        land(landing);
    }
}

void Stage::step() {
    // The first tick of a hit runs, so that what is held still is the hit itself.
    const bool is_held = felt_ && felt_age_ > 1 && felt_age_ <= 1 + feel_of(*felt_).hit_stop;
    ++felt_age_;
    if (is_held) return;

    for (const std::unique_ptr<Actor>& actor : actors_) {
        if (Animator* animator = actor->animator()) animator->step();
        actor->take_pose();
    }
    if (options_.is_life_size) {
        step_structures();
    } else {
        physics_.step();
    }
    plugs_.land(aftermath_.blood(), tick_);
    aftermath_.step(actors_, tick_);
    ++tick_;

    decals_.set_clock(static_cast<double>(tick_) / ticks_in_second, round_);
    for (std::size_t number = 0; number < actors_.size() && decals_.count() > 0; ++number) {
        for (const Island& island : actors_[number]->islands()) {
            decals_.place(number, island.id, to_sunder(actors_[number]->transform_of(island.id)));
            decals_.pose(number, island.id, actors_[number]->pose_of(island.id));
        }
    }
    std::erase_if(tracers_, [&](const Tracer& tracer) { return tracer.tick + tracer_ticks < tick_; });
}

vec3 Stage::shake() const {
    return felt_ ? to_glm(feel_of(*felt_, felt_age_).shake) : vec3();
}

std::uint64_t Stage::digest() {
    script::Digest digest;
    for (const std::unique_ptr<Actor>& actor : actors_) {
        digest.add(actor->player().digest());
        for (const auto& [island, placement] : placements_of(*actor)) {
            for (const float element : placement) {
                digest.add(element);
            }
        }
    }
    digest.add(aftermath_.blood().digest());
    for (const DecalVertex& vertex : decals_.vertices()) {
        digest.add(vertex.position);
        digest.add(vertex.color);
    }
    return digest.value();
}

}  // namespace sunder::app::view
