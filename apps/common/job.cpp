#include "common/job.hpp"

#include "common/units.hpp"
#include "script/anchors.hpp"
#include "script/names.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <system_error>
#include <utility>

namespace sunder::app {
namespace {

using script::about;

/// A file leaves its materials and warnings in `model`.
Result<script::Subject> read_subject(const std::string& name, const io::ReadOptions& options, io::Model& model) {
    if (const auto builtin = script::builtin_name(name)) {
        Result<script::Subject> subject = script::builtin_subject(*builtin);
        if (!subject) return about(name, subject.error());
        script::scale_subject(*subject, options.scale);
        return subject;
    }
    Result<io::Model> read = io::read_model(name, options);
    if (!read) return read.error();
    model = *std::move(read);
    script::Subject subject{
        .parts = model.parts, .node_paths = model.node_paths, .buffers = model.data, .rig = model.rig};
    for (const io::LeftOutNode& node : model.left_out) {
        subject.left_out_paths.push_back(node.path);
    }
    return subject;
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

io::SourceNotes notes_of(const script::Subject& subject, io::Model model) {
    model.rig = subject.rig;
    io::SourceNotes notes{.model = std::move(model),
                          .interior = {subject.options.material, subject.presets.front()->interior_roughness}};
    for (const Part& part : subject.parts) {
        const std::size_t corners = part.indices.empty() ? part.positions.size() : part.indices.size();
        const script::Preset& preset = *subject.presets[part.interior_slot];
        const std::string material(preset.name);
        notes.parts.push_back(
            {part.name, static_cast<std::uint32_t>(corners / 3), !part.joints.empty(), material, part.tag});
        if (part.material)
            notes.interior.interiors[part.interior_slot] = {material, *part.material, preset.interior_roughness};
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

std::optional<std::uint32_t> pieces_given(const script::BakeRequest& request) {
    if (!request.gives("pieces")) return std::nullopt;
    BakeOptions options;
    for (const script::OptionSetting& setting : request.recipe.settings) {
        setting.apply(options);
    }
    return options.pieces;
}

}  // namespace

bool is_stored(const std::string& model) {
    return !script::builtin_name(model) && io::is_asset_path(model);
}

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    const std::string found = path.extension().string();
    const auto is_same = [](unsigned char letter, char lower) { return std::tolower(letter) == lower; };
    return std::equal(found.begin(), found.end(), extension.begin(), extension.end(), is_same);
}

std::optional<std::string> option_needing_source(const script::BakeRequest& request) {
    for (const std::string& option : request.given) {
        if (option != "pieces" && option != "threads" && option != "skinned") return option;
    }
    return std::nullopt;
}

Status check_bake_request(const std::string& name, const script::Script& script) {
    const std::optional<std::string> option = option_needing_source(script.bake);
    if (!option || !is_stored(script.model)) return {};
    return Error{ErrorCode::invalid_option,
                 fmt::format("{}: bake.{}: cannot apply to {}, which is baked already", name, *option, script.model)};
}

std::uint32_t Baked::frontier() const {
    return is_stored(name) && pieces_asked ? *pieces_asked : BodyOptions{}.frontier;
}

Status add_modes(Baked& baked, const ModeOptions& options, ProgressLine& line) {
    line.begin("finding modes");
    const script::Stopwatch finding;
    const Result<Asset> asset = bake_modes(baked.asset, options, {.progress = &line.progress()});
    if (!asset) return about(baked.name, asset.error());
    baked.asset = *asset;
    baked.bake_ms += finding.milliseconds();
    return {};
}

Baker::Baker(const script::BakeRequest& request)
    : request_(request),
      read_{.scale = request.scale, .search = request.search, .up = request.is_z_up ? io::UpAxis::z : io::UpAxis::y} {}

Status Baker::read_cells() {
    if (request_.cells.empty()) return {};
    io::ReadOptions options = read_;
    options.max_nodes = max_fragments;
    // Cells are often collision meshes, or hidden.
    options.include = [](const std::vector<std::string>& /*path*/) { return true; };
    const Result<io::Model> model = io::read_model(request_.cells, options);
    if (!model) return model.error();
    request_.recipe.cells = cells_of(*model);
    return {};
}

Result<Baked> Baker::bake(const std::string& name, ProgressLine& line) {
    line.begin("reading");
    if (is_stored(name)) return load(name);

    const script::Stopwatch reading;
    io::Model model;
    io::ReadOptions options = read_;
    options.bind_pose = request_.recipe.skinned || request_.recipe.animation;
    options.keep_carried = request_.recipe.skinned;
    options.include = [this](const auto& path) { return script::picks(request_.recipe.nodes.include, path); };
    Result<script::Subject> subject = read_subject(name, options, model);
    if (!subject) return subject.error();
    const Status applied = script::apply_recipe(*subject, request_.recipe);
    if (!applied) return about(name, applied.error());
    const double read_ms = reading.milliseconds();

    const Result<ParallelFor> threads = start_threads();
    if (!threads) return about(name, threads.error());
    line.begin("baking");
    const script::Stopwatch baking;
    const Services services{.parallel_for = *threads, .progress = &line.progress()};
    const Result<Asset> asset = sunder::bake(subject->parts, subject->options, services);
    const double bake_ms = baking.milliseconds();
    if (!asset) {
        const std::string cells = request_.cells.empty() ? "" : " with the cells of " + request_.cells.string();
        return about(name + cells, asset.error());
    }
    if (const Status held = script::check_anchors_hold(*asset, request_.recipe.anchors); !held) {
        return about(name, held.error());
    }
    if (auto doubt = doubt_units(asset->report(), subject->rig != nullptr, request_)) {
        model.warnings.push_back(*std::move(doubt));
    }
    return Baked{name,    *asset,          notes_of(*subject, std::move(model)), pieces_of(*subject), read_ms,
                 bake_ms, subject->options};
}

Result<Job> Baker::run(const std::string& name, ProgressLine& line) {
    Result<Baked> baked = bake(name, line);
    if (!baked) return baked.error();

    const Result<ParallelFor> threads = start_threads();
    if (!threads) return about(name, threads.error());
    const script::Stopwatch building;
    const Asset asset = baked->asset;
    Frontier frontier = asset.frontier(baked->frontier());
    auto pieces = script::build_pieces(asset, frontier.fragments, {.parallel_for = *threads});
    if (!pieces) return about(name, pieces.error());
    baked->bake_ms += building.milliseconds();

    auto islands = find_islands(frontier.fragments, frontier.bonds);
    if (!islands) return about(name, islands.error());
    return Job{*std::move(baked), std::move(frontier.bonds), *std::move(pieces), *std::move(islands)};
}

Result<ParallelFor> Baker::start_threads() try {
    if (!pool_) pool_.emplace(request_.threads);
    return pool_->parallel_for();
} catch (const std::system_error&) {
    return Error{ErrorCode::out_of_memory, "the system has no room for so many threads; ask for fewer with --threads"};
}

Result<Baked> Baker::load(const std::string& name) const {
    const script::Stopwatch reading;
    Result<io::StoredAsset> stored = io::read_asset(name);
    if (!stored) return stored.error();
    if (request_.recipe.skinned && stored->notes.model.rig && stored->asset.joint_parents().empty()) {
        stored->notes.model.warnings.emplace_back(
            "it was not baked as a character; bake its source again with --skinned");
    }
    return Baked{name, stored->asset, std::move(stored->notes), pieces_given(request_), reading.milliseconds()};
}

Result<Baked> bake_one(const std::string& name, const script::BakeRequest& request, ProgressLine& line) {
    Baker baker(request);
    if (const Status read = baker.read_cells(); !read) return read.error();
    return baker.bake(name, line);
}

}  // namespace sunder::app
