#include "script/nodes.hpp"

#include "script/names.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <utility>

namespace sunder::script {
namespace {

using Path = std::vector<std::string>;
using Patterns = std::vector<std::string>;

/// Each run between stars is taken at its first place, which is enough and never backtracks.
bool matches(std::string_view pattern, std::string_view name) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);

    while ((star = pattern.find('*')) != std::string_view::npos) {
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

/// The path down to the highest node that a pattern matches; empty if there is none.
Path picked_node(const Path& path, const Patterns& node_patterns) {
    for (auto node = path.begin(); node != path.end(); ++node) {
        for (const std::string& pattern : node_patterns) {
            if (matches(pattern, *node)) return {path.begin(), node + 1};
        }
    }
    return {};
}

bool is_picked(const Subject& subject, const Part& part, const Patterns& node_patterns) {
    return picks(node_patterns, subject.node_paths[part.tag]);
}

std::vector<std::string_view> node_names(const Subject& subject) {
    std::vector<std::string_view> names;
    std::set<std::string_view> seen;
    const auto add = [&](const Path& path) {
        for (const std::string& name : path) {
            if (seen.insert(name).second) names.emplace_back(name);
        }
    };
    for (const Part& part : subject.parts) {
        add(subject.node_paths[part.tag]);
    }
    std::for_each(subject.left_out_paths.begin(), subject.left_out_paths.end(), add);
    return names;
}

void skip_nodes(Subject& subject, const Patterns& node_patterns) {
    std::vector<Part> parts;
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < subject.parts.size(); ++i) {
        if (is_picked(subject, subject.parts[i], node_patterns)) continue;
        parts.push_back(std::move(subject.parts[i]));
        if (subject.cells_follow_parts) cells.push_back(std::move(subject.options.cells[i]));
    }
    subject.parts = std::move(parts);
    if (subject.cells_follow_parts) subject.options.cells = std::move(cells);
}

/// All the parts of a picked node, and of those under it, are one group. Childless nodes are told apart by tag,
/// since siblings may have equal names.
void keep_nodes(Subject& subject, const Patterns& node_patterns) {
    std::map<Path, std::uint64_t> tag_under;
    for (const Part& part : subject.parts) {
        const Path& path = subject.node_paths[part.tag];
        const Path node = picked_node(path, node_patterns);
        if (!node.empty() && node.size() < path.size()) tag_under.emplace(node, part.tag);
    }
    for (Part& part : subject.parts) {
        const Path node = picked_node(subject.node_paths[part.tag], node_patterns);
        if (node.empty()) continue;
        const auto shared = tag_under.find(node);
        part.role = Role::kept;
        part.keep_group = 1 + static_cast<std::uint32_t>(shared != tag_under.end() ? shared->second : part.tag);
    }
}

}  // namespace

bool picks(const std::vector<std::string>& node_patterns, const std::vector<std::string>& path) {
    return !picked_node(path, node_patterns).empty();
}

std::size_t picked_depth(std::string_view pattern, const std::vector<std::string>& path) {
    const auto node = std::ranges::find_if(path, [&](const std::string& name) { return matches(pattern, name); });
    return node == path.end() ? 0 : static_cast<std::size_t>(node - path.begin()) + 1;
}

std::optional<PatternRank> rank_at(std::string_view pattern, const std::vector<std::string>& path) {
    const std::size_t depth = picked_depth(pattern, path);
    if (depth == 0) return std::nullopt;
    const auto stars = static_cast<std::size_t>(std::ranges::count(pattern, '*'));
    return PatternRank{depth, pattern.size() - stars, stars == 0, pattern};
}

Status check_patterns(const Subject& subject, const Patterns& node_patterns, const std::string& purpose) {
    if (node_patterns.empty()) return {};
    const std::vector<std::string_view> names = node_names(subject);
    const auto picks_nothing = [&](const std::string& pattern) {
        return std::none_of(names.begin(), names.end(), [&](std::string_view name) { return matches(pattern, name); });
    };
    const auto idle = std::find_if(node_patterns.begin(), node_patterns.end(), picks_nothing);
    if (idle == node_patterns.end()) return {};
    // Names that look the same may differ in their encoding, or in whether an accent is a character of its own.
    const bool is_ascii = std::all_of(idle->begin(), idle->end(), [](unsigned char letter) { return letter < 0x80; });
    const char* remedy = is_ascii ? "" : "; an accent may be stored in another way, so try * in its letter's place";
    return Error{ErrorCode::invalid_input,
                 "no node to " + purpose + " matches '" + *idle + "'; its nodes are " + list_names(names) + remedy};
}

Status choose_nodes(Subject& subject, const NodeChoices& choices) {
    if (Status checked = check_patterns(subject, choices.include, "include"); !checked) return checked;
    if (Status checked = check_patterns(subject, choices.skip, "skip"); !checked) return checked;
    if (Status checked = check_patterns(subject, choices.keep, "keep"); !checked) return checked;
    if (Status checked = check_patterns(subject, choices.sheet, "make a sheet"); !checked) return checked;
    if (Status checked = check_patterns(subject, choices.solid, "make solid"); !checked) return checked;
    if (Status checked = check_patterns(subject, choices.breaks, "break"); !checked) return checked;

    skip_nodes(subject, choices.skip);
    if (subject.parts.empty()) {
        const std::string remedy =
            subject.left_out_paths.empty() ? "" : "; --include brings back one that is not drawn";
        return Error{ErrorCode::invalid_input, "every node is skipped, so nothing is left" + remedy};
    }

    for (Part& part : subject.parts) {
        if (part.role == Role::kept && is_picked(subject, part, choices.breaks)) part.role = Role::automatic;
        if (is_picked(subject, part, choices.solid)) part.role = Role::solid;
        if (is_picked(subject, part, choices.sheet)) part.role = Role::sheet;
    }
    keep_nodes(subject, choices.keep);
    return {};
}

}  // namespace sunder::script
