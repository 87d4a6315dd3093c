// What the names of nodes say by the conventions of game engines.
#pragma once

#include <sunder/io/model.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// Whether the names from the root down to a mesh make it a collider, or tell Godot not to draw it.
std::optional<Undrawn> reason_in_names(const std::vector<std::string>& path);

struct DetailLevel {
    std::string thing;  ///< In lower case.
    unsigned number = 0;
};

/// `Rock_LOD2`, `rock.lod_2` and `Rock_LOD2.001` are all level 2 of "rock".
std::optional<DetailLevel> level_in(const std::string& name);

}  // namespace sunder::io::detail
