#include "common/assembly_job.hpp"

#include "common/joint_notes.hpp"
#include "common/source.hpp"
#include "common/warnings.hpp"
#include "script/anchors.hpp"
#include "script/names.hpp"
#include "script/stopwatch.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sunder::app {
namespace {

using script::about;

/// Each slot of a module takes a place in the assembly's list of materials.
constexpr std::uint32_t max_module_slots = 65'536;

struct BakedModule {
    Baked baked;
    std::uint32_t slots = 0;  ///< One more than the highest that its meshes may have.
};

/// A game may have numbered its slots in any way, and only the meshes tell how.
Result<BakedModule> load_module(const std::string& name) {
    Result<Baked> baked = load_stored(name);
    if (!baked) return baked.error();
    std::uint32_t highest = 0;
    Mesh mesh;
    for (const FragmentId id : baked->asset.finest().fragments) {
        if (const Status built = baked->asset.mesh(id, mesh); !built) return about(name, built.error());
        if (!mesh.joints.empty()) {
            return Error{ErrorCode::invalid_input,
                         name + ": is skinned, so it cannot be a module; give its source, which is baked as it stands"};
        }
        for (const Primitive& primitive : mesh.primitives) {
            highest = std::max(highest, primitive.slot);
        }
    }
    if (highest >= max_module_slots) {
        return Error{ErrorCode::limit_exceeded, name + ": has a slot past the limit of 65,535 for a module"};
    }
    return BakedModule{*std::move(baked), highest + 1};
}

class AssemblyBaker {
public:
    AssemblyBaker(const script::AssemblyPlan& plan, const Services& services) : plan_(plan), services_(services) {}

    Result<Baked> bake(const std::string& name) {
        for (const script::PlannedModule& planned : plan_.modules) {
            if (const Status added = add(planned); !added) return about(planned.place, added.error());
        }
        const std::vector<std::string> shared(plan_.shared_patterns.begin(), plan_.shared_patterns.end());
        if (const Status met = script::check_patterns(all_nodes_, shared, "choose"); !met) return met.error();

        std::vector<Module> modules;
        for (const script::Placement& placed : plan_.placements) {
            const std::optional<Added>& added = added_[placed.module];
            if (!added) continue;
            modules.push_back({added->asset, placed.transform, notes_.slot_offset(added->number)});
            notes_.place(added->number);
        }
        if (modules.empty()) return Error{ErrorCode::invalid_input, "every node is skipped, so nothing is left"};

        const script::Stopwatch assembling;
        const Result<Asset> asset = script::assemble_by_recipe(modules, {}, plan_.whole.recipe, services_);
        if (!asset) return asset.error();
        bake_ms_ += assembling.milliseconds();
        if (const Status held = script::check_anchors_hold(*asset, plan_.whole.recipe.anchors); !held)
            return held.error();
        return Baked{name, *asset, std::move(notes_).finish(), std::nullopt, read_ms_, bake_ms_};
    }

private:
    struct Added {
        Asset asset;
        std::size_t number = 0;  ///< In `notes_`.
    };

    Status add(const script::PlannedModule& planned) {
        added_.emplace_back();
        if (is_stored(planned.model)) return keep(planned, load_module(planned.model));

        Result<Source> source = read_source(planned.model, planned.bake);
        if (!source) return source.error();
        const script::Subject& subject = source->subject;
        for (const auto* paths : {&subject.node_paths, &subject.left_out_paths}) {
            all_nodes_.left_out_paths.insert(all_nodes_.left_out_paths.end(), paths->begin(), paths->end());
        }
        script::BakeRequest request = script::without_idle_patterns(planned.bake, subject, plan_.shared_patterns);
        const auto is_skipped = [&](const Part& part) {
            return script::picks(request.recipe.nodes.skip, subject.node_paths[part.tag]);
        };
        if (std::ranges::all_of(subject.parts, is_skipped)) return {};
        if (Status read = read_cells(request); !read) return read;

        std::uint32_t slots = 0;
        for (const Part& part : subject.parts) {
            slots = std::max(slots, part.slot + 1);
        }
        Result<Baked> baked = bake_source(planned.model, *std::move(source), request, Purpose::module, services_);
        if (!baked) return baked.error();
        return keep(planned, BakedModule{*std::move(baked), slots});
    }

    Status keep(const script::PlannedModule& planned, const Result<BakedModule>& module) {
        if (!module) return module.error();
        const Baked& baked = module->baked;
        fragments_ += planned.uses * baked.asset.finest().fragments.size();
        if (fragments_ > max_fragments) {
            return Error{ErrorCode::limit_exceeded, "takes the assembly past the limit of 1 million fragments"};
        }
        read_ms_ += baked.read_ms;
        bake_ms_ += baked.bake_ms;
        added_.back() = Added{baked.asset, notes_.add(baked, module->slots)};
        for (const std::string& warning : warnings_of(baked)) {
            notes_.warn(planned.place + ": " + baked.name + ": " + warning);
        }
        return {};
    }

    const script::AssemblyPlan& plan_;
    const Services& services_;
    std::vector<std::optional<Added>> added_;  ///< For each of the plan's modules, unless all its nodes are skipped.
    JointNotes notes_;
    script::Subject all_nodes_;  ///< It has no parts, and names the nodes of every module as left out.
    std::uint64_t fragments_ = 0;
    double read_ms_ = 0;
    double bake_ms_ = 0;
};

}  // namespace

Result<Baked> bake_assembly(const std::string& name, const script::AssemblyPlan& plan, const Services& services) {
    Result<Baked> baked = AssemblyBaker(plan, services).bake(name);
    if (!baked) return about(name, baked.error());
    return baked;
}

}  // namespace sunder::app
