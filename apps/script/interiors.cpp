#include "script/interiors.hpp"

#include "script/names.hpp"
#include "script/nodes.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

namespace sunder::script {
namespace {

/// Null if none is for that node.
const InteriorChoice* interior_at(const std::vector<std::string>& path, std::span<const InteriorChoice> choices) {
    const InteriorChoice* winner = nullptr;
    PatternRank best;
    for (const InteriorChoice& choice : choices) {
        const std::optional<PatternRank> rank = choice.nodes ? rank_at(*choice.nodes, path) : PatternRank{};
        if (!rank || *rank < best) continue;
        best = *rank;
        winner = &choice;
    }
    return winner;
}

void take_interior_of(const Preset& preset, Material& material) {
    const auto has_its_look = [&](const Preset& known) {
        const Material own = known.options().material;
        return own.interior == material.interior && own.interior_color == material.interior_color;
    };
    const Material chosen = preset.options().material;
    if (std::ranges::any_of(presets, has_its_look)) material.interior_color = chosen.interior_color;
    material.interior = chosen.interior;
}

}  // namespace

bool is_image_path(const std::filesystem::path& path) {
    std::error_code error;
    return path.has_extension() || std::filesystem::is_regular_file(path, error);
}

std::string interior_rule() {
    return "takes an image, or one of " + list_names(names_of(presets));
}

Status choose_interiors(Subject& subject, std::span<const InteriorChoice> choices) {
    std::vector<std::string> node_patterns;
    for (const InteriorChoice& choice : choices) {
        if (choice.nodes) node_patterns.push_back(*choice.nodes);
    }
    if (Status checked = check_patterns(subject, node_patterns, "give an interior"); !checked) return checked;

    std::map<std::pair<const InteriorChoice*, std::uint32_t>, std::uint32_t> slots;  // By choice and old slot.
    for (Part& part : subject.parts) {
        const InteriorChoice* choice = interior_at(subject.node_paths[part.tag], choices);
        if (choice == nullptr) continue;
        const auto next_slot = static_cast<std::uint32_t>(subject.presets.size());
        const auto [entry, is_new] = slots.try_emplace({choice, part.interior_slot}, next_slot);
        if (is_new) subject.presets.push_back(subject.presets[part.interior_slot]);
        part.interior_slot = entry->second;
        if (choice->preset == nullptr) {
            subject.interior_images[part.interior_slot] = choice->image;
        } else {
            if (!part.material) part.material = material_of(subject.options);
            take_interior_of(*choice->preset, *part.material);
        }
    }
    return {};
}

}  // namespace sunder::script
