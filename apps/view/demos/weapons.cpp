#include "view/demos/weapons.hpp"

#include "view/stage/scatter.hpp"

#include <glm/matrix.hpp>

namespace sunder::app::view {
namespace {

/// Thinner bores, spread evenly around a bullet's path. `across` is a unit vector that is square to it.
std::vector<Bore> pellets_around(const Bore& bullet, vec3 across, std::uint32_t count) {
    const vec3 up = glm::cross(glm::normalize(to_glm(bullet.to) - to_glm(bullet.from)), across);
    std::vector<Bore> pellets(count, bullet);
    for (std::uint32_t i = 0; i < count; ++i) {
        const vec2 place = spiral_point(static_cast<int>(i), static_cast<int>(count)) * (3 * bullet.radius);
        const vec3 shift = across * place.x + up * place.y;
        pellets[i].from = to_sunder(to_glm(bullet.from) + shift);
        pellets[i].to = to_sunder(to_glm(bullet.to) + shift);
        pellets[i].radius /= 3;
        pellets[i].shatter = 1;
    }
    return pellets;
}

script::Action action_of(Weapon weapon, const Attack& attack, const WeaponOptions& options) {
    const mat4 to_rest = glm::inverse(attack.rest_to_stage);
    const float metre = glm::length(vec3(to_rest[0]));
    const float size = attack.size * metre;
    const float reach = size * options.reach;
    const vec3 at = point_through(to_rest, attack.at);
    const vec3 heading = direction_through(to_rest, attack.heading);
    const vec3 swing = direction_through(to_rest, attack.swing);
    // Bonds lie under the skin, so a blow is centred a little way in.
    const vec3 within = at + heading * (0.04F * size);

    switch (weapon) {
        case Weapon::projectile:
            return Projectile{to_sunder(within), 0.045F * reach, 0.3F * reach};
        case Weapon::slash:
            return Slash{to_sunder(within - swing * (0.25F * reach)), to_sunder(within + swing * (0.25F * reach)),
                         0.05F * reach, 0.17F * reach};
        case Weapon::blade:
            return Blade{to_sunder(at - (swing + heading * 0.2F) * reach),
                         to_sunder(at + (swing - heading * 0.2F) * reach), to_sunder(at + heading * reach)};
        case Weapon::pull:
            return Pull{to_sunder(within), to_sunder(swing), 0.16F * reach, 0.4F * reach};
        case Weapon::blast:
            return Blast{to_sunder(within), 0.085F * reach, 0.55F * reach};
        case Weapon::bore: {
            const float radius = options.calibre * metre;
            const Bore bullet{.from = to_sunder(at - heading * (0.02F * size + 3 * radius)),
                              .to = to_sunder(at + heading * size),
                              .radius = radius,
                              .jaggedness = options.jaggedness,
                              .flare = options.flare,
                              .split = options.split};
            if (options.pellets > 1) return pellets_around(bullet, swing, options.pellets);
            return bullet;
        }
        case Weapon::slice:
            return Slice{to_sunder(at), to_sunder(glm::cross(heading, swing))};
        case Weapon::burst:
            return Burst{to_sunder(at), 0.2F * reach, 32};
        default:
            return Impact{.at = to_sunder(at), .pieces = options.impact_pieces};
    }
}

}  // namespace

script::Event event_of(Weapon weapon, const Attack& attack, const WeaponOptions& options) {
    return {.kind = weapon_names.at(static_cast<std::size_t>(weapon)), .action = action_of(weapon, attack, options)};
}

}  // namespace sunder::app::view
