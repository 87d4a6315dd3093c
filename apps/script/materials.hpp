// The materials that a person asks for: one for the whole subject, and others for the nodes that patterns pick.
#pragma once

#include "script/option_table.hpp"
#include "script/presets.hpp"
#include "script/subjects.hpp"

#include <sunder/result.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder::script {

/// Whatever is empty stays as it was.
struct MaterialChoice {
    const Preset* material = nullptr;  ///< Replaces every option, before the rest are applied.
    std::vector<OptionSetting> settings{};
    std::optional<Pattern> pattern{};
    std::optional<BulletHole> bullet_hole{};

    friend bool operator==(const MaterialChoice&, const MaterialChoice&) = default;
};

struct NodeMaterial {
    std::string nodes{};  ///< A pattern, as in `NodeChoices`.
    MaterialChoice choice{};
    /// If set, it stands in place of the choice: the nodes get these walls, whichever material they are given.
    std::optional<float> hollow{};

    friend bool operator==(const NodeMaterial&, const NodeMaterial&) = default;
};

/// Sets the subject's options. A preset also replaces the materials that its parts have of their own.
void choose_material(Subject& subject, const MaterialChoice& choice);

/// Gives each part that a pattern picks its material and an interior slot, once the subject's options are final.
/// Of several, the pattern that picks the lowest node wins, and then the one that spells out most of its name.
/// Every part with a material of its own takes the pattern and the inherited settings of `whole`.
/// Fails if a pattern picks nothing.
Status choose_node_materials(Subject& subject, const MaterialChoice& whole, std::span<const NodeMaterial> nodes);

}  // namespace sunder::script
