#include "view/demos/shows.hpp"

#include "script/names.hpp"
#include "view/embedded.hpp"
#include "view/failure.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

std::string demo_names() {
    return script::list_names(script::names_of(demos()));
}

/// The demo that a script names, once it is known to have the keys that the script presses.
const Demo* demo_for(const std::string& name, const script::ViewSettings& view) {
    const Demo* demo = view.demo.empty() ? &model_demo() : script::find_named(demos(), view.demo);
    if (demo == nullptr) {
        throw Failure(
            fmt::format("{}: view.demo: no demo is called '{}'; there are {}", name, view.demo, demo_names()));
    }
    for (const script::Input& input : view.inputs) {
        if (!input.key) continue;
        const auto has_key = [&](const Binding& binding) { return binding.keys.find(*input.key) != std::string::npos; };
        // A script may not write files.
        const bool exports = demo == &model_demo() && (*input.key == 'e' || *input.key == 'k');
        if (exports || std::none_of(demo->bindings.begin(), demo->bindings.end(), has_key)) {
            throw Failure(fmt::format("{}: view.inputs: a script cannot press '{}' in the view '{}', at tick {}", name,
                                      *input.key, demo->name, input.tick));
        }
    }
    return demo;
}

}  // namespace

bool has_own_script(const std::string& name) {
    return script::find_named(demos(), name) != nullptr || is_json(name);
}

Show find_show(const std::string& name, const script::BakeRequest& request) {
    if (has_own_script(name)) {
        script::Script script =
            must(is_json(name) ? script::read_script(name) : script::parse_script(embedded(name + ".json")));
        must(check_bake_request(name, script));
        const auto animates = [](const script::Input& input) { return input.animation.has_value(); };
        if (std::ranges::any_of(script.view.inputs, animates)) script.bake.recipe.skinned = true;
        return {name, demo_for(name, script.view), std::move(script)};
    }
    if (!script::builtin_name(name) && !std::filesystem::path(name).has_extension()) {
        throw Failure(fmt::format("'{}' is no model, script or demo; the demos are {}", name, demo_names()));
    }
    script::Script script{.model = name, .bake = request};
    script.blood.amount = 0.03F;  // A blast opens hundreds of wounds at once.

    // A character is baked to be posed, and an animation that is asked for plays rather than stands still.
    script::Recipe& recipe = script.bake.recipe;
    std::optional<script::Posing> animation;
    if (recipe.animation) animation = {*std::exchange(recipe.animation, {}), recipe.time};
    recipe.skinned = true;
    return {name, &model_demo(), std::move(script), true, animation};
}

}  // namespace sunder::app::view
