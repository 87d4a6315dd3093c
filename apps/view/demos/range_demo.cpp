// The range: each gun and the grenade, on a target of each material.
#include "script/range.hpp"
#include "view/demos/counts.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

// At a target the camera is low, so that the dark backdrop shows through holes.
constexpr Camera close_up{.pitch = -7, .distance = 0.5F};
constexpr Camera whole_target{.yaw = 16, .pitch = 3, .distance = 1.45F};
constexpr Camera whole_row{.yaw = 0, .pitch = 14, .distance = 7.4F};

vec3 target_on_stage(const Scene& scene, std::size_t target) {
    const mat4& transform = scene.stage().actors().front()->first_transform();
    return point_through(transform, to_glm(script::range_target_center(target)));
}

/// 0 shows them all.
void go_to_target(Scene& scene, char key) {
    const std::size_t target = key == '0' ? script::range_targets.size() / 2 : static_cast<std::size_t>(key - '1');
    scene.aim = target_on_stage(scene, target);
    scene.camera = key == '0' ? whole_row : whole_target;
    scene.camera.target = scene.aim - skyward * 0.03F;  // Text covers the foot of the picture.
}

void toggle_close_up(Scene& scene, char /*key*/) {
    scene.camera.target = scene.aim;
    const Camera& wanted = scene.camera.distance > close_up.distance ? close_up : whole_target;
    scene.camera.pitch = wanted.pitch;
    scene.camera.distance = wanted.distance;
    scene.camera.orbit(0, 0);  // It may have gone under the floor.
}

void go_round(Scene& scene, char /*key*/) {
    scene.camera.orbit(180, 0);
}

std::vector<Label> label_targets(const Scene& scene) {
    std::vector<Label> labels;
    labels.reserve(script::range_targets.size());
    for (std::size_t i = 0; i < script::range_targets.size(); ++i) {
        const vec3 top = target_on_stage(scene, i) + skyward * (0.54F * script::range_target_width);
        labels.push_back({top, std::string(script::range_targets[i].preset->name)});
    }
    return labels;
}

/// The one that is nearest to the aim, unless all are in view.
std::string describe_target(const Scene& scene) {
    if (scene.camera.distance >= whole_row.distance) return count_fragments(scene);
    const auto away = [&](std::size_t target) { return glm::distance(target_on_stage(scene, target), scene.aim); };
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < script::range_targets.size(); ++i) {
        if (away(i) < away(nearest)) nearest = i;
    }
    const script::RangeTarget& target = script::range_targets[nearest];
    return fmt::format("{}, {:.3g} mm thick, from {}", target.preset->name, 1000 * target.thickness,
                       scene.camera.eye().z > 0 ? "the front" : "behind");
}

void set_out_range(Scene& scene, Stage& stage) {
    stand_subject(scene, stage);
    if (scene.knobs.weapon < Weapon::pistol) scene.knobs.weapon = Weapon::rifle;
    scene.knobs.weapon_options.reach = 0.5F;  // A whole grenade would leave nothing to look at.
}

}  // namespace

Demo range_demo() {
    return {
        .name = "range",
        .summary = "Three guns and a grenade, on nine materials",
        .bindings = {guns_and_grenade,
                     {" \n", "Click", "again", use_weapon},
                     {"0123456789", "0-9", "target", go_to_target},
                     {"z", "Z", "near", toggle_close_up},
                     {"b", "B", "back", go_round},
                     {"n", "N", "new", [](Scene& scene, char /*key*/) { scene.set_stage(); }}},
        .set_stage = set_out_range,
        .describe = describe_target,
        .choose_options = [](StageOptions& options) { options.unit = 1; },
        .labels = label_targets,
        .has_close_ups = true,
    };
}

}  // namespace sunder::app::view
