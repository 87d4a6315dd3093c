// The command `stress`: what a subject's own weight does to its bonds.
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/stress_report.hpp"
#include "common/body_glb.hpp"
#include "common/terminal.hpp"
#include "common/warnings.hpp"
#include "script/anchors.hpp"
#include "script/names.hpp"
#include "script/stopwatch.hpp"
#include "script/stress_colors.hpp"

#include <utility>

namespace sunder::app::cli {
namespace {

using script::about;

/// Any other model was baked with its anchors.
Status anchor_stored(Body& body, const script::Recipe& recipe) {
    if (Status held = script::check_anchors_hold(body.asset(), recipe.anchors); !held) return held;
    std::vector<Anchor> anchors = recipe.anchors;
    if (recipe.stands_on_ground) anchors.push_back(script::ground_anchor(std::vector<Module>{{body.asset()}}));
    Outcome outcome;
    for (const Anchor& anchor : anchors) {
        if (Status anchored = body.anchor(body.standing(), anchor, outcome); !anchored) return anchored;
    }
    return {};
}

Status solve(Stressed& stressed, const script::Recipe& recipe) {
    Body& body = stressed.body;
    if (Status anchored = is_stored(stressed.baked.name) ? anchor_stored(body, recipe) : Status{}; !anchored) {
        return anchored;
    }
    if (!body.island(body.standing())->anchored) {
        return Error{ErrorCode::invalid_input,
                     "nothing is anchored, so nothing bears its weight; give --anchor ground, or --anchor with a box"};
    }
    const script::Stopwatch solving;
    Status solved = body.stress(stressed.bonds);
    stressed.ms = solving.milliseconds();
    return solved;
}

Status write_uses(const std::filesystem::path& path, const Stressed& stressed) {
    std::vector<BondStress> authored = stressed.bonds;
    for (BondStress& bond : authored) {
        bond.use = authored_use(bond);
    }
    std::map<FragmentId, float> uses = script::fragment_uses(authored);
    return write_painted_body(path, stressed.body, [&](FragmentId id) { return script::use_color(uses[id]); });
}

Result<Stressed> stress_model(const Request& request) {
    const std::string& model = request.models.front();
    if (const Status allowed = request.output_given ? OutputGuard(request).check(request.output) : Status{}; !allowed) {
        return allowed.error();
    }
    ProgressLine line(model);
    const Result<Baked> baked = bake_one(model, request.bake, line);
    if (!baked) return baked.error();

    line.begin("solving");
    Stressed stressed{*baked, Body(baked->asset, {.frontier = baked->frontier()})};
    if (const Status solved = solve(stressed, request.bake.recipe); !solved) return about(model, solved.error());
    if (request.output_given) {
        line.begin("writing");
        if (const Status written = write_uses(request.output, stressed); !written) return written.error();
        stressed.output = request.output.string();
    }
    return stressed;
}

}  // namespace

Exit run_stress(const Request& request) {
    const Status named = request.output_given ? check_output_name(request.output, Format::glb) : Status{};
    if (!named) {
        print_failure(named.error().message, request.json);
        return Exit::bad_usage;
    }
    const Result<Stressed> stressed = stress_model(request);
    if (!stressed) {
        print_failure(stressed.error().message, request.json);
        return Exit::failure;
    }
    print_warnings(stressed->baked);
    print_stressed(*stressed, request.json);
    return Exit::success;
}

}  // namespace sunder::app::cli
