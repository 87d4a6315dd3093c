#include "common/bake_flags.hpp"
#include "common/terminal.hpp"
#include "script/names.hpp"
#include "view/demos/shows.hpp"
#include "view/failure.hpp"
#include "view/show/film.hpp"
#include "view/show/request.hpp"

#include <sunder/version.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace sunder::app::view {
namespace {

void add_recording_options(CLI::App& app, Request& request) {
    const auto set_output = [&request](const std::string& path) {
        if (!film_kind_of(path)) refuse("--record", "takes a .gif, an .mp4 or a folder for PNGs", path);
        request.output = path;
    };
    CLI::Option* record = app.add_option_function<std::string>(
        "--record", set_output, "Play the script with no display, into a .gif, an .mp4 or a folder of PNGs");
    record->type_name("OUT");
    add_whole_number(app, "--fps", "Frames in a second of play (60)", 1, 240, request.fps)->needs(record);
    add_whole_number(app, "--stride", "Keep one frame in this many (1)", 1, 100'000, request.stride)->needs(record);
    add_whole_number(app, "--colors", "The most in a GIF; fewer make it smaller (256)", 16, 256, request.colors)
        ->needs(record);
    add_whole_number(app, "--ticks", "Record this many ticks, at 60 a second (the script's)", 1, script::max_ticks,
                     request.ticks)
        ->needs(record);
}

void add_options(CLI::App& app, Request& request) {
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.set_version_flag("--version", fmt::format("sunder-view {} (cut version {})", version, cut_version));
    app.add_option("DEMO|MODEL|SCRIPT.json", request.name, "What to show; with none, a menu")
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    app.add_flag("--json", request.json, "Report as one JSON object on standard output");
    add_recording_options(app, request);
    add_whole_number(app, "--width", "In pixels (1280; 720 in a recording)", 16, 8192, request.width);
    add_whole_number(app, "--height", "In pixels (800; 512 in a recording)", 16, 8192, request.height);

    const auto set_tint = [&request](const std::string& text) {
        const auto* const found = std::ranges::find(tint_names, text);
        if (found == tint_names.end()) refuse("--tint", "takes audit, use or none", text);
        request.tint = static_cast<Tint>(found - tint_names.begin());
    };
    app.add_option_function<std::string>("--tint", set_tint,
                                         "Colour each fragment by its cell's audit, or by its use of its strength")
        ->type_name("NAME");
    app.add_flag_callback(
        "--no-text", [&request] { request.has_hud = false; }, "Leave out the keys and the status");
    app.footer(fmt::format(R"(The demos are {}.
MODEL is a .glb, .gltf, .fbx, .obj, .stl, .ply or .sunder file, or builtin:NAME. It takes the bake's options.

Examples:
  sunder-view barrel.glb --material wood
  sunder-view bullet_holes --record holes.gif --stride 3)",
                           script::list_names(script::names_of(demos()))));
}

void check_options(Request& request) {
    if (request.output && request.name.empty()) {
        throw CLI::ValidationError("--record needs a demo, a model or a script");
    }
    if (!request.bake.given.empty() && has_own_script(request.name)) {
        throw CLI::ValidationError(fmt::format("--{} cannot apply to {}, whose script says how to bake",
                                               request.bake.given.front(), request.name));
    }
    // Here these say what to play, which a stored asset can do too.
    std::erase_if(request.bake.given, [](const auto& name) { return name == "animation" || name == "time"; });
    check_bake_flags(request.bake, {request.name});
}

}  // namespace

Exit run_command_line(int argc, const char* const* argv) {
    Request request;
    CLI::App app("Shows Sunder's demos, or your own model, in a window or as a recording.", "sunder-view");
    add_options(app, request);
    const BakeFlags bake_flags(app, request.bake);
    try {
        app.parse(argc, argv);
        bake_flags.note_given();
        check_options(request);
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        print_failure(fmt::format("{}; see sunder-view --help", error.what()), asks_for_json(argc, argv));
        return Exit::bad_usage;
    }

    try {
        (request.output ? run_recorder : run_window)(request);
        return Exit::success;
    } catch (const std::runtime_error& failure) {
        print_failure(failure.what(), request.json);
        return Exit::failure;
    }
}

}  // namespace sunder::app::view
