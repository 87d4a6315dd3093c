// A subject that is ready to bake, and the ones that are generated in code.
#pragma once

#include "script/presets.hpp"

#include <sunder/io/rig.hpp>
#include <sunder/options.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::script {

/// Copies share the buffers that `parts` views.
struct Subject {
    std::vector<Part> parts{};
    BakeOptions options{};

    /// For each `Part::tag`, the names from the scene's root down to that part's node.
    std::vector<std::vector<std::string>> node_paths{};
    /// Cell i of `options` was made for part i, and is left out with it.
    bool cells_follow_parts = false;
    /// By `Part::interior_slot`: the preset that each material started from, for its name. The first is that of
    /// `options`. A part has another slot only if it has a material or an image of its own.
    std::vector<const Preset*> presets{&default_preset};

    std::shared_ptr<const void> buffers{};
    std::shared_ptr<const io::Rig> rig{};  ///< Null if nothing moves it.
    /// Those of the nodes that its file has, and a game would not draw. A pattern may name them too.
    std::vector<std::vector<std::string>> left_out_paths{};
    /// By `Part::interior_slot`, for those whose cut faces have one. Whoever reads files sees to them.
    std::map<std::uint32_t, std::filesystem::path> interior_images{};
};

/// One of `builtin_names`, with its material's preset, its supplied cells and its anchors in `options`.
Result<Subject> builtin_subject(std::string_view name);

std::vector<std::string_view> builtin_names();

struct Building;

/// Null unless the name is a building's. Those are assemblies, and so are not among `builtin_names`.
std::shared_ptr<Building> builtin_building(std::string_view name);

/// The names of the subjects and of the buildings, for a message.
std::string list_builtins();

/// The NAME of builtin:NAME, or nothing for a path.
std::optional<std::string_view> builtin_name(std::string_view model);

/// Multiplies the positions of the parts, the cells, the anchors and the rig.
void scale_subject(Subject& subject, float scale);

/// Stands the parts as that animation has them at that time. Fails as `io::find_animation` does.
Status pose_subject(Subject& subject, std::string_view animation, float time);

}  // namespace sunder::script
