// The command `modes`: the fracture modes of a model or a graph, and what an impact leaves.
#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "common/job.hpp"
#include "script/names.hpp"
#include "script/read_graph.hpp"

#include <sunder/bake.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace sunder::app::cli {
namespace {

using script::about;

struct Found {
    Modes modes;
    std::vector<FragmentId> fragments{};  ///< Of a model: one for each cell.
    std::vector<std::string> warnings{};
};

struct Struck {
    float impulse = 0;
    Partition partition{};
};

Result<Found> find_in_graph(const Request& request, ProgressLine& line) {
    const std::string& name = request.models.front();
    const Result<script::Graph> graph = script::read_graph(name);
    if (!graph) return graph.error();
    line.begin("finding modes");
    const std::uint32_t count = request.mode_count.value_or(ModeOptions{}.count);
    Result<Modes> modes = find_modes(graph->masses, graph->faces, {count}, {.progress = &line.progress()});
    if (!modes) return about(name, modes.error());
    return Found{*std::move(modes)};
}

Result<Found> find_in_model(const Request& request, ProgressLine& line) {
    Result<Baked> baked = bake_one(request.models.front(), request.bake, line);
    if (!baked) return baked.error();
    print_warnings(*baked);

    const bool takes_stored = baked->asset.modes() != nullptr && !request.mode_count && !baked->pieces_asked;
    if (!takes_stored) {
        const ModeOptions options{request.mode_count.value_or(ModeOptions{}.count), baked->frontier()};
        if (const Status added = add_modes(*baked, options, line); !added) return added.error();
    }
    const std::span<const FragmentId> cells = baked->asset.mode_cells();
    return Found{*baked->asset.modes(), {cells.begin(), cells.end()}, baked->notes.model.warnings};
}

Result<Found> find(const Request& request) {
    ProgressLine line(request.models.front());
    return script::is_graph(request.models.front()) ? find_in_graph(request, line) : find_in_model(request, line);
}

Result<Struck> strike(const Modes& modes, const ImpactRequest& impact) {
    const Result<float> impulse = impact.impulse ? *impact.impulse : least_impulse(modes, *impact.cell, *impact.groups);
    if (!impulse) return impulse.error();
    Struck struck{*impulse};
    if (const Status done = partition(modes, *impact.cell, *impulse, struck.partition); !done) return done.error();
    return struck;
}

Json modes_json(const std::string& name, const Found& found, const std::optional<Struck>& struck) {
    Json report = {{"model", name},
                   {"warnings", found.warnings},
                   {"cells", found.modes.cell_count},
                   {"faces", found.modes.faces.size()},
                   {"modes", Json::array()}};
    for (const Mode& mode : found.modes.modes) {
        Json values = Json::array();
        for (const float value : mode.values) {
            values.push_back(json_number(value));
        }
        report["modes"].push_back({{"energy", json_number(mode.energy)}, {"values", std::move(values)}});
    }
    if (!found.fragments.empty()) report["fragment_ids"] = found.fragments;
    if (!struck) return report;
    report["impulse"] = json_number(struck->impulse);
    report["groups"] = struck->partition.groups;
    report["broken"] = struck->partition.broken;
    return report;
}

std::string listed(const std::vector<std::uint32_t>& cells) {
    constexpr std::ptrdiff_t most_shown = 16;
    const auto end = cells.begin() + std::min(std::ssize(cells), most_shown);
    return fmt::format("{}{}", fmt::join(cells.begin(), end, ", "), end == cells.end() ? "" : ", ...");
}

void print_modes(const std::string& name, const Modes& modes, const std::optional<Struck>& struck) {
    print_line(fmt::format("{}: {}, {}, {}", name, counted(modes.cell_count, "cell"),
                           counted(modes.faces.size(), "face"), counted(modes.modes.size(), "mode")));
    for (std::size_t i = 0; i < modes.modes.size(); ++i) {
        const Mode& mode = modes.modes[i];
        const std::set<float> levels(mode.values.begin(), mode.values.end());
        print_line(fmt::format("  mode {}: energy {:.4g}, {} from {:.4g} to {:.4g}", i + 1, mode.energy,
                               counted(levels.size(), "level"), *levels.begin(), *levels.rbegin()));
    }
    if (!struck) return;
    print_line(fmt::format("An impulse of {} breaks {} and leaves {}:", struck->impulse,
                           counted(struck->partition.broken.size(), "face"),
                           counted(struck->partition.groups.size(), "group")));
    for (const std::vector<std::uint32_t>& group : struck->partition.groups) {
        print_line(fmt::format("  {}: {}", counted(group.size(), "cell"), listed(group)));
    }
}

}  // namespace

Exit run_modes(const Request& request) {
    const std::string& name = request.models.front();
    const Result<Found> found = find(request);
    if (!found) {
        print_failure(found.error().message, request.json);
        return Exit::failure;
    }
    std::optional<Struck> struck;
    if (request.impact.cell) {
        Result<Struck> done = strike(found->modes, request.impact);
        if (!done) {
            print_failure(about(name, done.error()).message, request.json);
            return Exit::failure;
        }
        struck = *std::move(done);
    }
    if (request.json) {
        print_json(modes_json(name, *found, struck));
    } else {
        print_modes(name, found->modes, struck);
    }
    return Exit::success;
}

}  // namespace sunder::app::cli
