#include "common/job.hpp"

#include "common/assembly_job.hpp"
#include "common/source.hpp"
#include "script/names.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>

#include <fmt/format.h>

#include <cstdint>
#include <system_error>
#include <utility>

namespace sunder::app {
namespace {

using script::about;

std::optional<std::uint32_t> pieces_given(const script::BakeRequest& request) {
    if (!request.gives("pieces")) return std::nullopt;
    BakeOptions options;
    for (const script::OptionSetting& setting : request.recipe.settings) {
        setting.apply(options);
    }
    return options.pieces;
}

}  // namespace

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

Baker::Baker(script::BakeRequest request) : request_(std::move(request)) {}

Status Baker::read_cells() {
    return app::read_cells(request_);
}

Result<Baked> Baker::bake(const std::string& name, ProgressLine& line) {
    line.begin("reading");
    if (script::is_assembly(name, request_)) {
        const Result<script::AssemblyPlan> plan = script::plan_assembly(name, request_);
        if (!plan) return plan.error();
        request_.threads = plan->whole.threads;
        const Result<Services> services = start_baking(line);
        return services ? bake_assembly(name, *plan, *services) : about(name, services.error());
    }
    if (is_stored(name)) return load(name);

    Result<Source> source = read_source(name, request_);
    if (!source) return source.error();
    const Result<Services> services = start_baking(line);
    if (!services) return about(name, services.error());
    return bake_source(name, *std::move(source), request_, Purpose::alone, *services);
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

Result<Services> Baker::start_baking(ProgressLine& line) {
    const Result<ParallelFor> threads = start_threads();
    if (!threads) return threads.error();
    line.begin("baking");
    return Services{.parallel_for = *threads, .progress = &line.progress()};
}

Result<Baked> Baker::load(const std::string& name) const {
    Result<Baked> baked = load_stored(name);
    if (!baked) return baked;
    if (request_.recipe.skinned && baked->rig() && baked->asset.joint_parents().empty()) {
        baked->notes.model.warnings.emplace_back(
            "it was not baked as a character; bake its source again with --skinned");
    }
    baked->pieces_asked = pieces_given(request_);
    return baked;
}

Result<Baked> bake_one(const std::string& name, const script::BakeRequest& request, ProgressLine& line) {
    Baker baker(request);
    if (const Status read = baker.read_cells(); !read) return read.error();
    return baker.bake(name, line);
}

}  // namespace sunder::app
