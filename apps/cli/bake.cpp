#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "common/job.hpp"
#include "script/stopwatch.hpp"

#include <sunder/io/asset_file.hpp>

#include <utility>

namespace sunder::app::cli {
namespace {

Result<Written> bake_model(const Request& request) {
    const std::string& model = request.models.front();
    if (const Status allowed = OutputGuard(request).check(request.output); !allowed) return allowed.error();
    Baker baker(request.bake);
    if (const Status read = baker.read_cells(); !read) return read.error();
    ProgressLine line(model);
    Result<Job> job = baker.run(model, line);
    if (!job) return job.error();
    if (request.mode_count || request.mode_frontier) {
        const ModeOptions usual;
        const ModeOptions options{request.mode_count.value_or(usual.count),
                                  request.mode_frontier.value_or(usual.frontier)};
        if (const Status added = add_modes(*job, options, line); !added) return added.error();
    }

    line.begin("writing");
    const script::Stopwatch writing;
    // A stored asset keeps its attachment, which may be a game's own.
    const Status written = is_stored(model) ? io::write_asset(request.output, job->asset)
                                            : io::write_asset(request.output, job->asset, job->notes);
    if (!written) return written.error();
    return Written{*std::move(job), request.output, writing.milliseconds()};
}

}  // namespace

Exit run_bake(const Request& request) {
    if (const Status named = check_output_name(request.output, Format::asset); !named) {
        print_failure(named.error().message, request.json);
        return Exit::bad_usage;
    }
    const Result<Written> written = bake_model(request);
    if (!written) {
        print_failure(written.error().message, request.json);
        return Exit::failure;
    }
    print_warnings(written->job);
    print_written(*written, request.json);
    return Exit::success;
}

}  // namespace sunder::app::cli
