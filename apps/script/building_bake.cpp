#include "script/building_bake.hpp"

#include "script/points.hpp"

#include <sunder/bake.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

namespace sunder::script {
namespace {

/// How many pieces a module asks for as it was made.
std::uint32_t pieces_in(const Subject& module) {
    std::map<std::uint32_t, std::uint32_t> by_slot;
    for (const Part& part : module.parts) {
        by_slot[part.interior_slot] = part.material.value_or(Material{}).style.value_or(Style{}).pieces;
    }
    std::uint32_t pieces = 0;
    for (const auto& [slot, count] : by_slot) {
        pieces += count;
    }
    return std::max(pieces, module.options.pieces);
}

std::uint32_t pieces_in(const Building& building) {
    std::uint32_t pieces = 0;
    for (const PlacedModule& placed : building.placements) {
        pieces += pieces_in(building.modules[placed.module]);
    }
    return pieces;
}

/// What to multiply each module's counts by, for the building to have about as many pieces as the recipe asks.
double pieces_factor(const Building& building, const Subject& joint, const Recipe& recipe) {
    const auto is_count = [](const OptionSetting& setting) { return setting.option().name == "pieces"; };
    if (std::ranges::none_of(recipe.settings, is_count)) return 1;
    return static_cast<double>(joint.options.pieces) / pieces_in(building);
}

Result<Asset> bake_module(const Subject& module, std::vector<Part> parts, const Recipe& recipe, double factor,
                          const Services& services) {
    const auto multiplied = [factor](std::uint32_t count) {
        return static_cast<std::uint32_t>(std::clamp<double>(std::round(count * factor), 1, max_fragments));
    };
    Subject chosen{.options = module.options};
    choose_material(chosen, recipe);
    const bool has_own_counts = recipe.material == nullptr;
    chosen.options.pieces = multiplied(has_own_counts ? module.options.pieces : pieces_in(module));
    for (Part& part : parts) {
        if (!part.material || !part.material->style) continue;
        std::uint32_t& count = part.material->style->pieces;
        if (count > 0) count = multiplied(count);
    }
    return bake(parts, chosen.options, services);
}

}  // namespace

void scale_building(Building& building, float scale) {
    for (Subject& module : building.modules) {
        scale_subject(module, scale);
    }
    for (PlacedModule& placed : building.placements) {
        placed.at = scaled_point(placed.at, scale);
    }
    for (Anchor& anchor : building.anchors) {
        anchor = scaled_anchor(anchor, scale);
    }
}

Subject joint_subject(const Building& building) {
    Subject joint{.options = building.modules.front().options, .presets = building.modules.front().presets};
    joint.options.pieces = pieces_in(building);
    for (const Subject& module : building.modules) {
        for (Part part : module.parts) {
            part.tag += joint.node_paths.size();
            joint.parts.push_back(std::move(part));
        }
        joint.node_paths.insert(joint.node_paths.end(), module.node_paths.begin(), module.node_paths.end());
    }
    return joint;
}

Result<BakedBuilding> bake_building(const Building& building, const Subject& joint, const Recipe& recipe,
                                    const Services& services) {
    if (!recipe.sites.empty() || !recipe.cells.empty() || !recipe.bores.empty()) {
        return Error{ErrorCode::invalid_option, "is made of modules, so it takes no sites, cells or baked bores"};
    }
    const double factor = pieces_factor(building, joint, recipe);
    std::vector<std::optional<Asset>> assets;  // Empty for a module whose nodes are all skipped.
    std::vector<PartRun> runs;
    auto next = joint.parts.begin();
    std::uint64_t end_tag = 0;
    for (const Subject& module : building.modules) {
        end_tag += module.node_paths.size();
        const auto first = next;
        next = std::find_if(first, joint.parts.end(), [&](const Part& part) { return part.tag >= end_tag; });
        runs.push_back(
            {static_cast<std::uint32_t>(first - joint.parts.begin()), static_cast<std::uint32_t>(next - first)});
        assets.emplace_back();
        if (first == next) continue;
        const Result<Asset> baked = bake_module(module, {first, next}, recipe, factor, services);
        if (!baked) return baked.error();
        assets.back() = *baked;
    }

    std::vector<Module> modules;
    std::vector<PartRun> parts;
    for (const PlacedModule& placed : building.placements) {
        if (!assets[placed.module]) continue;
        modules.push_back({*assets[placed.module], placement(placed.at, placed.yaw)});
        parts.push_back(runs[placed.module]);
    }
    const Result<Asset> asset = assemble_by_recipe(modules, building.anchors, recipe, services);
    if (!asset) return asset.error();
    return BakedBuilding{*asset, std::move(parts)};
}

}  // namespace sunder::script
