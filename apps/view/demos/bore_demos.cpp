// The humanoid under fire: bullet_holes and pooling.
#include "common/terminal.hpp"
#include "view/demos/counts.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

const Binding fire_bore{" \n", "Space", "fire", [](Scene& scene, char /*key*/) { scene.attack(Weapon::bore); }};

void choose_calibre(Scene& scene, char key) {
    float& calibre = scene.knobs.weapon_options.calibre;
    calibre = std::clamp(calibre + (key == ']' ? 0.005F : -0.005F), 0.01F, 0.12F);
}

void choose_jaggedness(Scene& scene, char /*key*/) {
    scene.knobs.weapon_options.jaggedness =
        next_of(std::array{0.0F, 0.35F, 0.7F, 1.0F}, scene.knobs.weapon_options.jaggedness);
}

void choose_flare(Scene& scene, char /*key*/) {
    scene.knobs.weapon_options.flare = next_of(std::array{0.0F, 0.25F, 0.6F}, scene.knobs.weapon_options.flare);
}

void toggle_shotgun(Scene& scene, char /*key*/) {
    std::uint32_t& pellets = scene.knobs.weapon_options.pellets;
    pellets = pellets == 1 ? 12 : 1;
    scene.say(pellets == 1 ? "a rifle" : "a shotgun, whose 12 pellets are one call");
}

/// In the order of `Split`.
constexpr std::array<std::string_view, 3> split_labels{"automatic", "always", "never"};

void choose_split(Scene& scene, char /*key*/) {
    Split& split = scene.knobs.weapon_options.split;
    split = next_of(std::array{Split::automatic, Split::always, Split::never}, split);
}

std::string count_plugs_and_pools(const Scene& scene) {
    const std::span<const Pool> pools = scene.stage().aftermath().blood().pools().all();
    float widest = 0;
    for (const Pool& pool : pools) {
        widest = std::max(widest, 2 * pool.radius);
    }
    return fmt::format("{}   {}   widest {:.2f} m", counted(scene.stage().plugs().in_all(), "plug"),
                       counted(pools.size(), "pool"), widest);
}

}  // namespace

Demo bullet_holes_demo() {
    return {
        .name = "bullet_holes",
        .summary = "Channels that you can see through; plugs fly, stop dead and become stains",
        .bindings = {fire_bore,
                     {"[]", "[ ]", "calibre", choose_calibre},
                     {"j", "J", "jaggedness", choose_jaggedness},
                     {"f", "F", "flare", choose_flare},
                     {"h", "H", "split", choose_split},
                     {"g", "G", "shotgun", toggle_shotgun}},
        .set_stage = stand_subject,
        .describe =
            [](const Scene& scene) {
                const WeaponOptions& options = scene.knobs.weapon_options;
                return fmt::format("radius {:.3f}   jaggedness {}   flare {}   split {}   {}", options.calibre,
                                   options.jaggedness, options.flare,
                                   split_labels.at(static_cast<std::size_t>(options.split)), count_fragments(scene));
            },
    };
}

Demo pooling_demo() {
    return {
        .name = "pooling",
        .summary = "Three shots become one growing slick",
        .bindings = {fire_bore},
        .set_stage = stand_subject,
        .describe = count_plugs_and_pools,
        .choose_options = [](StageOptions& options) { options.plug_speed = 0.9F; },
    };
}

}  // namespace sunder::app::view
