#include "cli/commands.hpp"
#include "cli/job.hpp"
#include "cli/terminal.hpp"
#include "script/names.hpp"
#include "script/numbers.hpp"

#include <sunder/version.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder::cli {
namespace {

constexpr double largest_float = std::numeric_limits<float>::max();

// CLI11's own conversion would read 010 as octal.
using script::parse_number;

std::vector<double> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
        numbers.push_back(parse_number(text.substr(0, comma)));
        text.remove_prefix(comma + 1);
    }
    numbers.push_back(parse_number(text));
    return numbers;
}

[[noreturn]] void refuse(std::string_view flag, std::string_view rule, std::string_view given) {
    throw CLI::ValidationError(fmt::format("{} {}, not '{}'", flag, rule, given));
}

struct DialHelp {
    std::string placeholder;
    std::string usual;
};

DialHelp dial_help(const std::uint32_t* field) {
    return {"N", fmt::to_string(*field)};
}

DialHelp dial_help(const float* field) {
    return {"X", fmt::to_string(*field)};
}

DialHelp dial_help(const Vec3* field) {
    return {"X,Y,Z", fmt::format("{},{},{}", field->x, field->y, field->z)};
}

DialHelp dial_help(const bool* field) {
    return {"0|1", *field ? "1" : "0"};
}

void add_dial(CLI::App& command, const script::Dial& dial, script::Recipe& recipe) {
    std::string flag = fmt::format("--{}", dial.name);
    std::replace(flag.begin(), flag.end(), '_', '-');
    const auto set = [&dial, &recipe, flag](const std::string& text) {
        const Result<script::DialSetting> setting = script::DialSetting::make(dial, parse_numbers(text));
        if (!setting) refuse(flag, setting.error().message, text);
        recipe.dials.push_back(*setting);
    };

    BakeOptions defaults;
    const DialHelp help = std::visit([](const auto* field) { return dial_help(field); }, dial.field(defaults));
    const std::string_view range = dial.least == 0 && dial.most == 1 && help.placeholder == "X" ? ", 0 to 1" : "";
    command.add_option_function<std::string>(flag, set, fmt::format("{}{} ({})", dial.meaning, range, help.usual))
        ->type_name(help.placeholder)
        ->group("Dials (defaults in brackets; a material or a built-in has its own)");
}

/// An option that names a row of `table`.
template <class Table, class Take>
void add_choice(CLI::App& command, const std::string& flag, const std::string& meaning, const Table& table, Take take) {
    const std::string names = script::list_names(script::names_of(table));
    const auto choose = [&table, take, flag, names](const std::string& name) {
        const auto* row = script::find_named(table, name);
        if (row == nullptr) refuse(flag, "takes one of " + names, name);
        take(*row);
    };
    command.add_option_function<std::string>(flag, choose, meaning + ": " + names)->type_name("NAME");
}

