#include "script/assembly_plan.hpp"

#include "script/names.hpp"
#include "script/overlay.hpp"
#include "script/points.hpp"
#include "script/script.hpp"

#include <sunder/assembly.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

namespace sunder::script {
namespace {

constexpr float farthest_module = 1e5F;  ///< As `assemble` has it, which cannot name the entry.

/// The same for every spelling of one file's path. A link keeps its own folder, as paths within it are relative to
/// that.
std::string identity_of(const std::string& model) {
    if (builtin_name(model)) return model;
    std::error_code error;
    const std::filesystem::path path = std::filesystem::absolute(model, error);
    const std::filesystem::path folder = std::filesystem::canonical(path.parent_path(), error);
    return error ? model : (folder / path.filename()).string();
}

/// What the scripts around an entry hand down to it.
struct Surroundings {
    BakeRequest defaults{};
    BakeRequest overrides{};
    Vec3 at{};
    float yaw = 0;
    float scale = 1;
    std::string place{};
};

/// What is left of a request for one module, once the whole assembly has taken its share.
BakeRequest module_share(BakeRequest request) {
    request.recipe.anchors.clear();
    request.recipe.stands_on_ground = false;
    request.recipe.skinned = false;
    std::erase_if(request.recipe.settings, [](const OptionSetting& one) { return one.option().name == "rest_margin"; });
    std::erase_if(request.given, [](const std::string& name) {
        return name == "anchor" || name == "rest_margin" || name == "rest-margin" || name == "threads" ||
               name == "skinned";
    });
    return request;
}

class Planner {
public:
    Result<AssemblyPlan> plan(const std::string& model, const BakeRequest& request) && {
        const bool is_held = request.assembly != nullptr;
        const Result<const BakeRequest*> script = is_held ? &request : read(model);
        if (!script) return script.error();
        const BakeRequest given = is_held ? BakeRequest{} : request;

        BakeRequest own = overlay({}, **script);
        scale_request(own, given.scale);
        plan_.whole = overlay(own, given);
        open_.push_back(identity_of(model));
        share_patterns(given.recipe);
        const Status added = add_entries(**script, {.overrides = module_share(given), .scale = given.scale});
        if (!added) return about(model, added.error());
        return std::move(plan_);
    }

private:
    /// Each script is read once.
    Result<const BakeRequest*> read(const std::string& path) {
        const std::string identity = identity_of(path);
        if (const auto found = scripts_.find(identity); found != scripts_.end()) return &found->second;
        Result<Script> script = read_script(path);
        if (!script) return script.error();
        if (!script->bake.assembly) {
            return Error{ErrorCode::invalid_input,
                         path + ": only a script with an assembly serves as a model; give its own, " + script->model};
        }
        plan_.scripts.push_back(path);
        return &scripts_.emplace(identity, std::move(script->bake)).first->second;
    }

    void share_patterns(const Recipe& recipe) {
        for (const NodeMaterial& material : recipe.materials) {
            plan_.shared_patterns.insert(material.nodes);
        }
        for (const InteriorChoice& interior : recipe.interiors) {
            if (interior.nodes) plan_.shared_patterns.insert(*interior.nodes);
        }
        for (const auto list : node_lists) {
            plan_.shared_patterns.insert((recipe.nodes.*list).begin(), (recipe.nodes.*list).end());
        }
    }

    Status add_entries(const BakeRequest& script, const Surroundings& around) {
        share_patterns(script.recipe);
        BakeRequest own = module_share(overlay({}, script));
        scale_request(own, around.scale);
        const BakeRequest defaults = overlay(around.defaults, own);
        const Matrix frame = placement(around.at, around.yaw);
        for (std::size_t i = 0; i < script.assembly->size(); ++i) {
            const AssemblyEntry& entry = (*script.assembly)[i];
            const std::string place = "assembly[" + std::to_string(i) + "]";
            BakeRequest overrides = entry.bake;
            scale_request(overrides, around.scale);
            const Surroundings inner{
                .defaults = defaults,
                .overrides = overlay(overrides, around.overrides),
                .at = moved_point(frame, scaled_point(entry.at, around.scale)),
                .yaw = std::fmod(around.yaw + entry.yaw, 360.0F),
                .scale = around.scale * (entry.bake.gives("scale") ? entry.bake.scale : script.scale),
                .place = around.place + place};
            const Status added = is_json(entry.model) ? add_script(entry, inner) : add_module(entry.model, inner);
            if (!added) return about(place, added.error());
        }
        return {};
    }

