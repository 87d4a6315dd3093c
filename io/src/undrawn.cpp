#include "undrawn.hpp"

#include "math/aabb.hpp"
#include "node_names.hpp"
#include "refusal.hpp"
#include "transform.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace sunder::io::detail {
namespace {

using NodePath = std::vector<std::string>;
using Reasons = std::vector<std::optional<Undrawn>>;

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

/// A merged level or a billboard has a name of its own, such as Tree_LOD1 for Trunk_LOD0 and Leaves_LOD0. It is known
/// by standing where a finer level does.
void mark_stand_ins(const Model& model, Reasons& reasons) {
    using sunder::detail::Aabb;
    std::map<unsigned, std::map<std::uint64_t, Aabb>> levels;  // The bounds of each node, by its level.
    for (const Part& part : model.parts) {
        const std::optional<DetailLevel> level = reasons[part.tag] ? std::nullopt : level_in(part.name);
        if (!level) continue;
        Aabb& bounds = levels[level->number][part.tag];
        const Transform transform = from_columns(part.transform.data());
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            bounds.add(narrow(transform.point(widen(part.positions[i]))));
        }
    }
    std::vector<Aabb> finer;
    for (const auto& [number, nodes] : levels) {
        for (const auto& node : nodes) {
            const Aabb around = node.second.grown(node.second.diagonal() / 10);
            const auto is_within = [&](const Aabb& box) { return around.contains(box.center()); };
            if (std::any_of(finer.begin(), finer.end(), is_within)) reasons[node.first] = Undrawn::coarser_level;
        }
        for (const auto& [node, bounds] : nodes) {
            finer.push_back(bounds);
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
    constexpr std::size_t max_names = 5;
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
        std::string names;
        std::size_t count = 0;
        for (const LeftOutNode& node : nodes) {
            if (static_cast<std::size_t>(node.reason) != reason || ++count > max_names) continue;
            names += (count > 1 ? ", " : "") + in_quotes(node.path.back());
        }
        if (count == 0) continue;
        if (count > max_names) names += " and " + std::to_string(count - max_names) + " more";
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
    mark_stand_ins(model, reasons);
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
