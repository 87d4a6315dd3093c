// The humanoid under blows: explode, sever, carnage and ribbons.
#include "common/terminal.hpp"
#include "view/demos/counts.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

const Binding five_blows{"12345", "1-5", "shot, slash, blade, pull, blast", use_weapon};
const Binding repeat_blow{"\n", "Click", "the last one again", use_weapon};

void break_everything(Viewer& viewer) {
    const BakeReport& report = viewer.subject().asset.report();
    const vec3 low = to_glm(report.bounds_min);
    const vec3 high = to_glm(report.bounds_max);
    const float reach = glm::distance(low, high);
    const script::Event blast{.kind = "blast", .action = Blast{to_sunder(glm::mix(low, high, 0.5F)), reach, reach}};
    viewer.report(viewer.stage().play(0, std::nullopt, blast, {}));
}

void break_or_renew(Viewer& viewer, char /*key*/) {
    if (viewer.attacks() == 0) return break_everything(viewer);

    // The new subject stands for a moment, so that it is seen whole.
    constexpr std::uint32_t ticks_whole = 24;
    viewer.rebake("seed", viewer.subject().options.seed + 1U);
    viewer.fuse = ticks_whole;
}

void burn_fuse(Viewer& viewer) {
    if (!viewer.fuse || --*viewer.fuse > 0) return;
    viewer.fuse.reset();
    if (viewer.attacks() == 0) break_everything(viewer);
}

void choose_frontier(Viewer& viewer, char /*key*/) {
    std::uint32_t& frontier = viewer.show.script.body.frontier;
    frontier = next_of(std::array{6U, 12U, 20U, 34U}, frontier);
    viewer.set_stage();
    viewer.say(counted(frontier, "piece"));
}

void choose_soften(Viewer& viewer, char /*key*/) {
    viewer.rebake("soften", next_of(std::array{0.0F, 0.25F, 0.5F, 0.75F}, viewer.subject().options.soften));
    viewer.say(fmt::format("soften {}", viewer.subject().options.soften));
}

}  // namespace

Demo explode_demo() {
    return {
        .name = "explode",
        .summary = "An intact subject is swapped for its fragments: chips fly, chunks flop",
        .bindings = {{" \n", "Space", "break, then again with a new seed", break_or_renew},
                     {"t", "T", "tint by audit",
                      [](Viewer& viewer, char /*key*/) { viewer.knobs.toggle(Tint::audit); }}},
        .set_stage = stand_subject,
        .describe =
            [](const Viewer& viewer) {
                return fmt::format("seed 0x{:X}   {}", viewer.subject().options.seed, count_fragments(viewer));
            },
        .on_tick = burn_fuse,
    };
}

Demo sever_demo() {
    return {
        .name = "sever",
        .summary = "It stays standing, and comes apart where it is hit",
        .bindings = {five_blows,
                     repeat_blow,
                     {"g", "G", "pieces", choose_frontier},
                     {"t", "T", "soften", choose_soften}},
        .set_stage = stand_subject,
        .describe =
            [](const Viewer& viewer) {
                return fmt::format("soften {}   {}", viewer.subject().options.soften, count_fragments(viewer));
            },
    };
}

Demo carnage_demo() {
    return {
        .name = "carnage",
        .summary = "Blows and bores spray, pulse and clot, with hit-stop and shake",
        .bindings = {five_blows, {"6", "6", "bore", use_weapon}, repeat_blow},
        .set_stage = stand_subject,
        .describe = count_blood,
        .choose_options = [](StageOptions& options) { options.feel = true; },
    };
}

Demo ribbons_demo() {
    return {
        .name = "ribbons",
        .summary = "Each flying piece trails its own strand",
        .bindings = {five_blows, repeat_blow},
        .set_stage = stand_subject,
        .describe =
            [](const Viewer& viewer) {
                const Aftermath& aftermath = viewer.stage().aftermath();
                return fmt::format("{} of {} ribbons running   {}", aftermath.ribbons().running(),
                                   aftermath.options().max_ribbons, count_fragments(viewer));
            },
        .choose_options = [](StageOptions& options) { options.ribbons = true; },
    };
}

}  // namespace sunder::app::view
