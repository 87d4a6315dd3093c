#include "cli/job.hpp"

#include "script/stopwatch.hpp"

#include <cstdint>
#include <map>
#include <utility>

namespace sunder::cli {
namespace {

Error about(const std::string& name, const Error& error) {
    return {error.code, name + ": " + error.message};
}

/// A file leaves its materials and warnings in `model`.
Result<script::Subject> read_subject(const std::string& name, const io::ReadOptions& options, io::Model& model) {
    if (const auto builtin = builtin_name(name)) {
        Result<script::Subject> subject = script::builtin_subject(*builtin);
        if (!subject) return about(name, subject.error());
        script::scale_subject(*subject, options.scale);
        return subject;
    }
    Result<io::Model> read = io::read_model(name, options);
    if (!read) return read.error();
    model = *std::move(read);
    return script::Subject{.parts = model.parts, .node_paths = model.node_paths, .buffers = model.data};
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

}  // namespace

std::optional<std::string_view> builtin_name(std::string_view model) {
    constexpr std::string_view prefix = "builtin:";
    if (!model.starts_with(prefix)) return std::nullopt;
    return model.substr(prefix.size());
}

Baker::Baker(const Request& request) : request_(request), recipe_(request.recipe), pool_(request.threads) {}

Status Baker::read_cells() {
    if (request_.cells.empty()) return {};
    const Result<io::Model> model = io::read_model(request_.cells, request_.read);
    if (!model) return model.error();
    recipe_.cells = cells_of(*model);
    return {};
}

Result<Job> Baker::run(const std::string& name, ProgressLine& line) {
    line.begin("reading");
    const script::Stopwatch reading;
    io::Model model;
    Result<script::Subject> subject = read_subject(name, request_.read, model);
    if (!subject) return subject.error();
    if (const Status applied = script::apply_recipe(*subject, recipe_); !applied) return about(name, applied.error());
    const double read_ms = reading.milliseconds();

    line.begin("baking");
    const script::Stopwatch baking;
    Result<script::Shattered> shattered =
        script::shatter(*subject, {.parallel_for = pool_.parallel_for(), .progress = &line.progress()});
    const double bake_ms = baking.milliseconds();
    if (!shattered) {
        const std::string cells = request_.cells.empty() ? "" : " with the cells of " + request_.cells.string();
        return about(name + cells, shattered.error());
    }

    const Frontier& finest = shattered->asset.finest();
    auto islands = find_islands(finest.fragments, finest.bonds);
    if (!islands) return about(name, islands.error());
    return Job{name,    std::move(model), *std::move(subject), *std::move(shattered), *std::move(islands),
               read_ms, bake_ms};
}

}  // namespace sunder::cli
