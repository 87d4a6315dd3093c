#include "objects.hpp"

#include <set>

namespace sunder::c {
namespace {

AssemblyOptions assembly_options_of(const sunder_assembly_options* given) {
    auto options = read_options<AssemblyOptions>(given);
    if (given != nullptr) options.anchors = read_all<Anchor>(given->anchors, given->anchor_count, "anchors");
    return options;
}

/// Handles that are destroyed unless the call that makes them goes through.
using NewAssets = std::vector<std::unique_ptr<sunder_asset, decltype(&sunder_asset_destroy)>>;

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_placement(const sunder_vec3* at, float yaw, sunder_matrix* out) {
    return guarded([&] { required(out, "out") = to<sunder_matrix>(placement(vec3_of(at, "at"), yaw)); });
}

sunder_status sunder_assembly_options_defaults(sunder_assembly_options* out) {
    return guarded([&] { write(out, AssemblyOptions{}); });
}

sunder_status sunder_assemble(const sunder_module* modules, uint32_t module_count,
                              const sunder_assembly_options* options, const sunder_services* services,
                              sunder_asset** out) {
    return create(out, [&] {
        const LentServices lent(services);
        // The assembly shares its modules' data, so it holds their memories too.
        std::set<Memory> memories{lent.memory};
        const std::vector<Module> placed = read_each(modules, module_count, "modules", [&](const sunder_module* given) {
            const Object<sunder_asset>& source = object_of(given->asset);
            memories.insert(source.memories.begin(), source.memories.end());
            return Module{source.asset, to<Matrix>(given->transform), given->slot_offset};
        });
        return Object<sunder_asset>{{memories.begin(), memories.end()},
                                    value_of(assemble(placed, assembly_options_of(options), lent.services))};
    });
}

sunder_status sunder_asset_modules(const sunder_asset* asset, sunder_module* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        const Object<sunder_asset>& whole = object_of(asset);
        const std::vector<Module> modules = modules_of(whole.asset);
        NewAssets made;
        made.reserve(std::min<std::size_t>(capacity, modules.size()));
        list(out, capacity, count).fill(modules, [&](const Module& placed) {
            auto object = std::make_unique<Object<sunder_asset>>(Object<sunder_asset>{whole.memories, placed.asset});
            made.emplace_back(handle_for(std::move(object)), sunder_asset_destroy);
            return sunder_module{.size = 0,
                                 .slot_offset = placed.slot_offset,
                                 .asset = made.back().get(),
                                 .transform = to<sunder_matrix>(placed.transform)};
        });
        for (auto& handle : made) {
            std::ignore = handle.release();
        }
    });
}
