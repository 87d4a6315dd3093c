#include "common/bake_flags.hpp"

#include "common/job.hpp"
#include "script/anchors.hpp"
#include "script/names.hpp"
#include "script/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder::app {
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

std::vector<double> parse_option(const script::NamedOption& option, const std::string& text) {
    BakeOptions options;
    const bool is_switch = std::holds_alternative<bool*>(option.field(options));
    if (is_switch && (text == "true" || text == "false")) return {text == "true" ? 1.0 : 0.0};
    return parse_numbers(text);
}

struct OptionHelp {
    std::string placeholder;
    std::string usual;
};

OptionHelp option_help(const std::uint32_t* field) {
    return {"N", fmt::to_string(*field)};
}

OptionHelp option_help(const float* field) {
    return {"X", fmt::to_string(*field)};
}

OptionHelp option_help(const Vec3* field) {
    return {"X,Y,Z", fmt::format("{},{},{}", field->x, field->y, field->z)};
}

OptionHelp option_help(const bool* field) {
    return {"true|false", *field ? "true" : "false"};
}

void add_named_option(CLI::App& command, const script::NamedOption& option, script::Recipe& recipe) {
    std::string flag = fmt::format("--{}", option.name);
    std::replace(flag.begin(), flag.end(), '_', '-');
    const auto set = [&option, &recipe, flag](const std::string& text) {
        const Result<script::OptionSetting> setting = script::OptionSetting::make(option, parse_option(option, text));
        if (!setting) refuse(flag, setting.error().message, text);
        recipe.settings.push_back(*setting);
    };

    BakeOptions defaults;
    const OptionHelp help = std::visit([](const auto* field) { return option_help(field); }, option.field(defaults));
    const std::string_view range = option.least == 0 && option.most == 1 && help.placeholder == "X" ? ", 0 to 1" : "";
    command.add_option_function<std::string>(flag, set, fmt::format("{}{} ({})", option.meaning, range, help.usual))
        ->type_name(help.placeholder)
        ->group("Bake options (defaults in brackets; a material or a built-in has its own)");
}

template <class Table>
const typename Table::value_type& parse_choice(const std::string& flag, const Table& table, const std::string& name) {
    const auto* row = script::find_named(table, name);
    if (row == nullptr) refuse(flag, "takes one of " + script::list_names(script::names_of(table)), name);
    return *row;
}

/// An option that names a row of `table`.
template <class Table, class Take>
void add_choice(CLI::App& command, const std::string& flag, const std::string& meaning, const Table& table, Take take) {
    const std::string names = script::list_names(script::names_of(table));
    const auto choose = [&table, take, flag](const std::string& name) { take(parse_choice(flag, table, name)); };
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

void add_read_options(CLI::App& command, script::BakeRequest& read) {
    const auto set_scale = [&read](const std::string& text) {
        const double scale = parse_number(text);
        const bool in_range = scale >= std::numeric_limits<float>::min() && scale <= largest_float;
        if (!in_range) refuse("--scale", "takes a number above 0", text);
        read.scale = static_cast<float>(scale);
    };
    command.add_option_function<std::string>("--scale", set_scale, "Multiplies the model and its cells")
        ->type_name("X");

    add_choice(command, "--up", "The up axis of an OBJ, STL or PLY file (y)", script::up_axes,
               [&read](const script::NamedUpAxis& axis) { read.is_z_up = axis.is_z; });

    const auto set_search = [&read](const std::vector<std::string>& folders) {
        read.search.assign(folders.begin(), folders.end());
    };
    repeatable(command.add_option_function<std::vector<std::string>>("--search", set_search,
                                                                     "Another folder of buffers and textures"),
               "DIR");
}

void add_material_option(CLI::App& command, script::Recipe& recipe) {
    const auto add_materials = [&recipe](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            // A node's name may have an = of its own.
            const std::size_t equals = text.rfind('=');
            if (equals == std::string::npos) {
                recipe.material = &parse_choice("--material", script::presets, text);
            } else {
                const script::Preset* preset = &parse_choice("--material", script::presets, text.substr(equals + 1));
                recipe.materials.push_back({text.substr(0, equals), {.material = preset}});
            }
        }
    };
    const std::string meaning =
        "A preset for everything, or for a node: " + script::list_names(script::names_of(script::presets));
    repeatable(command.add_option_function<std::vector<std::string>>("--material", add_materials, meaning),
               "NAME|NODE=NAME");
}

void add_hollow_option(CLI::App& command, const script::NamedOption& option, script::Recipe& recipe) {
    const auto add_walls = [&option, &recipe](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const std::size_t equals = text.rfind('=');
            const bool has_node = equals != std::string::npos;
            const double thickness = parse_number(has_node ? text.substr(equals + 1) : text);
            const Result<script::OptionSetting> setting = script::OptionSetting::make(option, {thickness});
            if (!setting) refuse("--hollow", setting.error().message, text);
            if (has_node) {
                recipe.materials.push_back({.nodes = text.substr(0, equals), .hollow = static_cast<float>(thickness)});
            } else {
                recipe.settings.push_back(*setting);
            }
        }
    };
    repeatable(
        command.add_option_function<std::vector<std::string>>("--hollow", add_walls, std::string(option.meaning)),
        "T|NODE=T");
}

