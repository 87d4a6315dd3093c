#include "cli/commands.hpp"
#include "cli/drawn_batches.hpp"
#include "cli/outputs.hpp"
#include "cli/play_report.hpp"
#include "cli/report.hpp"
#include "common/body_glb.hpp"
#include "common/job.hpp"
#include "script/names.hpp"
#include "script/player.hpp"
#include "script/stopwatch.hpp"

#include <algorithm>
#include <utility>

namespace sunder::app::cli {
namespace {

using script::about;

/// What can be refused before anything is baked.
Status check_script(const Request& request, const script::Script& script) {
    if (Status checked = check_bake_request(request.script.string(), script); !checked) return checked;
    if (!request.output_given) return {};
    return OutputGuard({script.model}, script.bake, request.script).check(request.output);
}

void pose_blood(Played& played) {
    for (const IslandId island : played.player.standing()) {
        played.blood.pose(0, island, *played.player.body().pose_of(island));
    }
}

Status play_events(Played& played, ProgressLine& line) {
    line.begin("playing");
    const script::Script& script = played.player.script();
    std::vector<Plug> baked_plugs;
    played.baked.asset.ejecta(baked_plugs);
    played.plugs = baked_plugs.size();
    pose_blood(played);
    DrawnBatches batches;
    if (Status drawn = script.events.empty() ? Status{} : batches.start(played.player.body()); !drawn) return drawn;
    for (const script::Event& event : script.events) {
        if (event.tick > 0) played.blood.step(event.tick - 1);
        Result<script::EventReport> report = played.player.play_next();
        if (!report) return report.error();
        const script::Stopwatch stopwatch;
        if (Status drawn = batches.follow(played.player.body(), played.player.outcomes()); !drawn) return drawn;
        played.events.push_back({*std::move(report), stopwatch.milliseconds(), batches.triangles()});
        for (const Outcome& outcome : played.player.outcomes()) {
            played.blood.follow(0, outcome);
            played.plugs += outcome.ejecta.size();
        }
        pose_blood(played);
        if (!played.player.is_due(event.tick)) played.blood.step(event.tick);
        line.progress().done = static_cast<float>(played.events.size()) / static_cast<float>(script.events.size());
    }
    if (script.ticks > 0) played.blood.step(script.ticks - 1);
    return {};
}

Result<Played> play_script(const Request& request) {
    const std::string name = request.script.string();
    ProgressLine line(name);
    line.begin("reading");
    Result<script::Script> script = script::read_script(request.script);
    if (!script) return script.error();
    if (const Status checked = check_script(request, *script); !checked) return checked.error();

    Result<Baked> baked = bake_one(script->model, script->bake, line);
    if (!baked) return script->model == name ? baked.error() : about(name, baked.error());
    if (!script->view.inputs.empty()) {
        baked->notes.model.warnings.emplace_back("the script's view.inputs are played by sunder-view alone");
    }
    script->body.frontier = std::min(script->body.frontier, baked->frontier());
    if (const std::optional<ModeOptions> wanted = script::modes_wanted(*script, baked->asset)) {
        if (const Status added = add_modes(*baked, *wanted, line); !added) return about(name, added.error());
    }

    Blood blood({.floor = SurfacePoint{baked->asset.report().bounds_min}}, script->blood);
    Played played{name, *baked, script::Player(baked->asset, *std::move(script), baked->rig()), std::move(blood)};
    if (const Status ended = play_events(played, line); !ended) return about(name, ended.error());
    if (request.output_given) {
        line.begin("writing");
        const Status written = write_body(request.output, played.player, played.baked.notes);
        if (!written) return written.error();
        played.output = request.output.string();
    }
    return played;
}

}  // namespace

Exit run_play(const Request& request) {
    const Status named = request.output_given ? check_output_name(request.output, Format::glb) : Status{};
    if (!named) {
        print_failure(named.error().message, request.json);
        return Exit::bad_usage;
    }
    const Result<Played> played = play_script(request);
    if (!played) {
        print_failure(played.error().message, request.json);
        return Exit::failure;
    }
    print_warnings(played->baked);
    print_played(*played, request.json);
    return Exit::success;
}

}  // namespace sunder::app::cli
