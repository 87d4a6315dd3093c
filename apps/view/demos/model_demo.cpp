// The view of any model or script, with every weapon.
#include "common/body_glb.hpp"
#include "view/demos/counts.hpp"
#include "view/failure.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace sunder::app::view {
namespace {

namespace fs = std::filesystem;

/// Anchors would change which islands stand, and so a script would not play as it does with no window.
void stand_model(Viewer& viewer, Stage& stage) {
    const bool is_bare = viewer.show.is_bare_model;
    const Footing footing = is_bare && !viewer.subject().rig() ? Footing::anchored : Footing::held;
    stage.add(viewer.subject(), viewer.show.script, {.footing = footing, .is_animated = is_bare});
}

void choose_animation(Viewer& viewer, char /*key*/) {
    Animator* animator = viewer.stage().actors().front()->animator();
    if (animator != nullptr) animator->play_next();
    if (animator == nullptr || animator->animation() == nullptr) return viewer.say("this model has no animations");
    viewer.show.animation = {animator->animation()->name, 0};
    viewer.say("playing " + animator->animation()->name);
}

void toggle_overlay(Viewer& viewer, char key) {
    Knobs& knobs = viewer.knobs;
    if (key == 'c') knobs.shows_colliders = !knobs.shows_colliders;
    if (key == 'b') knobs.shows_bonds = !knobs.shows_bonds;
    if (key == 'x') knobs.explosion = knobs.explosion > 0 ? 0 : 0.5F;
}

/// In the working folder, and never a file that is there already.
fs::path unused_path(const std::string& model, std::string_view extension) {
    const std::string stem = fs::path(script::builtin_name(model).value_or(model)).stem().string();
    fs::path path = fmt::format("{}_pieces{}", stem, extension);
    for (int number = 2; fs::exists(fs::symlink_status(path)); ++number) {
        path = fmt::format("{}_pieces_{}{}", stem, number, extension);
    }
    return path;
}

void export_model(Viewer& viewer, char key) {
    const Baked& baked = viewer.subject();
    const fs::path path = unused_path(baked.name, key == 'e' ? ".glb" : ".sunder");
    if (key == 'e') {
        must(write_body(path, viewer.stage().actors().front()->replay(), baked.notes));
    } else {
        must(io::write_asset(path, baked.asset, baked.notes));
    }
    viewer.say("written to " + path.string());
}

std::string describe_model(const Viewer& viewer) {
    std::string line =
        fmt::format("{}   {}", weapon_names.at(static_cast<std::size_t>(viewer.knobs.weapon)), count_fragments(viewer));
    if (viewer.subject().notes.interior.material.bleeds) line += fmt::format("   {}", count_blood(viewer));
    return line;
}

}  // namespace

const Demo& model_demo() {
    static const Demo demo{
        .name = "model",
        .summary = "Drop any model on the window, and break it",
        .bindings = {{"123456789", "1-9", "shot, slash, blade, pull, blast, bore, slice, burst, impact", use_weapon},
                     guns_and_grenade,
                     {" \n", "Click", "again", use_weapon},
                     {"n", "N", "animation", choose_animation},
                     {"c", "C", "colliders", toggle_overlay},
                     {"b", "B", "bonds", toggle_overlay},
                     {"x", "X", "exploded", toggle_overlay},
                     use_overlay,
                     {"e", "E", "export GLB", export_model},
                     {"k", "K", "export asset", export_model}},
        .set_stage = stand_model,
        .describe = describe_model,
        .choose_options = [](StageOptions& options) { options.feel = true; },
        .has_panel = true,
    };
    return demo;
}

}  // namespace sunder::app::view
