#include "checks/structures.hpp"

#include "checks/dice.hpp"
#include "checks/drawing.hpp"
#include "checks/harm.hpp"
#include "math/vec.hpp"

namespace sunder::test {

namespace {

Shape random_module_shape(Dice& dice) {
    const float size = dice.one_in(3) ? 0.3F : 1;
    switch (dice.below(5)) {
        case 0:
            return random_clean_shape(dice.seed()).scaled({size, size, size});
        case 1:
            return random_broken_shape(dice.seed()).scaled({size, size, size});
        case 2:
            return square();
        default:
            return box({}, {0.5F, 0.5F * size, 0.5F});
    }
}

Matrix random_placement(Dice& dice, Vec3 at) {
    if (!dice.one_in(3))
        return placement(at, dice.one_in(2) ? 90 * static_cast<float>(dice.below(4)) : 360 * dice.share());
    const Vec3 x = detail::hash_direction(dice.seed());
    const Vec3 y = detail::perpendicular(x);
    const Vec3 z = detail::cross(x, y);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
}

void require_no_fault(const std::string& fault) {
    if (!fault.empty()) fail_with({.message = fault});
}

double stated_volume(const Body& body) {
    double volume = 0;
    for (const FragmentId id : fragments_of(body)) {
        volume += body.fragment(id)->volume;
    }
    return volume;
}

/// A loaded save has none of what the body remembers, so it solves everything afresh.
void settle_beside_a_save(Body& body, Outcome& outcome) {
    std::vector<std::byte> save;
    must(body.save(save));
    Body loaded = must(Body::load(save));
    settled(loaded);
    outcome = settled(body);
    if (snapshot_of(loaded) != snapshot_of(body)) require_no_fault("a loaded save settles otherwise");
    Body restored = must(Body::restore(body.asset(), snapshot_of(body)));
    settled(restored);
    if (restored.digest() != body.digest()) require_no_fault("more gives way in a settled body");
}

}  // namespace

Asset bake_block(Vec3 size, BakeOptions options, std::uint32_t pieces) {
    options.pieces = pieces;
    options.roughness = options.relief = options.soften = options.ejecta_soften = 0;
    return bake_shape(box({0, size.y / 2, 0}, {size.x / 2, size.y / 2, size.z / 2}), options);
}

Asset assemble_table(const AssemblyOptions& options, const Services& services) {
    const Asset column = bake_block({0.4F, 2, 0.4F}, stone(), 6);
    std::vector<Module> modules;
    for (const float x : {1.75F, -1.75F}) {
        for (const float z : {1.75F, -1.75F}) {
            modules.push_back({column, placement({x, 0, z})});
        }
    }
    modules.push_back({bake_block({4, 0.4F, 4}, brick(), 40), placement({0, 2, 0})});
    return must(assemble(modules, options, services));
}

Asset random_assembly(std::uint32_t seed) {
    Dice dice(seed);
    std::vector<Asset> assets;
    for (int i = 0; i < 3; ++i) {
        BakeOptions options = all_presets[dice.below(all_presets.size())]();
        options.pieces = 1 + dice.below(8);
        options.roughness = options.relief = options.soften = options.ejecta_soften = 0;
        assets.push_back(bake_shape(random_module_shape(dice), options));
    }

    // Steps of half a metre leave boxes flush with each other.
    const Vec3 start = dice.one_in(3) ? Vec3{80, 0, -30} : Vec3{};
    Vec3 at = start;
    std::vector<Module> modules;
    for (std::uint32_t count = 2 + dice.below(4); count > 0; --count) {
        modules.push_back({assets[dice.below(assets.size())], random_placement(dice, at)});
        (dice.one_in(2) ? at.y : at.x) += 0.5F * static_cast<float>(1 + dice.below(2));
    }
    return must(assemble(modules, {.anchors = {{{start.x - 9, -9, start.z - 9}, {start.x + 9, 0, start.z + 9}}}}));
}

void play_with_assembly(std::uint32_t seed, std::uint32_t step_count) {
    const Asset asset = random_assembly(seed);
    require_no_fault(find_fault(asset));
    Body body(asset);
    Body peer(asset);
    Mirror mirror(body);
    Drawing drawing(body);
    const double volume = stated_volume(body);
    double ejected = 0;
    if (!settled(body).broken.empty()) require_no_fault("it does not stand as it was made");

    Dice dice(~seed);
    Outcome outcome;
    Outcome echo;
    for (std::uint32_t step = 0; step < step_count && body.fragment_count() > 0; ++step) {
        if (dice.one_in(4)) {
            settle_beside_a_save(body, outcome);
        } else {
            must(dice.one_in(4) ? harm_at_random(body, dice.seed(), outcome)
                                : act_at_random(body, dice.seed(), outcome, {.releases = false}));
        }
        mirror.follow(outcome);
        drawing.follow(body, outcome);
        require_no_fault(drawing.find_fault(body));
        for (const PlugSummary& plug : outcome.ejecta.summaries()) {
            ejected += plug.volume;
        }
        must(peer.apply(outcome.edit.bytes, echo));
    }
    require_no_fault(find_fault(body));
    require_no_fault(find_island_fault(body));
    if (mirror != Mirror(body)) require_no_fault("its outcomes do not add up to it");
    if (snapshot_of(peer) != snapshot_of(body)) require_no_fault("a peer differs");
    if (std::abs(stated_volume(body) + ejected - volume) > 1e-4 * volume) require_no_fault("volume is lost or gained");
}

Outcome settled(Body& body, const SettleOptions& options) {
    Outcome outcome;
    must(body.settle(outcome, options));
    if (!outcome.is_settled) fail_with({.message = "the body did not settle"});
    return outcome;
}

double anchored_mass(const Body& body) {
    double mass = 0;
    for (const Island& island : islands_of(body)) {
        if (island.anchored) mass += must(body.mass(island.id)).mass;
    }
    return mass;
}

}  // namespace sunder::test
