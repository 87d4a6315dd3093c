// What a person asks of a bake, apart from the subject that it is asked of.
#pragma once

#include "script/interiors.hpp"
#include "script/materials.hpp"
#include "script/nodes.hpp"
#include "script/option_table.hpp"
#include "script/presets.hpp"
#include "script/subjects.hpp"

#include <sunder/assembly.hpp>
#include <sunder/cell.hpp>
#include <sunder/result.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder::script {

/// Whatever is empty stays as the subject has it.
struct Recipe : MaterialChoice {
    std::vector<NodeMaterial> materials{};
    std::vector<InteriorChoice> interiors{};
    std::vector<Vec3> sites{};  ///< They imply `Pattern::voronoi`.
    std::vector<Cell> cells{};
    NodeChoices nodes{};
    std::vector<Bore> bores{};
    std::vector<Anchor> anchors{};  ///< Besides those that the subject has.
    bool stands_on_ground = false;  ///< It gets a `ground_anchor` too.

    std::optional<std::string> animation{};  ///< It is baked as this stands it at `time`.
    float time = 0;
    /// Bake a model that has a rig as a character, to be posed later: in bind pose, with what it carries kept whole.
    bool skinned = false;
};

struct NamedUpAxis {
    std::string_view name;
    bool is_z = false;
};

inline constexpr std::array<NamedUpAxis, 2> up_axes{{{"y", false}, {"z", true}}};

inline constexpr std::uint32_t max_threads = 256;

struct AssemblyEntry;

/// The bake options of a command line or a script: a recipe, and what is asked of whoever reads the files.
struct BakeRequest {
    Recipe recipe{};
    std::filesystem::path cells{};  ///< A model whose nodes become `Recipe::cells`.
    float scale = 1;
    bool is_z_up = false;                         ///< For the files whose format does not say.
    std::vector<std::filesystem::path> search{};  ///< Other folders of buffers and textures.
    std::uint32_t threads = 0;                    ///< 0 means one for each core.
    std::vector<std::string> given{};             ///< The names of the options that were set, without a leading --.
    /// Unless null, it stands in place of the model, and the rest gives the anchors and its entries' defaults.
    std::shared_ptr<const std::vector<AssemblyEntry>> assembly{};

    bool gives(std::string_view name) const;
    /// Adds one more setting, by the option's name.
    Status set_option(std::string_view name, std::vector<double> numbers);
};

/// One item of a script's `assembly`.
struct AssemblyEntry {
    std::string model{};  ///< builtin:NAME, or a path.
    Vec3 at{};
    float yaw = 0;
    BakeRequest bake{};
};

/// Fails as `choose_node_materials`, `choose_interiors`, `choose_nodes` and `pose_subject` do.
Status apply_recipe(Subject& subject, const Recipe& recipe);

/// Assembles the modules with the recipe's rest margin, and with its anchors besides `anchors`.
Result<Asset> assemble_by_recipe(std::span<const Module> modules, std::vector<Anchor> anchors, const Recipe& recipe,
                                 const Services& services);

}  // namespace sunder::script
