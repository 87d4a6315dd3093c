#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "common/job.hpp"
#include "script/stopwatch.hpp"

#include <sunder/io/glb.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <new>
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

    std::vector<io::GlbFragment> fragments;
    fragments.reserve(job.pieces.size());
    for (script::Piece& piece : job.pieces) {
        const Fragment& fragment = *asset.fragment(piece.id);
        fragments.push_back({.id = piece.id,
                             .island = island_of[static_cast<std::size_t>(piece.id)],
                             .volume = fragment.volume,
                             .mass = fragment.mass,
                             .mesh = std::move(piece.mesh),
                             .collider = std::move(piece.collider)});
    }
    if (skinned) return io::write_skinned_glb(path, fragments, job.notes.model, job.notes.interior);
    return io::write_glb(path, fragments, job.notes.model, job.notes.interior);
}

/// Running out of memory is one model's failure, so that a batch goes on.
Result<Written> shatter_model(Baker& baker, const std::string& model, const fs::path& output, bool skinned) try {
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
} catch (const std::bad_alloc&) {
    return out_of_memory(model);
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
    Json reports = Json::array();
    std::size_t failed = 0;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::string& model = request.models[i];
        const Status allowed = guard.check(outputs[i]);
        const Result<Written> written =
            allowed ? shatter_model(baker, model, outputs[i], request.bake.recipe.skinned) : allowed.error();
        if (!written) {
            ++failed;
            print_diagnostic(written.error().message);
            reports.push_back({{"model", model}, {"error", written.error().message}});
            continue;
        }
        print_warnings(written->job);
        if (request.json) {
            reports.push_back(written_json(*written));
        } else {
            print_written(*written, false);
        }
    }

    const bool batch = outputs.size() > 1;
    if (request.json) {
        print_json(batch ? Json{{"models", reports}, {"failed", failed}} : reports.front());
    } else if (batch) {
        print_line(fmt::format("{} of {} models written", outputs.size() - failed, outputs.size()));
    }
    return failed == 0 ? Exit::success : Exit::failure;
}

}  // namespace sunder::app::cli
