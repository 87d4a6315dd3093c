// Baking a built-in building as a person asks, who sees it as one subject.
#pragma once

#include "script/buildings.hpp"
#include "script/recipe.hpp"

#include <cstdint>
#include <vector>

namespace sunder::script {

void scale_building(Building& building, float scale);

/// The parts of each module in turn, not placed, and with tags that are all different. It is for `apply_recipe`, so
/// that a pattern need match in only one module, and a slot means one thing in all. It views the building's buffers.
Subject joint_subject(const Building& building);

struct PartRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct BakedBuilding {
    Asset asset;
    std::vector<PartRun> parts;  ///< By `Fragment::instance`: which of the joint subject's that module has.
};

/// `joint` is its joint subject, once the recipe is applied. A count of pieces is for the whole building.
/// Fails if the recipe has sites, cells or bores, which lie in no one module's space.
Result<BakedBuilding> bake_building(const Building& building, const Subject& joint, const Recipe& recipe,
                                    const Services& services = {});

}  // namespace sunder::script
