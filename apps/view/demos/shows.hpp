// What a word on the command line, or a dropped file, asks to see.
#pragma once

#include "view/demos/viewer.hpp"

namespace sunder::app::view {

/// Whether it is a demo's name or a script's path, which bring their own bake options.
bool has_own_script(const std::string& name);

/// `name` is a demo, a SCRIPT.json or a MODEL, and only a model takes `request`. No model is read yet.
/// Throws `Failure`.
Show find_show(const std::string& name, const script::BakeRequest& request = {});

}  // namespace sunder::app::view
