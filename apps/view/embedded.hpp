#pragma once

#include <string_view>

namespace sunder::app::view {

/// The text of a shader or of a demo's script, by its file's name. The build puts them all into the program.
std::string_view embedded(std::string_view name);

}  // namespace sunder::app::view
