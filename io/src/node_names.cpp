#include "node_names.hpp"

#include "files.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace sunder::io::detail {
namespace {

/// Unreal takes a mesh whose name starts so for a collider. A Maya namespace may come first, and so may the names of
/// other groups, which Maya lists with spaces in an OBJ file.
bool has_collision_prefix(const std::string& name) {
    constexpr auto prefixes = std::to_array<std::string_view>({"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"});
    const std::string lower = lower_case(name);
    return std::any_of(prefixes.begin(), prefixes.end(), [&](std::string_view prefix) {
        const std::size_t at = lower.find(prefix);
        return at == 0 || (at != std::string::npos && (lower[at - 1] == ':' || lower[at - 1] == ' '));
    });
}

/// Godot takes a hint after `-`, `_` or `$`, and allows the number that Blender adds to a copy's name.
/// Blender's older OBJ exporter also adds `_` and the name of the mesh.
bool has_godot_hint(const std::string& name, const std::string& hint) {
    const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
    return stem.ends_with('-' + hint) || stem.ends_with('_' + hint) || stem.find('$' + hint) != std::string::npos ||
           stem.find('-' + hint + '_') != std::string::npos;
}

}  // namespace

std::optional<Undrawn> reason_in_names(const std::vector<std::string>& path) {
    const std::string& own = path.back();
    // In Godot, what hangs from a collider is still drawn.
    if (std::any_of(path.begin(), path.end(), has_collision_prefix) || has_godot_hint(own, "colonly") ||
        has_godot_hint(own, "convcolonly")) {
        return Undrawn::collision;
    }
    const auto is_not_imported = [](const std::string& name) { return has_godot_hint(name, "noimp"); };
    if (std::any_of(path.begin(), path.end(), is_not_imported) || has_godot_hint(own, "navmesh") ||
        has_godot_hint(own, "occonly")) {
        return Undrawn::hidden;
    }
    return std::nullopt;
}

std::optional<DetailLevel> level_in(const std::string& name) {
    const auto is_separator = [](char letter) { return std::string_view("_-. :").find(letter) != std::string::npos; };
    const std::string lower = lower_case(name);
    for (std::size_t word = lower.find("lod"); word != std::string::npos; word = lower.find("lod", word + 1)) {
        const bool follows_separator = word > 0 && is_separator(lower[word - 1]);
        if (word > 0 && !follows_separator && name.compare(word, 3, "LOD") != 0) continue;

        const std::size_t digits = word + (lower[word + 3] == '_' ? 4 : 3);
        unsigned number = 0;
        const auto [end, error] = std::from_chars(lower.data() + digits, lower.data() + lower.size(), number);
        if (error != std::errc() || (*end != '\0' && !is_separator(*end))) continue;
        return DetailLevel{lower.substr(0, follows_separator ? word - 1 : word), number};
    }
    return std::nullopt;
}

}  // namespace sunder::io::detail
