#include "cli/commands.hpp"
#include "cli/out_of_memory.hpp"
#include "common/bake_flags.hpp"
#include "common/job.hpp"
#include "common/terminal.hpp"
#include "script/names.hpp"
#include "script/numbers.hpp"
#include "script/read_graph.hpp"

#include <sunder/version.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <limits>

namespace sunder::app::cli {
namespace {

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& job, Request& request) {
    CLI::App& command = *app.add_subcommand(name, job);
    command.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    command.add_flag("--json", request.json, "Report as one JSON object on standard output");
    return command;
}

/// A stored asset is written again whole, so there is no frontier to pick.
void check_whole_asset(const Request& request) {
    const std::string& model = request.models.front();
    if (is_stored(model) && request.bake.gives("pieces")) {
        throw CLI::ValidationError(fmt::format("--pieces cannot apply to {}, which is baked already", model));
    }
}

/// A command that reads models and bakes them.
CLI::App& add_baking_command(CLI::App& app, const std::string& name, const std::string& job, Request& request) {
    CLI::App& command = add_command(app, name, job, request);
    command.callback([&request, flags = BakeFlags(command, request.bake)] {
        flags.note_given();
        check_bake_flags(request.bake, request.models);
    });
    return command;
}

CLI::Option* add_output(CLI::App& command, const std::string& meaning, Request& request) {
    const auto set_output = [&request](const std::string& path) {
        request.output = path;
        request.output_given = true;
    };
    return command.add_option_function<std::string>("-o,--output", set_output, meaning)->type_name("OUT");
}

void add_one_model(CLI::App& command, const std::string& meaning, Request& request) {
    const auto set_model = [&request](const std::string& model) { request.models = {model}; };
    command.add_option_function<std::string>("MODEL", set_model, meaning)->type_name("")->required();
}

std::string footer(std::string_view examples) {
    return fmt::format(
        "MODEL is a .glb, .gltf, .fbx, .obj, .stl, .ply or .sunder file, a .json script with an assembly,\nor "
        "builtin:NAME ({}).\n\nExamples:\n{}",
        script::list_builtins(), examples);
}

const CLI::App& add_shatter(CLI::App& app, Request& request) {
    CLI::App& command =
        add_baking_command(app, "shatter", "Break models into fragments, written as one GLB each", request);
    add_output(command, "The GLB to write; a folder for several models", request)->required();
    command.add_option("MODEL", request.models, "The models to break")
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->required();
    command.footer(
        footer("  sunder shatter barrel.glb --pieces 32 --material wood -o pieces.glb\n"
               "  sunder shatter house.glb --material brick --material 'Window*=glass' -o house_pieces.glb\n"
               "  sunder shatter props/*.glb --keep 'Handle*' -o broken/\n"
               "  sunder shatter knight.glb --animation Run --time 0.4 -o statue.glb"));
    return command;
}

const CLI::App& add_bake(CLI::App& app, Request& request) {
    CLI::App& command = add_baking_command(app, "bake", "Store a model's whole asset, to load in a game", request);
    add_output(command, "The .sunder file to write", request)->required();
    add_one_model(command, "The model to bake", request);
    add_whole_number(command, "--modes", "Store this many fracture modes too", 1, max_modes, request.mode_count);
    add_whole_number(command, "--mode-frontier", "Find them on the frontier of this many pieces (the finest)", 1,
                     max_fragments, request.mode_frontier);
    command.footer(footer("  sunder bake barrel.glb --pieces 64 --material wood -o barrel.sunder"));
    return command;
}

void add_inspect(CLI::App& app, Request& request) {
    CLI::App& command = add_baking_command(
        app, "inspect", "Tell what a model is and what was repaired, and audit its fragments", request);
    add_one_model(command, "The model to look at", request);
    command.footer(footer("  sunder inspect barrel.glb\n  sunder inspect builtin:humanoid --pieces 6 --json"));
}

const CLI::App& add_play(CLI::App& app, Request& request) {
    CLI::App& command = add_command(app, "play", "Run a script of damage, with no window or physics", request);
    add_output(command, "A GLB of every fragment and plug at rest", request);
    const auto set_script = [&request](const std::string& path) { request.script = path; };
    command.add_option_function<std::string>("SCRIPT", set_script, "The JSON file to play")->type_name("")->required();
    command.footer(
        R"(A script names a model or an assembly, and lists events; docs/scripts.md has every key. For instance:
  {"model": "builtin:wall", "bake": {"pieces": 100},
   "events": [{"tick": 0, "blast": {"at": [0, 1, 0], "inner": 0.2, "outer": 0.9}}]}

Example:
  sunder play demos/bullet_holes.json -o holes.glb)");
    return command;
}

const CLI::App& add_modes_command(CLI::App& app, Request& request) {
    CLI::App& command =
        add_baking_command(app, "modes", "Find fracture modes, and the pieces that an impact leaves", request);
    add_one_model(command, "A model, or a GRAPH.json of masses and faces", request);
    ImpactRequest& impact = request.impact;
    add_whole_number(command, "--count", "How many modes (8)", 1, max_modes, request.mode_count);
    add_whole_number(command, "--cell", "The cell to strike, from 0", 0, max_fragments, impact.cell);
    const auto set_impulse = [&impact](const std::string& text) {
        const double impulse = script::parse_number(text);
        const bool in_range = impulse >= 0 && impulse <= std::numeric_limits<float>::max();
        if (!in_range) refuse("--impulse", "takes a number, 0 or more", text);
        impact.impulse = static_cast<float>(impulse);
    };
    command.add_option_function<std::string>("--impulse", set_impulse, "How hard to strike it")->type_name("J");
    add_whole_number(command, "--groups", "Or strike just hard enough to leave this many", 1, max_fragments,
                     impact.groups);
    command.footer(
        R"(GRAPH.json is like {"masses": [1, 1, 1], "faces": [[0, 1, 1.0], [1, 2, 0.05]]}: two cells and an area.
)" + footer("  sunder modes chair.glb --pieces 100 --cell 0 --groups 2\n  sunder modes bar.json --count 3 --json"));
    return command;
}

const CLI::App& add_stress(CLI::App& app, Request& request) {
    CLI::App& command = add_command(app, "stress", "Solve for the stress of a model's own weight", request);
    command.callback([&request, flags = BakeFlags(command, request.bake)] {
        flags.note_given();
        // It can anchor a stored asset too.
        script::BakeRequest baked = request.bake;
        std::erase(baked.given, "anchor");
        check_bake_flags(baked, request.models);
    });
    add_output(command, "A GLB of it, coloured by how much of its strength it uses", request);
    add_one_model(command, "The model to weigh", request);
    command.footer(
        footer("  sunder stress arch.glb --anchor ground --pieces 200 -o use.glb\n"
               "  sunder stress builtin:bridge --rest-margin 0 --json"));
    return command;
}

void check_modes_options(const Request& request) {
    const ImpactRequest& impact = request.impact;
    if (impact.impulse && impact.groups) throw CLI::ValidationError("give either --impulse or --groups");
    if (impact.cell.has_value() != (impact.impulse || impact.groups)) {
        throw CLI::ValidationError("--cell goes with --impulse or --groups");
    }
    for (const std::string& option : request.bake.given) {
        if (option == "threads" || !script::is_graph(request.models.front())) continue;
        throw CLI::ValidationError(fmt::format("--{} cannot apply to a graph, which is not baked", option));
    }
}

std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
        return fmt::format("{}; see sunder {} --help", error.what(), app.get_subcommands().front()->get_name());
    }
    const std::vector<std::string> words = app.remaining();
    const std::string fault = words.empty() ? error.what() : fmt::format("'{}' is not a command", words.front());
    return fault + "; there are shatter, bake, inspect, play, stress and modes";
}

}  // namespace

