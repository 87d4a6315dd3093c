#include "script/read_bake.hpp"

#include "script/anchors.hpp"
#include "script/names.hpp"
#include "script/numbers.hpp"
#include "script/read_event.hpp"

#include <algorithm>
#include <functional>

namespace sunder::script {
namespace {

namespace fs = std::filesystem;

template <class Read>
auto read_list(const Field& list, Read read) {
    std::vector<decltype(read(list))> values;
    values.reserve(list.item_count());
    for (std::size_t i = 0; i < list.item_count(); ++i) {
        values.push_back(read(list.item(i)));
    }
    return values;
}

/// An option that the command line can repeat takes one value, or a list of them.
template <class Read>
auto read_one_or_several(const Field& field, Read read) {
    return field.is_list() ? read_list(field, read) : std::vector{read(field)};
}

std::vector<std::string> read_names(const std::optional<Field>& field) {
    if (!field) return {};
    return read_one_or_several(*field, std::mem_fn(&Field::text));
}

std::vector<Vec3> read_sites(const Field& field) {
    if (field.item_count() > max_fragments) {
        field.refuse("has more sites than the limit of 1 million fragments", ErrorCode::limit_exceeded);
    }
    if (field.item_count() > 0 && field.item(0).is_number()) return {field.point()};
    return read_list(field, std::mem_fn(&Field::point));
}

/// A value of the wrong type gives NaN, which suits no option.
std::vector<double> option_numbers(const NamedOption& option, const Field& field) {
    if (option.name == "seed" && field.is_text()) return {parse_number(field.text())};

    BakeOptions options;
    const OptionField target = option.field(options);
    if (std::holds_alternative<bool*>(target) && field.truth()) return {*field.truth() ? 1.0 : 0.0};
    if (!std::holds_alternative<Vec3*>(target) || !field.is_list()) return {field.any_number()};
    return read_list(field, std::mem_fn(&Field::any_number));
}

std::vector<OptionSetting> read_settings(const Field& bake) {
    std::vector<OptionSetting> settings;
    for (const NamedOption& option : option_table()) {
        const std::optional<Field> field = bake.find(option.name);
        if (!field) continue;
        const Result<OptionSetting> setting = OptionSetting::make(option, option_numbers(option, *field));
        if (!setting) field->refuse_value(setting.error().message);
        settings.push_back(*setting);
    }
    return settings;
}

void read_pose(const Field& bake, Recipe& recipe) {
    if (const auto animation = bake.find("animation")) recipe.animation = animation->text();
    if (const auto time = bake.find("time")) {
        recipe.time = time->number(0);
        if (!recipe.animation) time->refuse("goes with an animation");
    }
    if (const auto skinned = bake.find("skinned")) {
        recipe.skinned = skinned->flag();
    }
}

void read_anchor(const Field& field, Recipe& recipe) {
    if (field.is_text() && field.text() == "ground") {
        recipe.stands_on_ground = true;
        return;
    }
    const std::optional<Anchor> box =
        field.is_list() ? anchor_between(read_list(field, std::mem_fn(&Field::any_number))) : std::nullopt;
    if (!box) field.refuse_value("takes \"ground\" or the six numbers of a box");
    recipe.anchors.push_back(*box);
}

void read_anchors(const Field& field, Recipe& recipe) {
    if (!field.is_list() || (field.item_count() > 0 && field.item(0).is_number())) return read_anchor(field, recipe);
    for (std::size_t i = 0; i < field.item_count(); ++i) {
        read_anchor(field.item(i), recipe);
    }
}

Bore read_baked_bore(const Field& field) {
    const Bore bore = read_bore(field);
    if (const auto split = field.find("split"); split && bore.split != Split::always) {
        split->refuse_value("takes only \"always\" in a bake");
    }
    return bore;
}

/// The keys that the bake and a node share.
std::vector<std::string_view> material_keys() {
    std::vector<std::string_view> keys = {"material", "pattern", "bullet_hole", "interior"};
    for (const NamedOption& option : option_table()) {
        if (option.scope != OptionScope::bake) keys.push_back(option.name);
    }
    return keys;
}

MaterialChoice read_material(const Field& field) {
    MaterialChoice choice;
    if (const auto material = field.find("material")) choice.material = &read_choice(*material, presets);
    if (const auto pattern = field.find("pattern")) choice.pattern = read_choice(*pattern, patterns).pattern;
    if (const auto hole = field.find("bullet_hole")) choice.bullet_hole = read_choice(*hole, bullet_holes).hole;
    choice.settings = read_settings(field);
    return choice;
}

/// A preset's name, or an object of options.
MaterialChoice read_node_material(const Field& field) {
    if (!field.is_object()) return {.material = &read_choice(field, presets)};
    field.allow_keys(material_keys());
    return read_material(field);
}

std::vector<NodeMaterial> read_node_materials(const Field& field) {
    std::vector<NodeMaterial> materials;
    for (const std::string& nodes : field.keys()) {
        materials.push_back({nodes, read_node_material(field.at(nodes))});
    }
    return materials;
}

/// A preset's name, or an image.
InteriorChoice read_interior(const Field& field, std::optional<std::string> nodes, const fs::path& folder) {
    if (!field.is_text()) field.refuse_value(interior_rule());
    if (const Preset* preset = find_named(presets, field.text())) return {std::move(nodes), preset};
    fs::path image = read_path(field, folder);
    if (!is_image_path(image)) field.refuse_value(interior_rule());
    return {std::move(nodes), nullptr, std::move(image)};
}

/// Those among the options of `materials`, and the bake's own: one for everything, or an object of them by node.
std::vector<InteriorChoice> read_interiors(const Field& bake, const fs::path& folder) {
    std::vector<InteriorChoice> interiors;
    const std::optional<Field> materials = bake.find("materials");
    for (const std::string& nodes : materials ? materials->keys() : std::vector<std::string>()) {
        const Field material = materials->at(nodes);
        const std::optional<Field> own = material.is_object() ? material.find("interior") : std::nullopt;
        if (own) interiors.push_back(read_interior(*own, nodes, folder));
    }
    const std::optional<Field> field = bake.find("interior");
    if (!field) return interiors;
    if (!field->is_object()) {
        interiors.push_back(read_interior(*field, std::nullopt, folder));
        return interiors;
    }
    for (const std::string& nodes : field->keys()) {
        interiors.push_back(read_interior(field->at(nodes), nodes, folder));
    }
    return interiors;
}

Recipe read_recipe(const Field& bake) {
    Recipe recipe{read_material(bake)};
    if (const auto materials = bake.find("materials")) recipe.materials = read_node_materials(*materials);
    if (const auto sites = bake.find("site")) {
        recipe.sites = read_sites(*sites);
        if (recipe.pattern.value_or(Pattern::voronoi) != Pattern::voronoi)
            sites->refuse("goes with the pattern voronoi");
    }
    if (const auto bores = bake.find("bores")) recipe.bores = read_list(*bores, read_baked_bore);
    recipe.nodes.skip = read_names(bake.find("skip"));
    recipe.nodes.keep = read_names(bake.find("keep"));
    recipe.nodes.sheet = read_names(bake.find("sheet"));
    recipe.nodes.solid = read_names(bake.find("solid"));
    recipe.nodes.breaks = read_names(bake.find("break"));
    recipe.nodes.include = read_names(bake.find("include"));
    if (const auto anchors = bake.find("anchor")) read_anchors(*anchors, recipe);
    read_pose(bake, recipe);
    return recipe;
}

std::vector<std::string_view> bake_keys() {
    std::vector<std::string_view> keys = material_keys();
    for (const NamedOption& option : option_table()) {
        if (option.scope == OptionScope::bake) keys.push_back(option.name);
    }
    keys.insert(keys.end(), {"materials", "site", "cells", "skip", "keep", "sheet", "solid", "scale", "search",
                             "threads", "bores", "break", "animation", "time", "skinned", "include", "up", "anchor"});
    return keys;
}

}  // namespace

BakeRequest read_bake(const Field& field, const fs::path& folder) {
    field.allow_keys(bake_keys());
    BakeRequest request{.recipe = read_recipe(field), .given = field.keys()};
    request.recipe.interiors = read_interiors(field, folder);
    if (const auto cells = field.find("cells")) request.cells = read_path(*cells, folder);
    if (const auto scale = field.find("scale")) request.scale = scale->positive_number();
    if (const auto up = field.find("up")) request.is_z_up = read_choice(*up, up_axes).is_z;
    if (const auto threads = field.find("threads")) request.threads = threads->whole_number(0, max_threads);
    if (const auto search = field.find("search")) {
        request.search = read_one_or_several(*search, [&](const Field& item) { return read_path(item, folder); });
    }
    return request;
}

fs::path read_path(const Field& field, const fs::path& folder) {
    std::string text = field.text();
    if (text.empty() || text.find('\0') != std::string::npos) field.refuse_value("takes a path");
    std::replace(text.begin(), text.end(), '\\', '/');  // So that a script from Windows runs anywhere.
    return folder / std::u8string(text.begin(), text.end());
}

}  // namespace sunder::script
