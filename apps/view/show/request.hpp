// What the command line asks of the viewer.
#pragma once

#include "common/exit.hpp"
#include "script/recipe.hpp"
#include "view/demos/viewer.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace sunder::app::view {

struct Request {
    std::string name;  ///< A demo, a model or a script. Empty for the menu.
    script::BakeRequest bake;
    Tint tint = Tint::none;
    bool has_hud = true;
    bool json = false;
    std::optional<std::uint32_t> width;
    std::optional<std::uint32_t> height;

    std::optional<std::filesystem::path> output;  ///< If given, it is recorded there and there is no window.
    std::uint32_t fps = 60;
    std::uint32_t stride = 1;
    std::uint32_t colors = 256;
    std::optional<std::uint32_t> ticks;
};

// Both throw `Failure`.
void run_window(const Request& request);
void run_recorder(const Request& request);

/// Reads the command line, and does as it asks.
Exit run_command_line(int argc, const char* const* argv);

}  // namespace sunder::app::view
