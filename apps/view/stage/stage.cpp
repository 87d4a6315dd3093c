#include "view/stage/stage.hpp"

#include "script/digest.hpp"
#include "view/failure.hpp"

#include <sunder/feel.hpp>
#include <sunder/pose.hpp>

namespace sunder::app::view {
namespace {

constexpr std::uint32_t tracer_ticks = 6;

/// A model that is not life size is in units of its own, so all that is in metres is scaled to those. Nothing breaks
/// it but what is played on it, and it keeps its crumbs, so a script leaves it as `sunder play` does.
SceneOptions scene_options_for(const StageOptions& stage, float pace) {
    SceneOptions options{.tick_rate = ticks_in_second,
                         .gravity = {0, -earth_gravity * pace, 0},
                         .builds_meshes = false,  // The frame that draws them does, on several threads.
                         .collisions = stage.is_life_size,
                         .settles = stage.settles,
                         .level = {.floor = SurfacePoint{}},
                         .blood = stage.blood};
    if (stage.is_life_size) return options;

    options.rubble = {
        .max_pieces = 600, .max_fragments = max_fragments, .crumb_size = 0, .max_fall = options.rubble.max_fall * pace};
    options.blood.speed_scale *= pace;
    options.blood.stain_scale *= pace;
    options.blood.amount /= pace * pace;  // Drops go by a wound's area.
    options.marks.lift *= pace;
    return options;
}

std::span<const Bore> bores_of(const script::Action& action) {
    if (const auto* bores = std::get_if<std::vector<Bore>>(&action)) return *bores;
    const Bore* bore = std::get_if<Bore>(std::get_if<Cut>(&action));
    return {bore, bore != nullptr ? 1U : 0U};
}

/// Null if it is none.
template <class Kind>
const Kind* harm_of(const script::Action& action) {
    return std::get_if<Kind>(std::get_if<Harm>(&action));
}

/// Whether the last event set loose something too large to tumble as a chip does.
bool frees_structure(const script::Player& player) {
    constexpr std::uint32_t most_tumbling_fragments = 12;
    const auto is_large = [&](IslandId id) {
        return must(player.body().island(id)).fragment_count > most_tumbling_fragments;
    };
    return std::ranges::any_of(player.outcomes(),
                               [&](const Outcome& outcome) { return std::ranges::any_of(outcome.detached, is_large); });
}

}  // namespace

Stage::Stage(const StageOptions& options)
    : options_(options),
      physics_(options.unit, options.is_life_size),
      scene_options_(scene_options_for(options, physics_.pace())),
      scene_(scene_options_),
      scene_physics_(must(bullet::ScenePhysics::create(physics_.world(), scene_, physics_.rigid_options()))),
      plugs_(physics_),
      aftermath_(scene_, scene_options_, physics_, options.ribbons) {}

Actor& Stage::add(const Baked& baked, script::Script script, const Stance& stance) {
    actors_.push_back(std::make_unique<Actor>(scene_, physics_, baked, look_for(baked), std::move(script), stance));
    step_scene();
    return *actors_.back();
}

/// Actors of one subject share a look, so that they can share meshes on the GPU.
std::shared_ptr<const Look> Stage::look_for(const Baked& baked) const {
    for (const std::unique_ptr<Actor>& actor : actors_) {
        const Baked& other = actor->baked();
        if (other.name == baked.name && other.asset.digest() == baked.asset.digest()) return actor->look();
    }
    return std::make_shared<Look>(look_of(baked, unit()));
}

std::optional<StageHit> Stage::cast_ray(vec3 from, vec3 to) const {
    std::optional<SceneHit> hit;
    must(scene_.cast_ray(physics_.to_world(from), physics_.to_world(to), hit));
    if (!hit) return std::nullopt;
    return StageHit{static_cast<std::size_t>(hit->island.body), hit->island.island, hit->rest,
                    physics_.to_stage(hit->point), to_glm(hit->normal)};
}

Struck Stage::play_next(std::size_t actor, vec3 heading) {
    Actor& struck = *actors_[actor];
    const script::Action& action = struck.player().next_event().action;
    const mat4 transform = struck.standing_transform();
    for (const Bore& bore : bores_of(action)) {
        const vec3 from = point_through(transform, to_glm(bore.from));
        const vec3 to = point_through(transform, to_glm(bore.to));
        add_tracer(from + 2.0F * (from - to), to);
    }
    if (const auto* bullet = harm_of<Bullet>(action)) {
        add_tracer(point_through(transform, to_glm(bullet->from)), point_through(transform, to_glm(bullet->to)));
    }
    const script::EventReport report = must(struck.player_on_clone().play_next());
    if (std::holds_alternative<script::Posing>(action)) struck.hold_played_pose();
    return apply_played(struck, action, report, toss_of(action, transform, heading));
}

Struck Stage::play(std::size_t actor, std::optional<IslandId> island, const script::Event& event, vec3 heading) {
    Actor& struck = *actors_[actor];
    const mat4 transform = island ? struck.transform_of(*island) : struck.standing_transform();
    const script::EventReport report = must(struck.player_on_clone().play(event, island));
    return apply_played(struck, event.action, report, toss_of(event.action, transform, heading));
}

Struck Stage::apply_played(Actor& actor, const script::Action& action, const script::EventReport& report,
                           const Toss& toss) {
    const float spin = options_.is_life_size && frees_structure(actor.player()) ? 0 : toss.spin;
    actor.apply_played({to_sunder(toss.velocity * physics_.pace()), physics_.to_world(toss.center),
                        toss.radial_speed * physics_.pace(), toss.heeds_mass ? actor.fragment_mass() : 0, spin});
    Struck struck{report};
    for (const Outcome& outcome : actor.player().outcomes()) {
        struck.count_pieces(outcome);
        if (const auto* bullet = harm_of<Bullet>(action)) mark(actor, *bullet, outcome);
    }
    if (const auto* explosion = harm_of<Explosion>(action)) flash(toss.center, *explosion);
    return struck;
}

/// Wherever a script's bullet went in and made no hole, which is in no edit. A fragment that gets a hole is retired.
void Stage::mark(const Actor& actor, const Bullet& bullet, const Outcome& outcome) {
    for (const Passage& passage : outcome.passages) {
        const Result<LiveFragment> unharmed = actor.body().fragment(passage.entry.fragment);
        if (!unharmed) continue;
        scene_.marks().add({.entry = passage.entry,
                            .exit = passage.exit,
                            .radius = 3 * bullet.radius,
                            .body = static_cast<std::uint64_t>(actor.id()),
                            .island = unharmed->island,
                            .rest_to_world = actor.rest_to_world(unharmed->island),
                            .pose = actor.pose_of(unharmed->island)});
    }
}

void Stage::shoot(std::string_view kind, std::span<const Bullet> bullets) {
    reports_.start(kind);
    for (Bullet bullet : bullets) {
        const vec3 from = to_glm(bullet.from);
        const vec3 to = to_glm(bullet.to);
        const std::optional<StageHit> hit = cast_ray(from, to);
        add_tracer(from, hit ? hit->point : to);
        bullet.from = physics_.to_world(from);
        bullet.to = physics_.to_world(to);
        must(scene_.attack(bullet, {.tag = reports_.tag_for(bullet)}));
    }
}

void Stage::set_off(std::string_view kind, Explosion explosion) {
    reports_.start(kind);
    const vec3 at = to_glm(explosion.at);
    explosion.at = physics_.to_world(at);
    must(scene_.attack(explosion, {.tag = reports_.tag_for(explosion)}));
    flash(at, explosion);
}

void Stage::flash(vec3 at, const Explosion& explosion) {
    if (options_.is_life_size) aftermath_.raise_fireball(at, explosion.radius / unit());
}

void Stage::knock(const StageHit& hit, vec3 heading) {
    const Actor& actor = *actors_[hit.actor];
    if (const Result<MassProperties> mass = actor.body().mass(hit.island)) {
        shove(hit, heading * std::min(2.0F, 0.45F * actor.fragment_mass() / mass->mass));
    }
}

void Stage::shove(const StageHit& hit, vec3 velocity) {
    const Actor& actor = *actors_[hit.actor];
    if (const Result<MassProperties> mass = actor.body().mass(hit.island)) {
        const vec3 impulse = velocity * physics_.pace() * mass->mass;
        must(scene_.push({actor.id(), hit.island}, physics_.to_world(hit.point), to_sunder(impulse)));
    }
}

std::vector<Struck> Stage::step() {
    // The first tick of a hit runs, so that what is held still is the hit itself.
    const bool is_held = felt_ && felt_age_ > 1 && felt_age_ <= 1 + feel_of(*felt_).hit_stop;
    ++felt_age_;
    if (is_held) return {};

    for (const std::unique_ptr<Actor>& actor : actors_) {
        if (Animator* animator = actor->animator()) animator->step();
        actor->take_pose();
    }
    physics_.step();
    plugs_.land(scene_.blood(), tick());
    step_scene();
    std::erase_if(tracers_, [&](const Tracer& tracer) { return tracer.tick + tracer_ticks < tick(); });
    return reports_.take_finished(scene_.changes());
}

void Stage::step_scene() {
    must(scene_physics_.step());
    const SceneChanges& changes = scene_.changes();
    for (const std::unique_ptr<Actor>& actor : actors_) {
        actor->follow(changes);
    }
    for (const SceneOutcome& change : changes.outcomes) {
        const Actor& actor = *actors_[static_cast<std::size_t>(change.before.island.body)];
        for (const Plug& plug : change.outcome.ejecta) {
            plugs_.launch(plug, change.before.rest_to_world, actor.look(), options_.plug_speed);
        }
        feel(actor, change);
    }
    reports_.follow(changes);
    aftermath_.step(actors_, scene_physics_);
}

void Stage::feel(const Actor& actor, const SceneOutcome& change) {
    const Outcome& outcome = change.outcome;
    if (!options_.feel || outcome.wounds.empty()) return;
    const Wound& largest = *std::ranges::max_element(outcome.wounds, {}, &Wound::area);
    felt_ = posed_wound(largest, actor.pose_of(largest.island));
    felt_->normal = world_direction(change.before.rest_to_world, felt_->normal);
    felt_->severity = outcome.detached.empty() ? 1.1F : 1.6F;  // A hit that takes something off is felt more.
    felt_age_ = 1;
}

vec3 Stage::shake() const {
    return felt_ ? to_glm(feel_of(*felt_, felt_age_).shake) : vec3();
}

void Stage::start_round() {
    ++round_;
    scene_.marks() = Decals(scene_options_.marks);
    scene_.marks().set_clock(static_cast<double>(tick()) / ticks_in_second);
}

std::uint64_t Stage::digest() {
    script::Digest digest;
    digest.add(scene_.digest());
    for (const std::unique_ptr<Actor>& actor : actors_) {
        for (const Island& island : actor->islands()) {
            for (const float element : actor->rest_to_world(island.id)) {
                digest.add(element);
            }
        }
    }
    digest.add(scene_.blood().digest());
    for (const DecalVertex& vertex : scene_.marks().vertices()) {
        digest.add(vertex.position);
        digest.add(vertex.color);
    }
    return digest.value();
}

}  // namespace sunder::app::view