/// An option that takes one value each time that it is given, so that it never swallows a model after it.
void repeatable(CLI::Option* option, const std::string& placeholder) {
    option->type_name(placeholder)->allow_extra_args(false)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Vec3 parse_site(const std::string& text) {
    const std::vector<double> numbers = parse_numbers(text);
    const auto finite = [](double number) { return std::abs(number) <= largest_float; };
    if (numbers.size() != 3 || !std::all_of(numbers.begin(), numbers.end(), finite)) {
        refuse("--site", "takes three numbers", text);
    }
    return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

/// `target` is a number, or an optional one.
template <class Target>
CLI::Option* add_whole_number(CLI::App& command, const std::string& flag, const std::string& meaning,
                              std::uint32_t least, std::uint32_t most, Target& target) {
    const auto set = [&target, flag, least, most](const std::string& text) {
        const double number = parse_number(text);
        const bool in_range = number >= least && number <= most && number == std::floor(number);
        if (!in_range) refuse(flag, fmt::format("takes a whole number from {} to {}", least, most), text);
        target = static_cast<std::uint32_t>(number);
    };
    return command.add_option_function<std::string>(flag, set, meaning)->type_name("N");
}

void add_read_options(CLI::App& command, script::BakeRequest& read) {
    const auto set_scale = [&read](const std::string& text) {
        const double scale = parse_number(text);
        const bool in_range = scale >= std::numeric_limits<float>::min() && scale <= largest_float;
        if (!in_range) refuse("--scale", "takes a number above 0", text);
        read.scale = static_cast<float>(scale);
    };
    command.add_option_function<std::string>("--scale", set_scale, "Multiplies the model and its cells")
        ->type_name("X");

    const auto set_search = [&read](const std::vector<std::string>& folders) {
        read.search.assign(folders.begin(), folders.end());
    };
    repeatable(command.add_option_function<std::vector<std::string>>("--search", set_search,
                                                                     "Another folder of buffers and textures"),
               "DIR");
}

void add_bake_options(CLI::App& command, script::BakeRequest& request) {
    script::Recipe& recipe = request.recipe;
    add_choice(command, "--material", "A preset of the dials", script::presets,
               [&recipe](const script::Preset& preset) { recipe.material = &preset; });
    add_choice(command, "--pattern", "How cuts are laid out", script::patterns,
               [&recipe](const script::NamedPattern& named) { recipe.pattern = named.pattern; });

    const auto set_sites = [&recipe](const std::vector<std::string>& texts) {
        std::transform(texts.begin(), texts.end(), std::back_inserter(recipe.sites), parse_site);
    };
    repeatable(command.add_option_function<std::vector<std::string>>("--site", set_sites,
                                                                     "A Voronoi site, in place of seeded ones"),
               "X,Y,Z");
    command.add_option("--cells", request.cells, "A model whose nodes are the convex root cells")->type_name("FILE");
    repeatable(command.add_option("--skip", recipe.nodes.skip, "Leave a node out; names take *"), "NODE");
    repeatable(command.add_option("--keep", recipe.nodes.keep, "Make a node one unbroken fragment"), "NODE");
    repeatable(command.add_option("--sheet", recipe.nodes.sheet, "Treat a node as a surface with no inside"), "NODE");

    add_whole_number(command, "--threads", "How many threads; 0 is one a core (0)", 0, script::max_threads,
                     request.threads);

    for (const script::Dial& dial : script::dials()) {
        add_dial(command, dial, recipe);
    }
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& job, Request& request) {
    CLI::App& command = *app.add_subcommand(name, job);
    command.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    command.add_flag("--json", request.json, "Report as one JSON object on standard output");
    return command;
}

/// Refuses options that do not go together, or with the models.
void check_bake_options(const Request& request) {
    const script::Recipe& recipe = request.bake.recipe;
    if (!recipe.sites.empty() && recipe.pattern == Pattern::planes) {
        throw CLI::ValidationError("--site goes with --pattern voronoi");
    }
    const auto stored = std::find_if(request.models.begin(), request.models.end(), is_stored);
    const std::optional<std::string> option = option_needing_source(request.bake);
    if (option && stored != request.models.end()) {
        throw CLI::ValidationError(fmt::format("--{} cannot apply to {}, which is baked already", *option, *stored));
    }
}

/// A stored asset is written again whole, so there is no frontier to pick.
void check_whole_asset(const Request& request) {
    const std::vector<std::string>& given = request.bake.given;
    const std::string& model = request.models.front();
    if (is_stored(model) && std::find(given.begin(), given.end(), "pieces") != given.end()) {
        throw CLI::ValidationError(fmt::format("--pieces cannot apply to {}, which is baked already", model));
    }
}

/// A command that reads models and bakes them.
CLI::App& add_baking_command(CLI::App& app, const std::string& name, const std::string& job, Request& request) {
    CLI::App& command = add_command(app, name, job, request);
    const std::size_t first = command.get_options().size();
    add_read_options(command, request.bake);
    add_bake_options(command, request.bake);

    const std::vector<CLI::Option*> all = command.get_options();
    const std::vector<CLI::Option*> bake_options(all.begin() + static_cast<std::ptrdiff_t>(first), all.end());
    command.callback([&request, bake_options] {
        for (const CLI::Option* option : bake_options) {
            if (option->count() > 0) request.bake.given.push_back(option->get_single_name());
        }
        check_bake_options(request);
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
        "MODEL is a .glb, .gltf, .fbx, .obj, .stl, .ply or .sunder file, or builtin:NAME ({}).\n\nExamples:\n{}",
        script::list_names(script::builtin_names()), examples);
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
               "  sunder shatter props/*.glb --keep 'Handle*' -o broken/"));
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
        app, "inspect", "Tell what a model is and what was mended, and audit its fragments", request);
    add_one_model(command, "The model to look at", request);
    command.footer(footer("  sunder inspect barrel.glb\n  sunder inspect builtin:humanoid --pieces 6 --json"));
}

const CLI::App& add_play(CLI::App& app, Request& request) {
    CLI::App& command = add_command(app, "play", "Run a script of blows and cuts, with no window or physics", request);
    add_output(command, "A GLB of every fragment and plug at rest", request);
    const auto set_script = [&request](const std::string& path) { request.script = path; };
    command.add_option_function<std::string>("SCRIPT", set_script, "The JSON file to play")->type_name("")->required();
    command.footer(R"(A script names a model and lists events; docs/scripts.md has every key. For instance:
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
        const double impulse = parse_number(text);
        if (!(impulse >= 0 && impulse <= largest_float)) refuse("--impulse", "takes a number, 0 or more", text);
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

void check_modes_options(const Request& request) {
    const ImpactRequest& impact = request.impact;
    if (impact.impulse && impact.groups) throw CLI::ValidationError("give either --impulse or --groups");
    if (impact.cell.has_value() != (impact.impulse || impact.groups)) {
        throw CLI::ValidationError("--cell goes with --impulse or --groups");
    }
    for (const std::string& option : request.bake.given) {
        if (option == "threads" || !is_graph(request.models.front())) continue;
        throw CLI::ValidationError(fmt::format("--{} cannot apply to a graph, which is not baked", option));
    }
}

std::string usage_message(const CLI::App& app, const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
        return fmt::format("{}; see sunder {} --help", error.what(), app.get_subcommands().front()->get_name());
    }
    const std::vector<std::string> words = app.remaining();
    const std::string fault = words.empty() ? error.what() : fmt::format("'{}' is not a command", words.front());
    return fault + "; there are shatter, bake, inspect, play and modes";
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
        // The fault may have come before --json was taken.
        const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
        print_failure(usage_message(app, error), json);
        return Exit::bad_usage;
    }
    if (shatter.parsed()) return run_shatter(request);
    if (bake.parsed()) return run_bake(request);
    if (modes.parsed()) return run_modes(request);
    return play.parsed() ? run_play(request) : run_inspect(request);
}

}  // namespace sunder::cli
