#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "cli/run_apart.hpp"
#include "common/job.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>
#include <sunder/io/glb.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <system_error>
#include <utility>

namespace sunder::app::cli {
namespace {

namespace fs = std::filesystem;

/// Takes the meshes and colliders out of the job, which keeps the rest.
Status write_pieces(Job& job, const fs::path& path, bool skinned) {
    const Asset& asset = job.asset;
    std::vector<std::uint32_t> island_of(asset.fragments().size());
    for (std::uint32_t island = 0; island < job.islands.size(); ++island) {
        for (const FragmentId id : job.islands[island]) {
            island_of[static_cast<std::size_t>(id)] = island;
        }
    }

    const Body intact(asset, {.frontier = job.frontier()});
    const bool is_assembly = !modules_of(asset).empty();
    std::vector<io::GlbFragment> fragments;
    fragments.reserve(job.pieces.size());
    for (script::Piece& piece : job.pieces) {
        const Fragment& fragment = *asset.fragment(piece.id);
        fragments.push_back({.id = piece.id,
                             .island = IslandId{island_of[static_cast<std::size_t>(piece.id)]},
                             .volume = fragment.volume,
                             .mass = fragment.mass,
                             .mesh = std::move(piece.mesh),
                             .collider = std::move(piece.collider),
                             .anchored = intact.fragment(piece.id)->anchored});
        if (is_assembly) fragments.back().module = fragment.instance;
    }
    if (skinned) return io::write_skinned_glb(path, fragments, job.notes.model, job.notes.interior);
    io::GlbOptions options = job.notes.interior;
    options.bonds = job.bonds;
    return io::write_glb(path, fragments, job.notes.model, options);
}

Result<Written> shatter_model(Baker& baker, const std::string& model, const fs::path& output, bool skinned) {
    ProgressLine line(model);
    Result<Job> job = baker.run(model, line);
    if (!job) return job.error();
    if (skinned && !job->rig()) {
        return Error{ErrorCode::invalid_input, model + ": has no skeleton or animation; leave out --skinned"};
    }

    line.begin("writing");
    const script::Stopwatch writing;
    if (const Status written = write_pieces(*job, output, skinned); !written) return written.error();
    return Written{*std::move(job), output, writing.milliseconds()};
}

Json report_failure(const std::string& model, const Error& error) {
    print_diagnostic(error.message);
    return {{"model", model}, {"error", error.message}};
}

/// Prints all that there is to say of one model but its JSON, which it returns.
Json shatter_and_report(const Request& request, Baker& baker, const std::string& model, const fs::path& output) {
    const Result<Written> written = shatter_model(baker, model, output, request.bake.recipe.skinned);
    if (!written) return report_failure(model, written.error());
    print_warnings(written->job);
    if (!request.json) print_written(*written, false);
    return written_json(*written);
}

Json shatter_apart(const Request& request, Baker& baker, const std::string& model, const fs::path& output) {
    const Result<std::string> report =
        run_apart(model, [&] { return json_text(shatter_and_report(request, baker, model, output)); });
    return report ? Json::parse(*report) : report_failure(model, report.error());
}

Status make_folder(const Request& request) {
    std::error_code error;
    if (writes_folder(request)) fs::create_directories(request.output, error);
    if (!error) return {};
    return Error{ErrorCode::file_access, request.output.string() + ": cannot make this folder: " + error.message()};
}

}  // namespace

Exit run_shatter(const Request& request) {
    if (const Status named = check_shatter_output(request); !named) {
        print_failure(named.error().message, request.json);
        return Exit::bad_usage;
    }
    Baker baker(request.bake);
    Status ready = baker.read_cells();
    if (ready) ready = make_folder(request);
    if (!ready) {
        print_failure(ready.error().message, request.json);
        return Exit::failure;
    }

    const OutputGuard guard(request);
    const std::vector<fs::path> outputs = output_paths(request);
    const bool batch = outputs.size() > 1;
    const auto shatter = batch ? shatter_apart : shatter_and_report;
    Json reports = Json::array();
    std::size_t failed = 0;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::string& model = request.models[i];
        const Status allowed = guard.check(outputs[i]);
        reports.push_back(allowed ? shatter(request, baker, model, outputs[i])
                                  : report_failure(model, allowed.error()));
        if (reports.back().contains("error")) ++failed;
    }

    if (request.json) {
        // A glob may match one model or many, so a folder's report has the list either way.
        Json report = batch ? Json::object() : reports.front();
        if (writes_folder(request)) report.update(Json{{"models", reports}, {"failed", failed}});
        print_json(report);
    } else if (batch) {
        print_line(fmt::format("{} of {} models written", outputs.size() - failed, outputs.size()));
    }
    return failed == 0 ? Exit::success : Exit::failure;
}

}  // namespace sunder::app::cli
