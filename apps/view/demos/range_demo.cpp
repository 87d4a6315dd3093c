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

vec3 target_on_stage(const Viewer& viewer, std::size_t target) {
    const mat4& transform = viewer.stage().actors().front()->first_transform();
    return point_through(transform, to_glm(script::range_target_center(target)));
}

/// 0 shows them all.
void go_to_target(Viewer& viewer, char key) {
    const std::size_t target = key == '0' ? script::range_targets.size() / 2 : static_cast<std::size_t>(key - '1');
    viewer.aim = target_on_stage(viewer, target);
    viewer.camera = key == '0' ? whole_row : whole_target;
    viewer.camera.target = viewer.aim - skyward * 0.03F;  // Text covers the foot of the picture.
}

void toggle_close_up(Viewer& viewer, char /*key*/) {
    viewer.camera.target = viewer.aim;
    const Camera& wanted = viewer.camera.distance > close_up.distance ? close_up : whole_target;
    viewer.camera.pitch = wanted.pitch;
    viewer.camera.distance = wanted.distance;
    viewer.camera.orbit(0, 0);  // It may have gone under the floor.
}

void go_round(Viewer& viewer, char /*key*/) {
    viewer.camera.orbit(180, 0);
}

std::vector<Label> label_targets(const Viewer& viewer) {
    std::vector<Label> labels;
    labels.reserve(script::range_targets.size());
    for (std::size_t i = 0; i < script::range_targets.size(); ++i) {
        const vec3 top = target_on_stage(viewer, i) + skyward * (0.54F * script::range_target_width);
        labels.push_back({top, std::string(script::range_targets[i].preset->name)});
    }
    return labels;
}

/// The one that is nearest to the aim, unless all are in view.
std::string describe_target(const Viewer& viewer) {
    if (viewer.camera.distance >= whole_row.distance) return count_fragments(viewer);
    const auto away = [&](std::size_t target) { return glm::distance(target_on_stage(viewer, target), viewer.aim); };
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < script::range_targets.size(); ++i) {
        if (away(i) < away(nearest)) nearest = i;
    }
    const script::RangeTarget& target = script::range_targets[nearest];
    return fmt::format("{}, {:.3g} mm thick, from {}", target.preset->name, 1000 * target.thickness,
                       viewer.camera.eye().z > 0 ? "the front" : "behind");
}

void set_out_range(Viewer& viewer, Stage& stage) {
    stand_subject(viewer, stage);
    if (viewer.knobs.weapon < Weapon::pistol) viewer.knobs.weapon = Weapon::rifle;
    viewer.knobs.weapon_options.reach = 0.5F;  // A whole grenade would leave nothing to look at.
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
                     {"n", "N", "new", [](Viewer& viewer, char /*key*/) { viewer.set_stage(); }}},
        .set_stage = set_out_range,
        .describe = describe_target,
        .choose_options = [](StageOptions& options) { options.unit = 1; },
        .labels = label_targets,
        .has_close_ups = true,
    };
}

}  // namespace sunder::app::view