/// The name of a node or of a file may have an = of its own. What follows the first is the image, unless a later one
/// is followed by a preset or a file.
script::InteriorChoice parse_interior(const std::string& text) {
    std::error_code error;
    const auto is_known = [&](const std::string& value) {
        return script::find_named(script::presets, value) != nullptr || std::filesystem::is_regular_file(value, error);
    };
    std::size_t equals = is_known(text) ? std::string::npos : text.find('=');
    for (std::size_t next = equals; next != std::string::npos; next = text.find('=', next + 1)) {
        if (is_known(text.substr(next + 1))) equals = next;
    }
    script::InteriorChoice choice;
    if (equals != std::string::npos) choice.nodes = text.substr(0, equals);
    const std::string value = choice.nodes ? text.substr(equals + 1) : text;
    choice.preset = script::find_named(script::presets, value);
    if (choice.preset != nullptr) return choice;
    choice.image = value;
    if (!script::is_image_path(choice.image)) refuse("--interior", script::interior_rule(), value);
    return choice;
}

void add_interior_option(CLI::App& command, script::Recipe& recipe) {
    const auto add_interiors = [&recipe](const std::vector<std::string>& texts) {
        std::ranges::transform(texts, std::back_inserter(recipe.interiors), parse_interior);
    };
    repeatable(command.add_option_function<std::vector<std::string>>(
                   "--interior", add_interiors, "The texture of cut faces: an image, or a preset's by its name"),
               "[NODE=]IMAGE|NAME");
}

void add_anchor_option(CLI::App& command, script::Recipe& recipe) {
    const auto add_anchors = [&recipe](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            if (text == "ground") {
                recipe.stands_on_ground = true;
            } else if (const std::optional<Anchor> box = script::anchor_between(parse_numbers(text))) {
                recipe.anchors.push_back(*box);
            } else {
                refuse("--anchor", "takes ground, or the six numbers of a box", text);
            }
        }
    };
    repeatable(command.add_option_function<std::vector<std::string>>("--anchor", add_anchors,
                                                                     "Fix it where it stands, or within a box"),
               "ground|X0,Y0,Z0,X1,Y1,Z1");
}

void add_pose_options(CLI::App& command, script::Recipe& recipe) {
    const auto set_animation = [&recipe](const std::string& name) { recipe.animation = name; };
    CLI::Option* animation = command.add_option_function<std::string>("--animation", set_animation,
                                                                      "Stand the model as this animation has it");
    animation->type_name("NAME");
    const auto set_time = [&recipe](const std::string& text) {
        const double time = parse_number(text);
        const bool in_range = time >= 0 && time <= largest_float;
        if (!in_range) refuse("--time", "takes seconds, 0 or more", text);
        recipe.time = static_cast<float>(time);
    };
    command.add_option_function<std::string>("--time", set_time, "Seconds into that animation (0)")
        ->type_name("T")
        ->needs(animation);
    command.add_flag("--skinned", recipe.skinned, "Keep fragments bound to the skeleton, and what it carries whole");
}

void add_bake_options(CLI::App& command, script::BakeRequest& request) {
    script::Recipe& recipe = request.recipe;
    add_material_option(command, recipe);
    add_interior_option(command, recipe);
    add_choice(command, "--bullet-hole", "What a bullet leaves", script::bullet_holes,
               [&recipe](const script::NamedBulletHole& named) { recipe.bullet_hole = named.hole; });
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
    repeatable(command.add_option("--solid", recipe.nodes.solid, "Patch and cap a node that looks like a sheet"),
               "NODE");
    repeatable(command.add_option("--break", recipe.nodes.breaks, "Break a node that would be kept whole"), "NODE");
    repeatable(command.add_option("--include", recipe.nodes.include, "Bring back a node that a game would not draw"),
               "NODE");
    add_anchor_option(command, recipe);
    add_pose_options(command, recipe);

    add_whole_number(command, "--threads", "How many threads; 0 is one a core (0)", 0, script::max_threads,
                     request.threads);

    for (const script::NamedOption& option : script::option_table()) {
        if (option.name == "hollow") {
            add_hollow_option(command, option, recipe);
        } else {
            add_named_option(command, option, recipe);
        }
    }
}

}  // namespace

BakeFlags::BakeFlags(CLI::App& command, script::BakeRequest& request) : request_(&request) {
    const auto first = static_cast<std::ptrdiff_t>(command.get_options().size());
    add_read_options(command, request);
    add_bake_options(command, request);
    const std::vector<CLI::Option*> all = command.get_options();
    options_.assign(all.begin() + first, all.end());
}

void BakeFlags::note_given() const {
    for (const CLI::Option* option : options_) {
        if (option->count() > 0) request_->given.push_back(option->get_single_name());
    }
}

void check_bake_flags(const script::BakeRequest& request, const std::vector<std::string>& models) {
    const script::Recipe& recipe = request.recipe;
    if (!recipe.sites.empty() && recipe.pattern.value_or(Pattern::voronoi) != Pattern::voronoi) {
        throw CLI::ValidationError("--site goes with --pattern voronoi");
    }
    const auto stored = std::find_if(models.begin(), models.end(), is_stored);
    const std::optional<std::string> option = option_needing_source(request);
    if (option && stored != models.end()) {
        throw CLI::ValidationError(fmt::format("--{} cannot apply to {}, which is baked already", *option, *stored));
    }
}

void refuse(std::string_view flag, std::string_view rule, std::string_view given) {
    throw CLI::ValidationError(fmt::format("{} {}, not '{}'", flag, rule, given));
}

std::uint32_t parse_whole_number(const std::string& flag, const std::string& text, std::uint32_t least,
                                 std::uint32_t most) {
    const double number = parse_number(text);
    const bool in_range = number >= least && number <= most && number == std::floor(number);
    if (!in_range) refuse(flag, fmt::format("takes a whole number from {} to {}", least, most), text);
    return static_cast<std::uint32_t>(number);
}

bool asks_for_json(int argc, const char* const* argv) {
    return std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
}

}  // namespace sunder::app
