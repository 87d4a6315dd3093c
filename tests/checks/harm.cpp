#include "checks/harm.hpp"

#include "checks/dice.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <variant>

namespace sunder::test {

using namespace detail;

std::pair<IslandId, Harm> random_harm(const Body& body, std::uint32_t seed) {
    Dice dice(seed);
    const std::vector<FragmentId> ids = fragments_of(body);
    const LiveFragment target = must(body.fragment(ids[dice.below(ids.size())]));
    const float size = length(body.asset().report().bounds_max - body.asset().report().bounds_min);
    Hull cell;
    must(body.cell(target.id, cell));
    const Vec3 at = dice.one_in(2) ? cell.origin + cell.points[dice.below(cell.points.size())] : target.cell_center;
    const Vec3 direction = dice.direction();
    const auto strength = static_cast<float>(1U << dice.below(10)) / 64;
    const auto limited = [](float energy) { return std::min(energy, 1e15F); };

    const Material& material = target.material;
    if (dice.one_in(2)) {
        const float radius = size * (0.0005F + 0.004F * dice.share());
        const float energy = limited(material.hardness * radius * radius * size * strength);
        const Vec3 from = dice.one_in(8) ? at : at - direction * size;
        return {target.island, Bullet{from, at + direction * size, radius, energy}};
    }
    const float radius = size * (0.03F + 0.2F * dice.share());
    const float energy =
        limited(100 * std::sqrt(material.tension * material.fracture_energy) * radius * radius * radius * strength);
    if (dice.one_in(3)) return {target.island, Collision{at, direction, energy}};
    return {target.island, Explosion{at, radius, energy}};
}

Status harm_at_random(Body& body, std::uint32_t seed, Outcome& outcome) {
    if (body.fragment_count() == 0) return body.damage({}, outcome);
    const auto [island, harm] = random_harm(body, seed);
    if (Status status = body.harm(island, harm, outcome); !status) return status;
    const float energy = std::visit([](const auto& given) { return given.energy; }, harm);
    const bool is_within = outcome.energy_spent >= 0 && outcome.energy_spent <= energy && outcome.energy_left >= 0;
    if (!is_within || !(kinetic_energy(body, outcome) <= 1.0001 * outcome.energy_spent)) {
        throw std::runtime_error("harm spent more energy than it had");
    }
    return {};
}

double kinetic_energy(const Body& body, const Outcome& outcome) {
    double energy = 0;
    for (const Thrown& thrown : outcome.thrown) {
        energy += must(body.mass(thrown.island)).mass * length_squared(widen(thrown.velocity)) / 2;
    }
    return energy;
}

double freed_mass(const Body& body, const Outcome& outcome) {
    double mass = 0;
    for (const IslandId island : outcome.detached) {
        mass += must(body.mass(island)).mass;
    }
    return mass;
}

}  // namespace sunder::test