    Status add_script(const AssemblyEntry& entry, Surroundings around) {
        const std::string identity = identity_of(entry.model);
        if (std::ranges::find(open_, identity) != open_.end()) {
            return Error{ErrorCode::invalid_input, entry.model + ": an assembly cannot include itself"};
        }
        if (open_.size() == max_assembly_depth) {
            return Error{ErrorCode::limit_exceeded, entry.model + ": is nested deeper than the limit of 16 assemblies"};
        }
        const Result<const BakeRequest*> script = read(entry.model);
        if (!script) return script.error();
        share_patterns(entry.bake.recipe);
        around.place += ": " + entry.model + ": ";
        open_.push_back(identity);
        const Status added = add_entries(**script, around);
        open_.pop_back();
        return added ? added : about(entry.model, added.error());
    }

    Status add_module(const std::string& model, const Surroundings& around) {
        if (plan_.placements.size() == max_modules) {
            return Error{ErrorCode::limit_exceeded, "takes the assembly past the limit of 16,384 modules"};
        }
        if (!(std::hypot(around.at.x, around.at.y, around.at.z) <= farthest_module)) {
            return Error{ErrorCode::limit_exceeded, "stands farther from the origin than the limit of 100,000"};
        }
        // A stored asset has no use for defaults, but it would be wrong at any other size.
        BakeRequest bake = overlay(is_stored(model) ? BakeRequest{} : around.defaults, around.overrides);
        bake.scale = around.scale;
        if (is_stored(model) && (!bake.given.empty() || bake.scale != 1)) {
            const std::string option = bake.given.empty() ? "scale" : bake.given.front();
            return Error{ErrorCode::invalid_option, option + " cannot apply to " + model + ", which is baked already"};
        }

        std::vector<std::size_t>& bakes = modules_by_model_[identity_of(model)];
        const auto is_alike = [&](std::size_t index) { return bakes_alike(plan_.modules[index].bake, bake); };
        auto found = std::ranges::find_if(bakes, is_alike);
        if (found == bakes.end()) {
            found = bakes.insert(bakes.end(), plan_.modules.size());
            plan_.modules.push_back({model, std::move(bake), around.place});
        }
        ++plan_.modules[*found].uses;
        plan_.placements.push_back({*found, placement(around.at, around.yaw)});
        return {};
    }

    AssemblyPlan plan_;
    std::map<std::string, BakeRequest> scripts_;                        ///< By identity.
    std::map<std::string, std::vector<std::size_t>> modules_by_model_;  ///< Likewise.
    std::vector<std::string> open_;  ///< The scripts whose entries are being added, from the outermost.
};

}  // namespace

bool is_assembly(const std::string& model, const BakeRequest& request) {
    return request.assembly || is_json(model);
}

Result<AssemblyPlan> plan_assembly(const std::string& model, const BakeRequest& request) {
    return Planner().plan(model, request);
}

BakeRequest without_idle_patterns(BakeRequest request, const Subject& subject, const std::set<std::string>& optional) {
    const auto is_idle = [&](const std::string& pattern) {
        return optional.contains(pattern) && !check_patterns(subject, {pattern}, "");
    };
    std::erase_if(request.recipe.materials, [&](const NodeMaterial& material) { return is_idle(material.nodes); });
    std::erase_if(request.recipe.interiors,
                  [&](const InteriorChoice& one) { return one.nodes && is_idle(*one.nodes); });
    for (const auto list : node_lists) {
        std::erase_if(request.recipe.nodes.*list, is_idle);
    }
    return request;
}

}  // namespace sunder::script
