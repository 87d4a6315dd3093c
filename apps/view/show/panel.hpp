// The window's widgets: the menu of demos, and the options of a model.
#pragma once

#include "view/show/hud.hpp"

#include <optional>
#include <string>

namespace sunder::app::view {

/// The demo or the subject that was chosen, as the command line would name it.
std::optional<std::string> draw_menu(const Hud& hud, std::string_view note);

class Panel {
public:
    /// The bake that is now asked for, once an option has been let go.
    std::optional<script::BakeRequest> draw(Viewer& viewer);

private:
    BakeOptions shown_;  ///< The subject's, except while an option is being dragged.
};

}  // namespace sunder::app::view
