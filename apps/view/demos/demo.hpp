// A demo is a table: what it puts on the stage, and what its keys do.
#pragma once

#include "view/vectors.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::app::view {

class Viewer;
class Stage;
struct StageOptions;

/// Keys are characters, letters being in lower case. A click is one more.
inline constexpr char click_key = '\n';

struct Binding {
    std::string_view keys;
    std::string_view label;  ///< As the window shows the keys.
    std::string_view meaning;
    void (*act)(Viewer& viewer, char key);
};

/// Words that are written just above a point of the stage.
struct Label {
    vec3 at;
    std::string text;
};

struct Demo {
    std::string_view name;
    std::string_view summary;
    std::vector<Binding> bindings;
    /// Puts the actors on a stage that is empty.
    void (*set_stage)(Viewer& viewer, Stage& stage) = nullptr;
    /// Its options and counts, as one line.
    std::string (*describe)(const Viewer& viewer) = nullptr;
    /// Each may be null.
    void (*choose_options)(StageOptions& options) = nullptr;
    void (*on_tick)(Viewer& viewer) = nullptr;
    std::vector<Label> (*labels)(const Viewer& viewer) = nullptr;

    bool fires_while_held = false;
    bool has_panel = false;  ///< The window shows the bake's options.
    /// The sun goes round with the camera, and its shadows are as fine as the camera is near.
    bool has_close_ups = false;
    bool is_outdoors = false;  ///< It has a sky and a field in place of the studio.
};

/// The keys of the demos in the menu.
inline constexpr std::string_view menu_keys = "1234567890rc";

/// In the order of the menu.
std::span<const Demo> demos();
/// The view of any model or script.
const Demo& model_demo();

// Each file of demos gives its own.
Demo explode_demo();
Demo sever_demo();
Demo bullet_holes_demo();
Demo carnage_demo();
Demo ribbons_demo();
Demo pooling_demo();
Demo fracture_modes_demo();
Demo decals_demo();
Demo demolition_demo();
Demo character_demo();
Demo range_demo();
Demo collapse_demo();

}  // namespace sunder::app::view
