#include "objects.hpp"

namespace sunder::c {
namespace {

sunder_fragment baked_fragment(const Fragment& fragment) {
    return to<sunder_fragment>(LiveFragment{fragment});
}

sunder_bond baked_bond(const Bond& bond) {
    return to<sunder_bond>(LiveBond{bond});
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_asset_load(const void* data, uint32_t count, const sunder_allocator* allocator,
                                sunder_asset** out) {
    return create(out, [&] {
        const Memory memory = memory_of(allocator);
        return Object<sunder_asset>{{memory}, value_of(Asset::load(bytes_of(data, count, "data"), memory.get()))};
    });
}

sunder_status sunder_asset_destroy(sunder_asset* asset) {
    return destroy(asset);
}

sunder_status sunder_asset_save(const sunder_asset* asset, const void* attachment, uint32_t count, sunder_bytes* out) {
    return guarded([&] {
        check(object_of(asset).asset.save(object_of(out).edit.bytes, bytes_of(attachment, count, "attachment")));
    });
}

sunder_status sunder_asset_attachment(const sunder_asset* asset, const uint8_t** data, uint32_t* count) {
    return guarded([&] { lend(object_of(asset).asset.attachment(), data, count); });
}

sunder_status sunder_asset_digest(const sunder_asset* asset, uint64_t* out) {
    return guarded([&] { required(out, "out") = object_of(asset).asset.digest(); });
}

sunder_status sunder_asset_fragments(const sunder_asset* asset, sunder_fragment* out, uint32_t capacity,
                                     uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(asset).asset.fragments(), baked_fragment); });
}

sunder_status sunder_asset_material(const sunder_asset* asset, sunder_fragment_id fragment, sunder_material* out) {
    return guarded([&] {
        const Fragment* const found = object_of(asset).asset.fragment(FragmentId{fragment});
        if (found == nullptr) fail(SUNDER_UNKNOWN_ID, "the asset has no fragment " + std::to_string(fragment));
        write(out, found->material);
    });
}

sunder_status sunder_asset_frontier(const sunder_asset* asset, uint32_t pieces, sunder_fragment_id* out,
                                    uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(asset).asset.frontier(pieces).fragments); });
}

sunder_status sunder_asset_bonds(const sunder_asset* asset, uint32_t pieces, sunder_bond* out, uint32_t capacity,
                                 uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(asset).asset.frontier(pieces).bonds, baked_bond); });
}

sunder_status sunder_asset_mesh(const sunder_asset* asset, sunder_fragment_id fragment,
                                const sunder_mesh_options* options, sunder_mesh* out) {
    return guarded([&] {
        check(
            object_of(asset).asset.mesh(FragmentId{fragment}, object_of(out).mesh, read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_asset_collider(const sunder_asset* asset, sunder_fragment_id fragment, sunder_hulls* out) {
    return guarded([&] {
        fill_one_hull(out, [&](Hull& hull) { return object_of(asset).asset.collider(FragmentId{fragment}, hull); });
    });
}

sunder_status sunder_asset_compound(const sunder_asset* asset, sunder_fragment_id fragment, sunder_hulls* out) {
    return guarded([&] { check(object_of(asset).asset.compound(FragmentId{fragment}, object_of(out).hulls)); });
}

sunder_status sunder_asset_cell(const sunder_asset* asset, sunder_fragment_id fragment, sunder_hulls* out) {
    return guarded([&] {
        fill_one_hull(out, [&](Hull& hull) { return object_of(asset).asset.cell(FragmentId{fragment}, hull); });
    });
}

sunder_status sunder_asset_ejecta(const sunder_asset* asset, sunder_outcome* out) {
    return guarded([&] {
        std::vector<Plug> plugs;
        object_of(asset).asset.ejecta(plugs);
        object_of(out) = {.ejecta = std::make_shared<HeldEjecta>(std::move(plugs))};
    });
}

sunder_status sunder_asset_modes(const sunder_asset* asset, sunder_modes** out) {
    return guarded([&] {
        required(out, "out") = nullptr;
        const Modes* const modes = object_of(asset).asset.modes();
        if (modes != nullptr) *out = handle_for(std::make_unique<Object<sunder_modes>>(Object<sunder_modes>{*modes}));
    });
}

sunder_status sunder_asset_mode_cells(const sunder_asset* asset, sunder_fragment_id* out, uint32_t capacity,
                                      uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(asset).asset.mode_cells()); });
}

sunder_status sunder_asset_report(const sunder_asset* asset, sunder_bake_report* out) {
    return guarded([&] { write(out, object_of(asset).asset.report()); });
}

sunder_status sunder_asset_repairs(const sunder_asset* asset, sunder_repair* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(asset).asset.report().repairs); });
}
