// The mannequin walks in a ring, whatever it loses.
#include "view/demos/counts.hpp"

namespace sunder::app::view {
namespace {

constexpr float ring_radius = 1.25F;
constexpr float walking_speed = 1.35F;  ///< That of its feet in the walk cycle, so that they do not slide.

/// It starts at the ring's left, coming toward the camera.
Stance stance_after(std::uint32_t ticks) {
    const float angle = walking_speed / ring_radius * tick_seconds * static_cast<float>(ticks);
    return {ring_radius * vec3(-std::cos(angle), 0, std::sin(angle)), glm::degrees(angle), Footing::held, true};
}

void set_off(Viewer& viewer, Stage& stage) {
    stage.add(viewer.subject(), viewer.show.script, stance_after(0));
}

void walk_on(Viewer& viewer) {
    viewer.stage().actors().front()->walk_to(stance_after(viewer.stage().tick() + 1));
}

}  // namespace

Demo character_demo() {
    return {
        .name = "character",
        .summary = "It is sliced, shot and bled in mid-stride, and walks on",
        .bindings = {{"123456", "1-6", "shot, slash, blade, pull, blast, bore", use_weapon},
                     {"7", "7", "slice", use_weapon},
                     {" \n", "Click", "again", use_weapon}},
        .set_stage = set_off,
        .describe = count_blood,
        .choose_options = [](StageOptions& options) { options.ribbons = true; },
        .on_tick = walk_on,
    };
}

}  // namespace sunder::app::view
