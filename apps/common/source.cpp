#include "common/source.hpp"

#include "common/units.hpp"
#include "script/anchors.hpp"
#include "script/building_bake.hpp"
#include "script/names.hpp"
#include "script/stopwatch.hpp"

#include <sunder/bake.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

namespace sunder::app {
namespace {

using script::about;

io::ReadOptions read_options_of(const script::BakeRequest& request) {
    return {.scale = request.scale, .search = request.search, .up = request.is_z_up ? io::UpAxis::z : io::UpAxis::y};
}

Status make_builtin(std::string_view name, float scale, Source& source) {
    if (const std::shared_ptr<script::Building> building = script::builtin_building(name)) {
        script::scale_building(*building, scale);
        source.building = building;
        source.subject = script::joint_subject(*building);
        return {};
    }
    Result<script::Subject> subject = script::builtin_subject(name);
    if (!subject) return subject.error();
    source.subject = *std::move(subject);
    script::scale_subject(source.subject, scale);
    return {};
}

Status read_file(const std::string& path, const script::BakeRequest& request, Source& source) {
    const script::Recipe& recipe = request.recipe;
    io::ReadOptions options = read_options_of(request);
    options.bind_pose = recipe.skinned || recipe.animation;
    options.keep_carried = recipe.skinned;
    options.include = [&](const auto& node) { return script::picks(recipe.nodes.include, node); };
    Result<io::Model> read = io::read_model(path, options);
    if (!read) return read.error();
    const io::Model& model = source.model = *std::move(read);
    source.subject = {.parts = model.parts, .node_paths = model.node_paths, .buffers = model.data, .rig = model.rig};
    for (const io::LeftOutNode& node : model.left_out) {
        source.subject.left_out_paths.push_back(node.path);
    }
    return {};
}

/// One cell for each node, though it may be drawn as several primitives.
std::vector<Cell> cells_of(const io::Model& model) {
    std::vector<Cell> cells;
    std::map<std::uint64_t, std::size_t> cell_of_node;
    for (const Part& part : model.parts) {
        const auto [entry, is_new] = cell_of_node.emplace(part.tag, cells.size());
        if (is_new) cells.push_back({.name = part.name});
        Cell& cell = cells[entry->second];

        const Cell more = Cell::from_mesh(part.positions, part.indices, part.transform);
        const auto first = static_cast<std::uint32_t>(cell.points.size());
        cell.points.insert(cell.points.end(), more.points.begin(), more.points.end());
        for (const std::uint32_t index : more.indices) {
            cell.indices.push_back(first + index);
        }
    }
    return cells;
}

/// Reads those that a later choice overrides too, so that a wrong path never passes in silence.
Status read_interior_images(const script::Recipe& recipe, Source& source) {
    for (const script::InteriorChoice& choice : recipe.interiors) {
        if (choice.preset != nullptr || source.images.contains(choice.image)) continue;
        Result<io::ImageFile> image = io::read_image(choice.image);
        if (!image) return about("interior", image.error());
        source.images.emplace(choice.image, std::make_shared<io::ImageFile>(*std::move(image)));
    }
    return {};
}

io::SourceNotes notes_of(const Source& source, io::Model model) {
    const script::Subject& subject = source.subject;
    model.rig = subject.rig;
    io::SourceNotes notes{.model = std::move(model), .interior = {subject.options.material}};
    for (const Part& part : subject.parts) {
        const std::size_t corners = part.indices.empty() ? part.positions.size() : part.indices.size();
        const std::string material(subject.presets[part.interior_slot]->name);
        notes.parts.push_back(
            {part.name, static_cast<std::uint32_t>(corners / 3), !part.joints.empty(), material, part.tag});
        const auto image = subject.interior_images.find(part.interior_slot);
        const bool has_image = image != subject.interior_images.end();
        if (!part.material && !has_image) continue;
        notes.interior.interiors[part.interior_slot] = {.name = material,
                                                        .material = part.material.value_or(subject.options.material),
                                                        .image = has_image ? source.images.at(image->second) : nullptr};
    }
    for (const Cell& cell : subject.options.cells) {
        notes.cell_names.push_back(cell.name);
    }
    return notes;
}

/// Nothing if a size, or a material's own count, has a say in it.
std::optional<std::uint32_t> pieces_of(const script::Subject& subject) {
    const auto has_own_count = [](const Part& part) {
        return part.material && (part.material->style->pieces > 0 || part.material->style->piece_size > 0);
    };
    if (subject.options.piece_size > 0 || std::ranges::any_of(subject.parts, has_own_count)) return std::nullopt;
    return subject.options.pieces;
}

/// A module stays as it stands, and is held by the assembly's anchors alone.
void make_module(script::Subject& subject) {
    for (Part& part : subject.parts) {
        part.joints = {};
        part.weights = {};
    }
    subject.rig.reset();
    subject.options.anchors.clear();
}

Result<Baked> bake_subject(const std::string& name, Source& source, const Services& services) {
    const script::Subject& subject = source.subject;
    const Result<Asset> asset = bake(subject.parts, subject.options, services);
    if (!asset) return asset.error();
    return Baked{name, *asset, notes_of(source, std::move(source.model)), pieces_of(subject)};
}

Result<Baked> bake_modules(const std::string& name, const Source& source, const script::Recipe& recipe,
                           const Services& services) {
    const Result<script::BakedBuilding> building =
        script::bake_building(*source.building, source.subject, recipe, services);
    if (!building) return building.error();
    Baked baked{name, building->asset, notes_of(source, {})};
    for (const script::PartRun& run : building->parts) {
        baked.notes.modules.push_back({name, run.first, run.count});
    }
    return baked;
}

}  // namespace

Status read_cells(script::BakeRequest& request) {
    if (request.cells.empty()) return {};
    io::ReadOptions options = read_options_of(request);
    options.max_nodes = max_fragments;
    // Cells are often collision meshes, or hidden.
    options.include = [](const std::vector<std::string>& /*path*/) { return true; };
    const Result<io::Model> model = io::read_model(request.cells, options);
    if (!model) return model.error();
    request.recipe.cells = cells_of(*model);
    return {};
}

Result<Source> read_source(const std::string& name, const script::BakeRequest& request) {
    const script::Stopwatch reading;
    Source source;
    if (const auto builtin = script::builtin_name(name)) {
        if (const Status made = make_builtin(*builtin, request.scale, source); !made) return about(name, made.error());
    } else if (const Status read = read_file(name, request, source); !read) {
        return read.error();
    }
    source.read_ms = reading.milliseconds();
    return source;
}

Result<Baked> bake_source(const std::string& name, Source source, const script::BakeRequest& request, Purpose purpose,
                          const Services& services) {
    const script::Stopwatch preparing;
    const script::Recipe& recipe = request.recipe;
    if (const Status applied = script::apply_recipe(source.subject, recipe); !applied) {
        return about(name, applied.error());
    }
    if (const Status read = read_interior_images(recipe, source); !read) return about(name, read.error());
    const bool has_rig = source.subject.rig != nullptr;
    if (purpose == Purpose::module) make_module(source.subject);
    const double read_ms = source.read_ms + preparing.milliseconds();

    const script::Stopwatch baking;
    Result<Baked> baked =
        source.building ? bake_modules(name, source, recipe, services) : bake_subject(name, source, services);
    if (!baked) {
        const std::string cells = request.cells.empty() ? "" : " with the cells of " + request.cells.string();
        return about(name + cells, baked.error());
    }
    baked->read_ms = read_ms;
    baked->bake_ms = baking.milliseconds();
    baked->options = source.subject.options;
    if (const Status held = script::check_anchors_hold(baked->asset, recipe.anchors); !held) {
        return about(name, held.error());
    }
    if (auto doubt = doubt_units(baked->asset.report(), has_rig, request)) {
        baked->notes.model.warnings.push_back(*std::move(doubt));
    }
    return baked;
}

Result<Baked> load_stored(const std::string& name) {
    const script::Stopwatch reading;
    Result<io::StoredAsset> stored = io::read_asset(name);
    if (!stored) return stored.error();
    return Baked{name, stored->asset, std::move(stored->notes), std::nullopt, reading.milliseconds()};
}

}  // namespace sunder::app
