#include "script/overlay.hpp"

#include "script/points.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::script {
namespace {

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

const OptionSetting* last_setting(const Recipe& recipe, const NamedOption& option) {
    const auto sets_it = [&](const OptionSetting& setting) { return &setting.option() == &option; };
    const auto found = std::find_if(recipe.settings.rbegin(), recipe.settings.rend(), sets_it);
    return found == recipe.settings.rend() ? nullptr : &*found;
}

std::vector<OptionSetting> overlay_settings(const BakeRequest& lower, const BakeRequest& upper) {
    std::vector<OptionSetting> settings;
    for (const NamedOption& option : option_table()) {
        const OptionSetting* setting = last_setting(upper.recipe, option);
        // A size from below would override a count from above.
        const bool is_overruled = option.name == "piece_size" && (upper.gives("pieces") || upper.gives("site"));
        if (setting == nullptr && !is_overruled) setting = last_setting(lower.recipe, option);
        if (setting != nullptr) settings.push_back(*setting);
    }
    return settings;
}

void overlay_recipe(Recipe& recipe, const Recipe& upper) {
    if (upper.material != nullptr) recipe.material = upper.material;
    if (upper.pattern) recipe.pattern = upper.pattern;
    if (upper.bullet_hole) recipe.bullet_hole = upper.bullet_hole;
    if (!upper.sites.empty() || upper.pattern.value_or(Pattern::voronoi) != Pattern::voronoi)
        recipe.sites = upper.sites;
    if (upper.animation) std::tie(recipe.animation, recipe.time) = std::tie(upper.animation, upper.time);
    append(recipe.materials, upper.materials);
    append(recipe.interiors, upper.interiors);
    for (const auto list : node_lists) {
        append(recipe.nodes.*list, upper.nodes.*list);
    }
    append(recipe.bores, upper.bores);
    append(recipe.anchors, upper.anchors);
    recipe.stands_on_ground = recipe.stands_on_ground || upper.stands_on_ground;
}

bool is_same_bore(const Bore& a, const Bore& b) {
    const auto fields = [](const Bore& bore) {
        return std::tie(bore.from, bore.to, bore.radius, bore.sides, bore.jaggedness, bore.flare, bore.shatter);
    };
    return fields(a) == fields(b);
}

}  // namespace

BakeRequest overlay(const BakeRequest& lower, const BakeRequest& upper) {
    BakeRequest request{.recipe = lower.recipe,
                        .cells = upper.cells.empty() ? lower.cells : upper.cells,
                        .scale = upper.gives("scale") ? upper.scale : lower.scale,
                        .is_z_up = upper.gives("up") ? upper.is_z_up : lower.is_z_up,
                        .search = lower.search,
                        .threads = upper.gives("threads") ? upper.threads : lower.threads,
                        .given = lower.given};
    overlay_recipe(request.recipe, upper.recipe);
    request.recipe.settings = overlay_settings(lower, upper);
    append(request.search, upper.search);
    append(request.given, upper.given);
    return request;
}

bool bakes_alike(const BakeRequest& a, const BakeRequest& b) {
    const auto fields = [](const BakeRequest& request) {
        const Recipe& recipe = request.recipe;
        return std::tie(static_cast<const MaterialChoice&>(recipe), recipe.materials, recipe.interiors, recipe.sites,
                        recipe.nodes, recipe.animation, recipe.time, request.cells, request.scale, request.is_z_up,
                        request.search);
    };
    return fields(a) == fields(b) && std::ranges::equal(a.recipe.bores, b.recipe.bores, is_same_bore);
}

void scale_request(BakeRequest& request, float scale) {
    request.scale *= scale;
    for (Vec3& site : request.recipe.sites) {
        site = scaled_point(site, scale);
    }
    for (Bore& bore : request.recipe.bores) {
        bore.from = scaled_point(bore.from, scale);
        bore.to = scaled_point(bore.to, scale);
        bore.radius *= scale;
    }
    for (Anchor& anchor : request.recipe.anchors) {
        anchor = scaled_anchor(anchor, scale);
    }
}

}  // namespace sunder::script
