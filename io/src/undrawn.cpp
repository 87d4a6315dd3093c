#include "undrawn.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

namespace sunder::io::detail {
namespace {

using NodePath = std::vector<std::string>;
using Reasons = std::vector<std::optional<Undrawn>>;

/// Unreal takes a mesh whose name starts so for a collider. A Maya namespace may come first.
bool has_collision_prefix(const std::string& name) {
    constexpr auto prefixes = std::to_array<std::string_view>({"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"});
    const std::string own = lower_case(name.substr(name.rfind(':') + 1));
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return own.starts_with(prefix); });
}

/// Godot takes a hint after `-`, `_` or `$`, and allows the number that Blender adds to a copy's name.
bool has_godot_hint(const std::string& name, const std::string& hint) {
    const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
    return stem.ends_with('-' + hint) || stem.ends_with('_' + hint) || stem.find('$' + hint) != std::string::npos;
}

std::optional<Undrawn> reason_in_names(const NodePath& path) {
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

struct DetailLevel {
    std::string thing;
    unsigned number = 0;
};

/// `Rock_LOD2`, `rock.lod_2` and `Rock_LOD2.001` are all level 2 of "rock".
std::optional<DetailLevel> level_in(const std::string& name) {
    constexpr std::string_view separators = "_-. :";
    const std::string lower = lower_case(name);
    const std::size_t word = lower.rfind("lod");
    if (word == std::string::npos) return std::nullopt;
    const bool follows_separator = word > 0 && separators.find(lower[word - 1]) != std::string_view::npos;
    if (word > 0 && !follows_separator && name.compare(word, 3, "LOD") != 0) return std::nullopt;

    const std::size_t digits = word + (lower[word + 3] == '_' ? 4 : 3);
    DetailLevel level{lower.substr(0, follows_separator ? word - 1 : word)};
    const auto [end, error] = std::from_chars(lower.data() + digits, lower.data() + lower.size(), level.number);
    const bool ends_word = *end == '\0' || separators.find(*end) != std::string_view::npos;
    return error == std::errc() && ends_word ? std::optional(level) : std::nullopt;
}

/// A level is coarser only if a finer one of the same thing is drawn. A mesh with the thing's bare name is level 0.
void mark_coarser_levels(const std::vector<NodePath>& paths, Reasons& reasons) {
    std::map<std::string, unsigned> finest;
    const auto note = [&](const DetailLevel& level) {
        unsigned& number = finest.try_emplace(level.thing, level.number).first->second;
        number = std::min(number, level.number);
    };
    for (std::size_t node = 0; node < paths.size(); ++node) {
        if (reasons[node]) continue;
        bool has_level = false;
        for (const std::string& name : paths[node]) {
            const std::optional<DetailLevel> level = level_in(name);
            if (level) note(*level);
            has_level = has_level || level;
        }
        if (!has_level) note({lower_case(paths[node].back()), 0});
    }

    const auto is_coarser = [&](const std::string& name) {
        const std::optional<DetailLevel> level = level_in(name);
        return level && level->number > finest.at(level->thing);
    };
    for (std::size_t node = 0; node < paths.size(); ++node) {
        if (!reasons[node] && std::any_of(paths[node].begin(), paths[node].end(), is_coarser)) {
            reasons[node] = Undrawn::coarser_level;
        }
    }
}

/// What each reason is called, in the order of `Undrawn`.
constexpr std::array<const char*, 3> reason_names{"hidden nodes", "collision meshes", "coarser levels of detail"};

/// Whoever opens a file of nothing but colliders, or of hidden meshes, wants those.
void keep_something(const Model& model, Reasons& reasons, Reading& reading) {
    const auto is_drawn = [&](const Part& part) { return !reasons[part.tag]; };
    for (const Undrawn reason : {Undrawn::hidden, Undrawn::collision, Undrawn::coarser_level}) {
        if (std::any_of(model.parts.begin(), model.parts.end(), is_drawn)) return;
        if (std::find(reasons.begin(), reasons.end(), reason) == reasons.end()) continue;
        std::replace(reasons.begin(), reasons.end(), std::optional(reason), std::optional<Undrawn>());
        reading.warn(std::string("it has nothing that a game would draw, so its ") +
                     reason_names[static_cast<std::size_t>(reason)] + " are used");
    }
}

void warn_of_left_out(const std::vector<LeftOutNode>& nodes, Reading& reading) {
    constexpr std::size_t most_names = 5;
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
        std::string names;
        std::size_t count = 0;
        for (const LeftOutNode& node : nodes) {
            if (static_cast<std::size_t>(node.reason) != reason || ++count > most_names) continue;
            names += (count > 1 ? ", " : "") + in_quotes(node.path.back());
        }
        if (count == 0) continue;
        if (count > most_names) names += " and " + std::to_string(count - most_names) + " more";
        reading.warn(reason_names[reason] + (" are left out: " + names) + "; --include NODE brings one back");
    }
}

}  // namespace

void leave_out_undrawn(Model& model, std::span<const std::optional<Undrawn>> marks, const ReadOptions& options,
                       Reading& reading) {
    Reasons reasons(marks.begin(), marks.end());
    for (std::size_t node = 0; node < reasons.size(); ++node) {
        if (const std::optional<Undrawn> named = reason_in_names(model.node_paths[node])) reasons[node] = named;
    }
    mark_coarser_levels(model.node_paths, reasons);
    for (std::size_t node = 0; node < reasons.size() && options.include; ++node) {
        if (reasons[node] && options.include(model.node_paths[node])) reasons[node].reset();
    }
    keep_something(model, reasons, reading);

    std::vector<NodePath> kept;
    std::vector<std::uint64_t> new_tags;
    for (std::size_t node = 0; node < reasons.size(); ++node) {
        new_tags.push_back(kept.size());
        if (reasons[node]) {
            model.left_out.push_back({std::move(model.node_paths[node]), *reasons[node]});
        } else {
            kept.push_back(std::move(model.node_paths[node]));
        }
    }
    model.node_paths = std::move(kept);
    std::erase_if(model.parts, [&](const Part& part) { return reasons[part.tag].has_value(); });
    for (Part& part : model.parts) {
        part.tag = new_tags[part.tag];
    }
    warn_of_left_out(model.left_out, reading);
}

}  // namespace sunder::io::detail
