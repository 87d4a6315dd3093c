#include "script/materials.hpp"

#include "script/nodes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

namespace sunder::script {
namespace {

void apply_overrides(const MaterialChoice& choice, BakeOptions& options) {
    for (const OptionSetting& setting : choice.settings) {
        setting.apply(options);
    }
    if (choice.pattern) options.pattern = *choice.pattern;
    if (choice.bullet_hole) options.material.bullet_hole = *choice.bullet_hole;
}

bool sets(const MaterialChoice& choice, std::string_view name) {
    return std::ranges::any_of(choice.settings, [&](const OptionSetting& one) { return one.option().name == name; });
}

/// Null if no pattern picks the node.
const NodeMaterial* winner_at(const std::vector<std::string>& path, std::span<const NodeMaterial> nodes,
                              bool for_hollow = false) {
    const NodeMaterial* winner = nullptr;
    PatternRank best;
    for (const NodeMaterial& one : nodes) {
        const std::optional<PatternRank> rank = rank_at(one.nodes, path);
        if (one.hollow.has_value() != for_hollow || !rank || *rank < best) continue;
        best = *rank;
        winner = &one;
    }
    return winner;
}

BakeOptions node_options(const Preset& preset, const MaterialChoice& whole, Pattern pattern) {
    BakeOptions options = preset.options();
    // A window in a brick wall is not made of bricks, and a brick wall in a stone house is.
    if (pattern == Pattern::voronoi || whole.pattern == Pattern::planes) options.pattern = pattern;
    for (const OptionSetting& setting : whole.settings) {
        if (setting.option().scope == OptionScope::inherited) setting.apply(options);
    }
    return options;
}

/// `own_count` is the `Style::pieces` that a built-in subject gave the node.
Material node_material(BakeOptions options, const MaterialChoice& choice, std::uint32_t own_count) {
    const bool has_count = sets(choice, "pieces");
    if (has_count) options.piece_size = 0;  // An inherited size would override the node's own count.
    apply_overrides(choice, options);
    Material material = material_of(options);
    if (options.piece_size == 0) material.style->pieces = own_count;
    if (has_count) material.style->pieces = options.pieces;
    return material;
}

void hollow_nodes(Subject& subject, std::span<const NodeMaterial> nodes) {
    for (Part& part : subject.parts) {
        const NodeMaterial* winner = winner_at(subject.node_paths[part.tag], nodes, true);
        if (winner == nullptr) continue;
        Material material = part.material.value_or(material_of(subject.options));
        Style style = material.style.value_or(Style{});
        style.hollow = winner->hollow.value_or(0.0F);
        material.style = style;
        part.material = material;
    }
}

}  // namespace

void choose_material(Subject& subject, const MaterialChoice& choice) {
    if (choice.material != nullptr) {
        BakeOptions preset = choice.material->options();
        preset.cells = std::move(subject.options.cells);
        preset.anchors = std::move(subject.options.anchors);
        subject.options = std::move(preset);
        subject.presets = {choice.material};
        for (Part& part : subject.parts) {
            part.material.reset();
            part.interior_slot = 0;
        }
    }
    apply_overrides(choice, subject.options);
}

Status choose_node_materials(Subject& subject, const MaterialChoice& whole, std::span<const NodeMaterial> nodes) {
    std::vector<std::string> node_patterns(nodes.size());
    std::ranges::transform(nodes, node_patterns.begin(), &NodeMaterial::nodes);
    if (Status checked = check_patterns(subject, node_patterns, "give a material"); !checked) return checked;

    struct Made {
        Material material;
        std::uint32_t slot = 0;
    };
    std::map<std::pair<const NodeMaterial*, std::uint32_t>, Made> made;  // By the winner, and the part's old slot.
    const std::vector<const Preset*> old_presets = std::exchange(subject.presets, {subject.presets.front()});
    for (Part& part : subject.parts) {
        const NodeMaterial* winner = winner_at(subject.node_paths[part.tag], nodes);
        if (winner == nullptr && !part.material) continue;
        const auto [entry, is_new] = made.try_emplace({winner, part.interior_slot});
        if (is_new) {
            const MaterialChoice choice = winner != nullptr ? winner->choice : MaterialChoice{};
            const Preset* preset = choice.material != nullptr ? choice.material : old_presets[part.interior_slot];
            const bool has_preset = choice.material != nullptr || part.material;
            BakeOptions options = has_preset ? node_options(*preset, whole, subject.options.pattern) : subject.options;
            const std::uint32_t own_count = part.material.value_or(Material{}).style.value_or(Style{}).pieces;
            entry->second = {node_material(std::move(options), choice, own_count),
                             static_cast<std::uint32_t>(subject.presets.size())};
            subject.presets.push_back(preset);
        }
        part.material = entry->second.material;
        part.interior_slot = entry->second.slot;
    }
    hollow_nodes(subject, nodes);
    return {};
}

}  // namespace sunder::script
