#include "view/stage/aftermath.hpp"

#include "view/failure.hpp"

#include <btBulletDynamicsCommon.h>

#include <cmath>

namespace sunder::app::view {
namespace {

const Level stage_floor{.floor = SurfacePoint{}};

constexpr std::uint32_t longest_haze = 100;  ///< In ticks. No seep falls for longer either.
constexpr std::uint32_t longest_cloud = 180;

Particles haze_from(vec3 at, vec3 normal, std::uint32_t count, float radius, vec3 color, std::uint32_t tick) {
    Particles haze{spray_from({to_sunder(at), to_sunder(normal), 1}, tick), Particles::Kind::haze, 1, radius, color};
    haze.spray.count = count;
    return haze;
}

bool is_dusty(const Actor& actor, const Material& material) {
    const Finish finish = actor.look()->interior_of(material).finish;
    return finish != Finish::plain && finish != Finish::flesh && finish != Finish::metal;
}

/// A piece that rests on its own stump touches nothing, but falls asleep.
bool is_flying(const Actor& actor, IslandId island) {
    const btRigidBody* body = actor.rigid().rigid_body(island);
    return body != nullptr && body->isActive() && !actor.rigid().touches_anything(island);
}

}  // namespace

Aftermath::Aftermath(const BloodOptions& options, bool with_ribbons, bool with_clouds)
    : options_(options),
      with_ribbons_(with_ribbons),
      with_clouds_(with_clouds),
      blood_(stage_floor, options),
      ribbons_(options) {}

void Aftermath::follow(std::size_t number, const Actor& actor, const Outcome& outcome, std::uint32_t tick) {
    blood_.follow(number, outcome);
    for (const Island& island : outcome.islands.created) {
        blood_.pose(number, island.id, actor.pose_of(island.id));
    }
    for (const Channel& channel : outcome.channels) {
        raise_haze(actor, channel, tick);
    }
    if (with_clouds_) {
        raise_cloud(actor, outcome.broken, tick);
    } else {
        raise_haze(actor, outcome.broken, tick);
    }
    sift_dust(actor, outcome.strained, tick);
    if (with_ribbons_) start_ribbons(number, actor, outcome);
}

void Aftermath::raise_dust(vec3 at, vec3 normal, float radius, vec3 color, std::uint32_t tick) {
    extras_.push_back(haze_from(at, normal, 7, radius, glm::mix(color, vec3(0.8F), 0.35F), tick));
}

void Aftermath::raise_fireball(vec3 at, float radius, std::uint32_t tick) {
    for (const vec3 way : {skyward, -skyward, vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        extras_.push_back(haze_from(at, way, 3, 0.6F * radius, {1, 0.45F, 0.06F}, tick));
        extras_.back().kind = Particles::Kind::fire;
    }
}

void Aftermath::step(std::span<const std::unique_ptr<Actor>> actors, std::uint32_t tick) {
    for (std::size_t number = 0; number < actors.size(); ++number) {
        for (const Island& island : actors[number]->islands()) {
            blood_.place(number, island.id, to_sunder(actors[number]->transform_of(island.id)));
        }
        for (const IslandId island : actors[number]->player().standing()) {
            blood_.pose(number, island, actors[number]->pose_of(island));
        }
    }
    blood_.step(tick);
    seep(tick);
    move_ribbons(actors);
    ribbons_.step();
    std::erase_if(extras_, [&](const Particles& extra) {
        return extra.spray.tick + (extra.kind == Particles::Kind::cloud ? longest_cloud : longest_haze) < tick;
    });
}

std::vector<Particles> Aftermath::particles() const {
    std::vector<Particles> particles;
    for (const Spray& spray : blood_.sprays()) {
        particles.push_back({spray, Particles::Kind::drops, options_.speed_scale, 1, to_glm(options_.color)});
    }
    particles.insert(particles.end(), extras_.begin(), extras_.end());
    return particles;
}

void Aftermath::start_ribbons(std::size_t number, const Actor& actor, const Outcome& outcome) {
    for (const IslandId island : outcome.detached) {
        const auto is_on_it = [&](const Wound& wound) { return wound.island == island; };
        if (std::none_of(outcome.wounds.begin(), outcome.wounds.end(), is_on_it)) continue;
        const float heft = must(actor.body().mass(island)).mass / actor.fragment_mass();
        const float width = 0.016F * actor.diagonal() * std::clamp(std::cbrt(heft), 0.5F, 1.4F);
        const RibbonId ribbon = ribbons_.start(to_sunder(actor.center_of(island)), width);
        if (ribbon != RibbonId::none) trails_.push_back({number, island, ribbon});
    }
}

void Aftermath::move_ribbons(std::span<const std::unique_ptr<Actor>> actors) {
    for (Trail& trail : trails_) {
        const Actor& actor = *actors[trail.actor];
        if (is_flying(actor, trail.island)) {
            ribbons_.move(trail.ribbon, to_sunder(actor.center_of(trail.island)));
        } else {
            ribbons_.stop(std::exchange(trail.ribbon, RibbonId::none));
        }
    }
    std::erase_if(trails_, [](const Trail& trail) { return trail.ribbon == RibbonId::none; });
}

/// Mist comes out of each end of a channel in flesh, and dust out of anything else that crumbles.
void Aftermath::raise_haze(const Actor& actor, const Channel& channel, std::uint32_t tick) {
    const float width = std::sqrt(channel.wall_area) / actor.look()->unit;
    for (const std::optional<Hit>& opening : {channel.entry, channel.exit}) {
        if (!opening || opening->fragment == FragmentId::none) continue;
        const LiveFragment fragment = must(actor.body().fragment(opening->fragment));
        const mat4 transform = actor.transform_of(fragment.island);
        const vec3 at = point_through(transform, to_glm(opening->point));
        const vec3 normal = direction_through(transform, to_glm(opening->normal));
        if (fragment.material.bleeds && options_.fluid) {
            extras_.push_back(haze_from(at, normal, 20, std::min(0.6F * width, 0.11F), to_glm(options_.color), tick));
        } else if (is_dusty(actor, fragment.material)) {
            raise_dust(at, normal, std::min(width, 0.16F), to_glm(fragment.material.interior_color), tick);
        }
    }
}

void Aftermath::raise_haze(const Actor& actor, std::span<const LiveBond> broken, std::uint32_t tick) {
    // A bond is where it was baked, and not where a pose has taken it.
    if (actor.animator() != nullptr) return;

    constexpr std::size_t most_puffs = 14;
    for (std::size_t i = 0; i < broken.size(); i += broken.size() / most_puffs + 1) {
        const LiveBond& bond = broken[i];
        const LiveFragment fragment = must(actor.body().fragment(bond.a));
        if (!is_dusty(actor, fragment.material)) continue;
        const mat4 transform = actor.transform_of(fragment.island);
        const vec3 across = glm::cross(direction_through(transform, to_glm(bond.normal)), skyward);
        const float radius = std::clamp(1.4F * std::sqrt(bond.area) / actor.look()->unit, 0.04F, 0.3F);
        raise_dust(point_through(transform, to_glm(bond.centroid)), unit_or(across, skyward), radius,
                   to_glm(fragment.material.interior_color), tick);
    }
}

/// One billow for each few square metres of new crack.
void Aftermath::raise_cloud(const Actor& actor, std::span<const LiveBond> broken, std::uint32_t tick) {
    constexpr std::size_t most_billows = 24;
    float area = 0;
    for (const LiveBond& bond : broken) {
        area += bond.area;
    }
    const std::size_t count = std::min(static_cast<std::size_t>(area / 2.5F + 0.8F), most_billows);
    const float radius = std::clamp(std::sqrt(area), 1.3F, 2.2F) / actor.look()->unit;
    for (std::size_t i = 0; i < count; ++i) {
        const LiveBond& bond = broken[(2 * i + 1) * broken.size() / (2 * count)];
        const LiveFragment fragment = must(actor.body().fragment(bond.a));
        if (!is_dusty(actor, fragment.material)) continue;
        const vec3 at = point_through(actor.transform_of(fragment.island), to_glm(bond.centroid));
        const vec3 color = glm::mix(to_glm(fragment.material.interior_color), vec3(0.72F, 0.66F, 0.56F), 0.7F);
        extras_.push_back(haze_from(at, unit_or(at * vec3(1, 0, 1), skyward), 2, radius, color, tick));
        extras_.back().kind = Particles::Kind::cloud;
    }
}

/// From the bonds that are near their limit.
void Aftermath::sift_dust(const Actor& actor, std::span<const BondStress> strained, std::uint32_t tick) {
    constexpr std::size_t most_trickles = 6;
    for (std::size_t i = 0; i < strained.size(); i += strained.size() / most_trickles + 1) {
        const LiveFragment fragment = must(actor.body().fragment(strained[i].a));
        if (!is_dusty(actor, fragment.material)) continue;
        raise_dust(point_through(actor.transform_of(fragment.island), to_glm(strained[i].at)), -skyward, 0.08F,
                   to_glm(fragment.material.interior_color), tick);
    }
}

/// Between its beats a wound drips. The drops are slow ones of the library's, and leave their stains like any other.
void Aftermath::seep(std::uint32_t tick) {
    constexpr std::uint32_t least_ticks_between = 6;
    BloodOptions slow = options_;
    slow.speed_scale = 0.015F;
    std::vector<OpenWound> wounds;
    blood_.wounds(wounds);
    const auto between = static_cast<std::uint32_t>(std::max<std::size_t>(least_ticks_between, wounds.size() * 2));
    for (std::size_t i = 0; i < wounds.size() && options_.fluid; ++i) {
        if ((tick + i) % between != 0 || wounds[i].flow < 0.3F) continue;
        Spray drip = spray_from(wounds[i].wound, tick, tick, slow);
        drip.count = 1;
        land_drops(drip, stage_floor, landings_, slow);
        for (const Stain& stain : landings_) {
            blood_.add(stain);
        }
        extras_.push_back({drip, Particles::Kind::drops, slow.speed_scale, 1.8F, to_glm(options_.color)});
    }
}

}  // namespace sunder::app::view
