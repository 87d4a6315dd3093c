// Buildings that stand until what holds them up is blown away.
#include "view/demos/counts.hpp"

namespace sunder::app::view {
namespace {

struct Site {
    std::string_view model;
    Camera camera;
    Explosion charge;  ///< One that takes a column, a third of the tower's wall, or half of a pier.
};

constexpr std::array<Site, 3> sites{{
    {"builtin:house",
     {.target = {0, 0.8F, 0.55F}, .yaw = 60, .pitch = 3, .distance = 4.8F},
     {.radius = 1.4F, .energy = 250e3F}},
    {"builtin:tower",
     {.target = {0.9F, 1.9F, 0}, .yaw = -8, .pitch = -2, .distance = 8.1F},
     {.radius = 2, .energy = 1e6F}},
    {"builtin:bridge",
     {.target = {0.25F, 1, 0}, .yaw = 16, .pitch = -1, .distance = 6.3F},
     {.radius = 2, .energy = 1e6F}},
}};

/// A script may bring a model of its own, which gets the house's charge.
const Site& site_of(const Viewer& viewer) {
    const auto* const found = std::ranges::find(sites, viewer.subject().name, &Site::model);
    return found != sites.end() ? *found : sites.front();
}

void go_to_site(Viewer& viewer, char key) {
    const Site& site = sites.at(static_cast<std::size_t>(key - '1'));
    viewer.change_model(std::string(site.model));
    viewer.camera = site.camera;
    viewer.aim = site.camera.target;
}

/// It is set at the aim itself, so that a script can put one behind or inside what the eye sees.
void set_off_charge(Viewer& viewer, char /*key*/) {
    Explosion charge = site_of(viewer).charge;
    charge.at = to_sunder(viewer.aim);
    viewer.stage().set_off("charge", charge);
}

void choose_site_options(StageOptions& options) {
    options.unit = 4.5F;
    options.is_life_size = true;
    options.settles = true;
}

}  // namespace

Demo collapse_demo() {
    return {
        .name = "collapse",
        .summary = "Buildings fall under their own weight",
        .bindings = {{" \n", "Click", "charge", set_off_charge},
                     guns_and_grenade,
                     {"123", "1-3", "house, tower, bridge", go_to_site},
                     use_overlay},
        .set_stage = stand_subject,
        .describe = count_fragments,
        .choose_options = choose_site_options,
        .is_outdoors = true,
    };
}

}  // namespace sunder::app::view
