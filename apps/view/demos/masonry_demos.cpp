// Things that do not bleed: fracture_modes and demolition.
#include "view/demos/counts.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

/// 2, 4, 7, 11, 16 and so on.
std::uint32_t pieces_for_blow(std::uint32_t earlier_blows) {
    const std::uint32_t count = std::min(earlier_blows, 30U) + 1;
    return 1 + count * (count + 1) / 2;
}

void strike_harder(Viewer& viewer, char /*key*/) {
    viewer.knobs.weapon_options.impact_pieces = pieces_for_blow(viewer.attacks());
    viewer.attack(Weapon::impact);
    // What was struck topples, however heavy it is, and so shows where it has parted.
    if (const std::optional<StageHit> hit = viewer.aimed_at()) viewer.stage().shove(*hit, viewer.heading() * 0.6F);
}

enum Victim : std::uint8_t { wall_victim, pane_victim, vase_victim };

void set_out_targets(Viewer& viewer, Stage& stage) {
    stage.add(viewer.subject(), viewer.show.script, {.at = {0, 0, -0.6F}});
    stage.add(bake_builtin("pane", 1, 1.15F), {}, {{-2.2F, 0, 0.5F}, 22, Footing::anchored});
    stage.add(bake_builtin("vase", 48, 2.6F), {}, {{2.1F, 0, 0.7F}, -25});
}

/// Glass bursts and clay is blasted. The wall takes each by turns.
void demolish(Viewer& viewer, char /*key*/) {
    const std::optional<StageHit> hit = viewer.aimed_at();
    if (!hit) return viewer.say("missed");
    if (hit->actor == pane_victim) return viewer.attack(Weapon::burst, *hit, {.reach = 1.5F});
    if (hit->actor == vase_victim) return viewer.attack(Weapon::blast, *hit, {.reach = 2});

    const bool bursts = viewer.knobs.weapon != Weapon::burst;
    viewer.knobs.weapon = bursts ? Weapon::burst : Weapon::blast;
    viewer.attack(viewer.knobs.weapon, *hit, {.reach = bursts ? 0.7F : 0.55F});
}

}  // namespace

Demo fracture_modes_demo() {
    return {
        .name = "fracture_modes",
        .summary = "A wall with a weak seam parts along it, wherever it is hit",
        .bindings = {{" \n", "Click", "a harder blow each time", strike_harder}},
        .set_stage = stand_subject,
        .describe =
            [](const Viewer& viewer) {
                return fmt::format("next blow: enough for {} pieces   {}", pieces_for_blow(viewer.attacks()),
                                   count_fragments(viewer));
            },
    };
}

Demo demolition_demo() {
    return {
        .name = "demolition",
        .summary = "Stone, glass and clay under bursts and blasts",
        .bindings = {{" \n", "Click", "burst or blast", demolish}},
        .set_stage = set_out_targets,
        .describe = count_fragments,
    };
}

}  // namespace sunder::app::view
