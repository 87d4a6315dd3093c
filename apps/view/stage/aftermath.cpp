#include "view/stage/aftermath.hpp"

#include "view/failure.hpp"

#include <cmath>
#include <iterator>

namespace sunder::app::view {
namespace {

constexpr std::uint32_t longest_haze = 100;  ///< In ticks. No seep falls for longer either.
constexpr std::uint32_t longest_cloud = 180;
constexpr std::size_t most_shown_events = 32;  ///< Of one step.
constexpr float least_dusty_landing = 500;     ///< In joules.

/// The scene's gravity stands in for the blood's own, within the range of that.
BloodOptions blood_options_of(const SceneOptions& scene) {
    BloodOptions options = scene.blood;
    options.gravity = std::min(-scene.gravity.y, 1000.0F);
    return options;
}

Particles haze_from(vec3 at, vec3 normal, std::uint32_t count, float radius, vec3 color, std::uint32_t tick) {
    Particles haze{spray_from({to_sunder(at), to_sunder(normal), 1}, tick), Particles::Kind::haze, 1, radius, color};
    haze.spray.count = count;
    return haze;
}

bool is_dusty(const Material& material) {
    const Interior interior = material.interior;
    return !material.bleeds && interior != Interior::glass && interior != Interior::flesh &&
           interior != Interior::metal;
}

/// Rubble knocks about all the time. An attack's events have a tag.
bool is_worth_showing(const SceneEvent& event) {
    return event.kind != SceneEventKind::struck || event.tag != 0 || event.energy >= least_dusty_landing;
}

const Actor& actor_of(std::span<const std::unique_ptr<Actor>> actors, SceneIsland island) {
    return *actors[static_cast<std::size_t>(island.body)];
}

}  // namespace

Aftermath::Aftermath(Scene& scene, const SceneOptions& options, const Physics& physics, bool with_ribbons)
    : scene_(scene),
      physics_(physics),
      options_(blood_options_of(options)),
      level_(options.level),
      with_ribbons_(with_ribbons),
      ribbons_(options_) {}

void Aftermath::raise_dust(vec3 at, vec3 normal, float radius, vec3 color) {
    extras_.push_back(haze_from(at, normal, 7, radius, glm::mix(color, vec3(0.8F), 0.35F), tick_));
}

void Aftermath::raise_fireball(vec3 at, float radius) {
    for (const vec3 way : {skyward, -skyward, vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        extras_.push_back(haze_from(at, way, 3, 0.6F * radius, {1, 0.45F, 0.06F}, tick_));
        extras_.back().kind = Particles::Kind::fire;
    }
}

void Aftermath::step(std::span<const std::unique_ptr<Actor>> actors, const bullet::ScenePhysics& rigid_bodies) {
    const SceneChanges& changes = scene_.changes();
    std::vector<SceneEvent> events;
    std::ranges::copy_if(changes.events, std::back_inserter(events), is_worth_showing);
    for (std::size_t i = 0; i < events.size(); i += events.size() / most_shown_events + 1) {
        raise_dust(events[i]);
    }
    seep();
    move_ribbons(actors, rigid_bodies);
    for (const SceneOutcome& change : changes.outcomes) {
        const Actor& actor = actor_of(actors, change.before.island);
        for (const Channel& channel : change.outcome.channels) {
            raise_haze(channel, change.before.rest_to_world);
        }
        if (with_ribbons_) start_ribbons(actor, change.outcome);
    }
    ribbons_.step();
    std::erase_if(extras_, [&](const Particles& extra) {
        return extra.spray.tick + (extra.kind == Particles::Kind::cloud ? longest_cloud : longest_haze) < tick_;
    });
    ++tick_;
}

std::vector<Particles> Aftermath::particles() const {
    std::vector<Particles> particles;
    for (const Spray& spray : scene_.blood().sprays()) {
        particles.push_back(drops_of(spray, options_.speed_scale, 1));
    }
    particles.insert(particles.end(), extras_.begin(), extras_.end());
    return particles;
}

/// From the scene's units to the stage.
Particles Aftermath::drops_of(Spray spray, float speed_scale, float size) const {
    spray.at = to_sunder(physics_.to_stage(spray.at));
    return {spray, Particles::Kind::drops, speed_scale / physics_.unit(), size, to_glm(options_.color)};
}

void Aftermath::start_ribbons(const Actor& actor, const Outcome& outcome) {
    for (const IslandId island : outcome.detached) {
        const Result<MassProperties> mass = actor.body().mass(island);
        if (!mass || std::ranges::find(outcome.wounds, island, &Wound::island) == outcome.wounds.end()) continue;
        const float heft = mass->mass / actor.fragment_mass();
        const float width = 0.016F * actor.diagonal() * std::clamp(std::cbrt(heft), 0.5F, 1.4F);
        const RibbonId ribbon = ribbons_.start(to_sunder(actor.center_of(island)), width);
        if (ribbon != RibbonId::none) trails_.push_back({{actor.id(), island}, ribbon});
    }
}

void Aftermath::move_ribbons(std::span<const std::unique_ptr<Actor>> actors, const bullet::ScenePhysics& rigid_bodies) {
    for (Trail& trail : trails_) {
        if (physics_.is_flying(rigid_bodies.rigid_body(trail.island))) {
            ribbons_.move(trail.ribbon, to_sunder(actor_of(actors, trail.island).center_of(trail.island.island)));
        } else {
            ribbons_.stop(std::exchange(trail.ribbon, RibbonId::none));
        }
    }
    std::erase_if(trails_, [](const Trail& trail) { return trail.ribbon == RibbonId::none; });
}

/// Mist comes out of each end of a hole in flesh, and dust out of anything else that crumbles.
void Aftermath::raise_haze(const Channel& channel, const Matrix& rest_to_world) {
    const float width = std::sqrt(channel.wall_area) / physics_.unit();
    for (const std::optional<Hit>& opening : {channel.entry, channel.exit}) {
        if (!opening || opening->fragment == FragmentId::none) continue;
        const vec3 at = physics_.to_stage(world_point(rest_to_world, opening->point));
        const vec3 normal = to_glm(world_direction(rest_to_world, opening->normal));
        if (opening->material.bleeds && options_.fluid) {
            extras_.push_back(haze_from(at, normal, 20, std::min(0.6F * width, 0.11F), to_glm(options_.color), tick_));
        } else if (is_dusty(opening->material)) {
            raise_dust(at, normal, std::min(width, 0.16F), to_glm(opening->material.interior_color));
        }
    }
}

void Aftermath::raise_dust(const SceneEvent& event) {
    if (!is_dusty(event.material)) return;
    const vec3 at = physics_.to_stage(event.at);
    const vec3 way = to_glm(event.direction);
    const float width = event.size / physics_.unit();
    const vec3 color = to_glm(event.material.interior_color);
    if (event.kind == SceneEventKind::creaked) {
        raise_dust(at, -skyward, 0.08F, color);
    } else if (event.kind != SceneEventKind::broke) {
        raise_dust(at, way, std::min(2 * width, 0.16F), color);
    } else if (physics_.is_life_size()) {
        raise_cloud(at, event.size, color);
    } else {
        raise_dust(at, way, std::clamp(width, 0.04F, 0.3F), color);
    }
}

/// For cracks that are `width` metres across in all. Those of a chip raise none.
void Aftermath::raise_cloud(vec3 at, float width, vec3 color) {
    const auto billows = static_cast<std::uint32_t>(std::min(0.8F * width * width + 1.6F, 12.0F));
    if (billows < 2) return;
    extras_.push_back(haze_from(at, unit_or(at * vec3(1, 0, 1), skyward), billows,
                                std::clamp(width, 1.3F, 2.2F) / physics_.unit(),
                                glm::mix(color, vec3(0.72F, 0.66F, 0.56F), 0.7F), tick_));
    extras_.back().kind = Particles::Kind::cloud;
}

/// Between its beats a wound drips. The drops are slow ones of the library's, and leave their stains like any other.
void Aftermath::seep() {
    constexpr std::uint32_t least_ticks_between = 6;
    BloodOptions slow = options_;
    slow.speed_scale = 0.015F * physics_.pace();
    std::vector<OpenWound> wounds;
    scene_.blood().wounds(wounds);
    const auto between = static_cast<std::uint32_t>(std::max<std::size_t>(least_ticks_between, wounds.size() * 2));
    for (std::size_t i = 0; i < wounds.size() && options_.fluid; ++i) {
        if ((tick_ + i) % between != 0 || wounds[i].flow < 0.3F) continue;
        Spray drip = spray_from(wounds[i].wound, tick_, tick_, slow);
        drip.count = 1;
        land_drops(drip, level_, landings_, slow);
        for (const Stain& stain : landings_) {
            scene_.blood().add(stain);
        }
        extras_.push_back(drops_of(drip, slow.speed_scale, 1.8F));
    }
}

}  // namespace sunder::app::view