Exit run_command_line(int argc, const char* const* argv) {
    Request request;
    CLI::App app("Sunder breaks models into closed, textured, physics-ready fragments.", "sunder");
    app.set_version_flag("--version", fmt::format("sunder {} (cut version {})", version, cut_version));
    app.require_subcommand(0, 1);
    app.footer("Example:\n  sunder shatter builtin:vase -o vase.glb\n\nEach command has its own --help.");
    const CLI::App& shatter = add_shatter(app, request);
    const CLI::App& bake = add_bake(app, request);
    add_inspect(app, request);
    const CLI::App& play = add_play(app, request);
    const CLI::App& stress = add_stress(app, request);
    const CLI::App& modes = add_modes_command(app, request);

    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
        if (bake.parsed()) check_whole_asset(request);
        if (modes.parsed()) check_modes_options(request);
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        print_failure(usage_message(app, error), asks_for_json(argc, argv));
        return Exit::bad_usage;
    }
    fail_when_out_of_memory(play.parsed() ? request.script.string() : request.models.front(), request.json);
    if (shatter.parsed()) return run_shatter(request);
    if (bake.parsed()) return run_bake(request);
    if (stress.parsed()) return run_stress(request);
    if (modes.parsed()) return run_modes(request);
    return play.parsed() ? run_play(request) : run_inspect(request);
}

}  // namespace sunder::app::cli
