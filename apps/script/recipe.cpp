#include "script/recipe.hpp"

#include "script/anchors.hpp"
#include "script/names.hpp"

#include <algorithm>
#include <utility>

namespace sunder::script {

bool BakeRequest::gives(std::string_view name) const {
    return std::find(given.begin(), given.end(), name) != given.end();
}

Status BakeRequest::set_option(std::string_view name, std::vector<double> numbers) {
    const NamedOption* option = find_named(option_table(), name);
    if (option == nullptr) return Error{ErrorCode::invalid_option, "no option is called " + std::string(name)};
    const Result<OptionSetting> setting = OptionSetting::make(*option, std::move(numbers));
    if (!setting) return about(std::string(name), setting.error());
    recipe.settings.push_back(*setting);
    given.emplace_back(name);
    return {};
}

Status apply_recipe(Subject& subject, const Recipe& recipe) {
    choose_material(subject, recipe);
    BakeOptions& options = subject.options;
    if (!recipe.sites.empty()) {
        options.pattern = Pattern::voronoi;
        options.sites = recipe.sites;
        options.pieces = static_cast<std::uint32_t>(recipe.sites.size());
    }
    if (Status chosen = choose_node_materials(subject, recipe, recipe.materials); !chosen) return chosen;
    if (Status chosen = choose_interiors(subject, recipe.interiors); !chosen) return chosen;
    if (!recipe.cells.empty()) {
        options.cells = recipe.cells;
        subject.cells_follow_parts = false;
    }
    if (!recipe.bores.empty()) options.bores = recipe.bores;
    if (recipe.animation) {
        if (Status posed = pose_subject(subject, *recipe.animation, recipe.time); !posed) return posed;
    }
    if (recipe.skinned && subject.rig) options.joint_parents = io::joint_parents(*subject.rig);
    if (Status chosen = choose_nodes(subject, recipe.nodes); !chosen) return chosen;
    options.anchors.insert(options.anchors.end(), recipe.anchors.begin(), recipe.anchors.end());
    if (recipe.stands_on_ground) options.anchors.push_back(ground_anchor(subject.parts));
    return {};
}

Result<Asset> assemble_by_recipe(std::span<const Module> modules, std::vector<Anchor> anchors, const Recipe& recipe,
                                 const Services& services) {
    anchors.insert(anchors.end(), recipe.anchors.begin(), recipe.anchors.end());
    if (recipe.stands_on_ground) anchors.push_back(ground_anchor(modules));
    BakeOptions asked;
    for (const OptionSetting& setting : recipe.settings) {
        setting.apply(asked);
    }
    return assemble(modules, {.anchors = std::move(anchors), .rest_margin = asked.rest_margin}, services);
}

}  // namespace sunder::script
