// The humanoid under fire: bullet_holes and pooling.
#include "common/terminal.hpp"
#include "view/demos/counts.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

const Binding fire_bore{" \n", "Space", "fire", [](Viewer& viewer, char /*key*/) { viewer.attack(Weapon::bore); }};

void choose_calibre(Viewer& viewer, char key) {
    float& calibre = viewer.knobs.weapon_options.calibre;
    calibre = std::clamp(calibre + (key == ']' ? 0.005F : -0.005F), 0.01F, 0.12F);
}

void choose_jaggedness(Viewer& viewer, char /*key*/) {
    viewer.knobs.weapon_options.jaggedness =
        next_of(std::array{0.0F, 0.35F, 0.7F, 1.0F}, viewer.knobs.weapon_options.jaggedness);
}

void choose_flare(Viewer& viewer, char /*key*/) {
    viewer.knobs.weapon_options.flare = next_of(std::array{0.0F, 0.25F, 0.6F}, viewer.knobs.weapon_options.flare);
}

void toggle_shotgun(Viewer& viewer, char /*key*/) {
    std::uint32_t& pellets = viewer.knobs.weapon_options.pellets;
    pellets = pellets == 1 ? 12 : 1;
    viewer.say(pellets == 1 ? "a rifle" : "a shotgun, whose 12 pellets are one call");
}

/// In the order of `Split`.
constexpr std::array<std::string_view, 3> split_labels{"automatic", "always", "never"};

void choose_split(Viewer& viewer, char /*key*/) {
    Split& split = viewer.knobs.weapon_options.split;
    split = next_of(std::array{Split::automatic, Split::always, Split::never}, split);
}

std::string count_plugs_and_pools(const Viewer& viewer) {
    const std::span<const Pool> pools = viewer.stage().scene().blood().pools().all();
    float widest = 0;
    for (const Pool& pool : pools) {
        widest = std::max(widest, 2 * pool.radius);
    }
    return fmt::format("{}   {}   widest {:.2f} m", counted(viewer.stage().plugs().in_all(), "plug"),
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
            [](const Viewer& viewer) {
                const WeaponOptions& options = viewer.knobs.weapon_options;
                return fmt::format("radius {:.3f}   jaggedness {}   flare {}   split {}   {}", options.calibre,
                                   options.jaggedness, options.flare,
                                   split_labels.at(static_cast<std::size_t>(options.split)), count_fragments(viewer));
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
