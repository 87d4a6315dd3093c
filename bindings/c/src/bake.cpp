#include "harm.hpp"
#include "material.hpp"
#include "objects.hpp"

namespace sunder::c {
namespace {

/// The material that the defaults point to must be no larger than the caller's struct, of which only the size of the
/// options tells. So the options must grow whenever a material does.
const sunder_material& default_material(sunder_preset preset, std::size_t options_size) {
    static_assert(sizeof(sunder_material) == 164, "tell this size from the earlier ones here");
    if (options_size > offsetof(sunder_bake_options, roughness)) return preset_material(preset);
    return options_size > offsetof(sunder_bake_options, piece_size) ? second_preset_material(preset)
                                                                    : first_preset_material(preset);
}

template <class T>
std::vector<View<T>> sets_of(std::span<const sunder_view> views, std::uint32_t vertex_count, const char* name) {
    std::vector<View<T>> sets;
    for (const sunder_view& view : views) {
        sets.push_back(view_of<T>(view, vertex_count, name));
    }
    return sets;
}

Part part_of(const sunder_part* given) {
    auto part = read<Part>(given, "parts");
    const std::uint32_t count = given->vertex_count;
    if (count > 0 && given->positions.first == nullptr) fail_as_null("positions.first");
    part.positions = view_of<Vec3>(given->positions, count, "positions");
    part.indices = index_view_of(given->indices);
    part.normals = view_of<Vec3>(given->normals, count, "normals");
    part.tangents = view_of<Vec4>(given->tangents, count, "tangents");
    part.joints = view_of<Joints>(given->joints, count, "joints");
    part.weights = view_of<Vec4>(given->weights, count, "weights");

    const auto uv_sets = span_of<sunder_view>(given->uv_sets, given->uv_set_count, "uv_sets");
    const auto color_sets = span_of<sunder_view>(given->color_sets, given->color_set_count, "color_sets");
    part.uv_sets = sets_of<Vec2>(uv_sets, count, "uv_sets");
    part.color_sets = sets_of<Vec4>(color_sets, count, "color_sets");

    part.transform = matrix_or_identity(given->transform);
    if (given->material != nullptr) part.material = read_material(given->material);
    if (given->name != nullptr) part.name = given->name;
    return part;
}

Cell cell_of(const sunder_cell* given) {
    const std::span<const Vec3> points = span_of<Vec3>(given->points, given->point_count, "points");
    Cell cell = Cell::from_points(points);
    const IndexView indices = index_view_of(given->indices);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        cell.indices.push_back(indices[i]);
    }
    if (given->name != nullptr) cell.name = given->name;
    return cell;
}

BakeOptions bake_options_of(const sunder_bake_options* given) {
    auto options = read_options<BakeOptions>(given);
    if (given == nullptr) return options;

    if (given->material != nullptr) options.material = read_material(given->material);
    options.cells = read_each(given->cells, given->cell_count, "cells", cell_of);
    options.bores = bores_of(given->bores, given->bore_count);
    options.anchors = read_all<Anchor>(given->anchors, given->anchor_count, "anchors");

    const auto sites = span_of<Vec3>(given->sites, given->site_count, "sites");
    const auto parents = span_of<std::uint16_t>(given->joint_parents, given->joint_count, "joint_parents");
    options.sites.assign(sites.begin(), sites.end());
    options.joint_parents.assign(parents.begin(), parents.end());
    return options;
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_bake_options_defaults(sunder_preset preset, sunder_bake_options* out) {
    return guarded([&] {
        auto options = to<sunder_bake_options>(preset_options(preset));
        options.material = &default_material(preset, size_of(out, "out"));
        // In a struct that has no room for roughness, relief stands in for it.
        if (out->size <= offsetof(sunder_bake_options, roughness)) options.relief += options.roughness / 2;
        write_record(out, options);
    });
}

sunder_status sunder_material_of(const sunder_bake_options* options, sunder_material* out) {
    return guarded([&] { write(out, material_of(bake_options_of(options))); });
}

sunder_status sunder_bake(const sunder_part* parts, uint32_t part_count, const sunder_bake_options* options,
                          const sunder_services* services, sunder_asset** out) {
    return create(out, [&] {
        const std::vector<Part> subject = read_each(parts, part_count, "parts", part_of);
        const LentServices lent(services);
        return Object<sunder_asset>{{lent.memory}, value_of(bake(subject, bake_options_of(options), lent.services))};
    });
}

sunder_status sunder_mode_options_defaults(sunder_mode_options* out) {
    return guarded([&] { write(out, ModeOptions{}); });
}

sunder_status sunder_bake_modes(const sunder_asset* asset, const sunder_mode_options* options,
                                const sunder_services* services, sunder_asset** out) {
    return create(out, [&] {
        const LentServices lent(services);
        Object<sunder_asset> copy = object_of(asset);
        copy.memories.push_back(lent.memory);
        copy.asset = value_of(bake_modes(copy.asset, read_options<ModeOptions>(options), lent.services));
        return copy;
    });
}
