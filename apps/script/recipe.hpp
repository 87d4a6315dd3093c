// What a person asks of a bake, apart from the subject that it is asked of.
#pragma once

#include "script/dials.hpp"
#include "script/nodes.hpp"
#include "script/presets.hpp"
#include "script/subjects.hpp"

#include <sunder/cell.hpp>
#include <sunder/result.hpp>

#include <optional>
#include <vector>

namespace sunder::script {

/// Whatever is empty stays as the subject has it.
struct Recipe {
    const Preset* material = nullptr;  ///< Replaces every dial, before `dials` are set.
    std::vector<DialSetting> dials{};
    std::optional<Pattern> pattern{};
    std::vector<Vec3> sites{};  ///< They imply `Pattern::voronoi`.
    std::vector<Cell> cells{};
    NodeChoices nodes{};
};

/// Fails as `choose_nodes` does.
Status apply_recipe(Subject& subject, const Recipe& recipe);

}  // namespace sunder::script
