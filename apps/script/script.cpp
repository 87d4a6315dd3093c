#include "script/script.hpp"

#include "script/field.hpp"
#include "script/names.hpp"
#include "script/read_bake.hpp"
#include "script/read_event.hpp"

#include <sunder/assembly.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace sunder::script {
namespace {

namespace fs = std::filesystem;

struct NamedScope {
    std::string_view name;
    Scope scope;
};

constexpr std::array<NamedScope, 2> scopes = {{{"body", Scope::island}, {"graph", Scope::graph}}};

struct BloodPreset {
    std::string_view name;
    BloodOptions options;
};

constexpr std::array<BloodPreset, 2> blood_presets = {{{"game", {}}, {"measured", measured_blood()}}};

Error too_large() {
    return {ErrorCode::limit_exceeded, "is larger than the limit of 64 MiB"};
}

std::string read_model(const Field& field, const fs::path& folder) {
    std::string model = field.text();
    return builtin_name(model) ? model : read_path(field, folder).string();
}

void refuse_character(const Field& bake, const BakeRequest& request) {
    if (request.recipe.skinned) bake.at("skinned").refuse("an assembly cannot hold a character that is to be posed");
}

AssemblyEntry read_entry(const Field& field, const fs::path& folder) {
    field.allow_keys({"model", "at", "yaw", "bake"});
    AssemblyEntry entry{.model = read_model(field.at("model"), folder)};
    if (const auto at = field.find("at")) entry.at = at->point();
    if (const auto yaw = field.find("yaw")) entry.yaw = yaw->number(-1e6F, 1e6F);
    if (const auto bake = field.find("bake")) {
        entry.bake = read_bake(*bake, folder);
        refuse_character(*bake, entry.bake);
        for (const char* key : {"anchor", "rest_margin", "threads"}) {
            if (entry.bake.gives(key))
                bake->at(key).refuse("is the whole assembly's; give it in the script's own bake");
        }
    }
    return entry;
}

std::vector<AssemblyEntry> read_assembly(const Field& field, const fs::path& folder) {
    if (field.item_count() == 0) field.refuse("is empty; an assembly needs a module");
    if (field.item_count() > max_modules) {
        field.refuse("has more entries than the limit of 16,384 modules", ErrorCode::limit_exceeded);
    }
    std::vector<AssemblyEntry> entries(field.item_count());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entries[i] = read_entry(field.item(i), folder);
    }
    return entries;
}

/// The model or the assembly, and how to bake it.
void read_subject(const Field& root, const fs::path& folder, Script& script) {
    const std::optional<Field> assembly = root.find("assembly");
    if (assembly && root.find("model")) assembly->refuse("takes the place of model; give one of them");
    script.model = assembly ? "its assembly" : read_model(root.at("model"), folder);
    const std::optional<Field> bake = root.find("bake");
    if (bake) script.bake = read_bake(*bake, folder);
    if (!assembly) return;
    if (bake) refuse_character(*bake, script.bake);
    script.bake.assembly = std::make_shared<std::vector<AssemblyEntry>>(read_assembly(*assembly, folder));
}

Vec3 read_color(const Field& field) {
    if (field.item_count() != 3) field.refuse_value("takes red, green and blue");
    return {field.item(0).number(0, 1), field.item(1).number(0, 1), field.item(2).number(0, 1)};
}

BloodOptions read_blood(const Field& field) {
    field.allow_keys({"preset", "speed_scale", "gravity", "amount", "stain_scale", "bpm", "color", "fluid"});
    BloodOptions blood;
    if (const auto preset = field.find("preset")) blood = read_choice(*preset, blood_presets).options;
    if (const auto scale = field.find("speed_scale")) blood.speed_scale = scale->number(0.001F, 100);
    if (const auto gravity = field.find("gravity")) blood.gravity = gravity->number(0, 1000);
    if (const auto amount = field.find("amount")) blood.amount = amount->number(0, 100);
    if (const auto scale = field.find("stain_scale")) blood.stain_scale = scale->number(0.001F, 100);
    if (const auto bpm = field.find("bpm")) blood.bpm = bpm->number(1, 600);
    if (const auto color = field.find("color")) blood.color = read_color(*color);
    if (const auto fluid = field.find("fluid")) {
        blood.fluid = fluid->flag();
    }
    return blood;
}

void read_events(const Field& root, Script& script) {
    const std::optional<Field> ticks = root.find("ticks");
    if (ticks) script.ticks = ticks->whole_number(0, max_ticks);
    script.ticks_given = ticks.has_value();

    if (script.bake.assembly && !root.find("events")) return;  // It only serves as a model.
    const Field events = root.at("events");
    for (std::size_t i = 0; i < events.item_count(); ++i) {
        const Field field = events.item(i);
        Event event = read_event(field);
        event.listed = i;
        if (ticks && event.tick >= script.ticks) {
            field.at("tick").refuse_value("must be less than ticks, which is " + std::to_string(script.ticks));
        }
        script.ticks = std::max(script.ticks, event.tick + 1);
        if (std::holds_alternative<Posing>(event.action)) script.bake.recipe.skinned = true;
        script.events.push_back(event);
    }
    std::stable_sort(script.events.begin(), script.events.end(),
                     [](const Event& a, const Event& b) { return a.tick < b.tick; });
}

Script read_root(const Field& root, const fs::path& folder) {
    root.allow_keys({"model", "assembly", "bake", "frontier", "modes", "budget", "threshold", "amount", "scope",
                     "blood", "ticks", "events", "view"});
    Script script;
    read_subject(root, folder, script);
    if (const auto frontier = root.find("frontier")) script.body.frontier = frontier->whole_number(1, max_fragments);
    if (const auto modes = root.find("modes")) script.mode_count = modes->whole_number(1, max_modes);
    if (const auto budget = root.find("budget")) script.body.budget = budget->whole_number(1, max_fragments);
    if (const auto threshold = root.find("threshold")) script.strike.threshold = threshold->number(0, 1);
    if (const auto amount = root.find("amount")) {
        script.strike.amount = amount->positive_number();
        if (root.find("threshold")) amount->refuse("takes the place of threshold; give one of them");
    }
    if (const auto scope = root.find("scope")) script.strike.scope = read_choice(*scope, scopes).scope;
    if (const auto blood = root.find("blood")) script.blood = read_blood(*blood);
    read_events(root, script);
    if (const auto view = root.find("view")) {
        script.view = read_view(*view, std::max(script.ticks_given ? script.ticks : max_ticks, 1U) - 1);
        if (!script.view.inputs.empty()) script.ticks = std::max(script.ticks, script.view.inputs.back().tick + 1);
    }
    return script;
}

}  // namespace

bool has_extension(const fs::path& path, std::string_view extension) {
    const std::string found = path.extension().string();
    const auto is_same = [](unsigned char letter, char lower) { return std::tolower(letter) == lower; };
    return std::equal(found.begin(), found.end(), extension.begin(), extension.end(), is_same);
}

Result<std::string> read_text(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) return Error{ErrorCode::file_access, "is a folder, not a file"};
    if (const std::uintmax_t size = fs::file_size(path, error); !error && size > max_script_bytes) return too_large();

    std::ifstream file(path, std::ios::binary);
    if (!file) return Error{ErrorCode::file_access, "cannot be read: " + std::generic_category().message(errno)};
    // A pipe has no size to check first, so reading stops at the limit too.
    std::string text;
    std::vector<char> block(std::size_t{1} << 16U);
    while (file && text.size() <= max_script_bytes) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) return Error{ErrorCode::file_access, "cannot be read to its end"};
    if (text.size() > max_script_bytes) return too_large();
    return text;
}

std::optional<ModeOptions> modes_wanted(const Script& script, const Asset& asset) {
    const auto is_impact = [](const Event& event) {
        const Blow* blow = std::get_if<Blow>(&event.action);
        return blow != nullptr && std::holds_alternative<Impact>(*blow);
    };
    const bool has_them = asset.modes() != nullptr && !script.mode_count;
    if (has_them || std::none_of(script.events.begin(), script.events.end(), is_impact)) return std::nullopt;
    return ModeOptions{script.mode_count.value_or(ModeOptions{}.count), script.body.frontier};
}

Result<Script> parse_script(std::string_view text, const fs::path& folder) {
    if (text.size() > max_script_bytes) return too_large();
    Script script;
    const Status read = read_json(text, [&](const Field& root) { script = read_root(root, folder); });
    if (!read) return read.error();
    return script;
}

Result<Script> read_script(const fs::path& path) {
    const Result<std::string> text = read_text(path);
    Result<Script> script = text ? parse_script(*text, path.parent_path()) : text.error();
    if (!script) return about(path.string(), script.error());
    if (script->bake.assembly) script->model = path.string();
    return script;
}

}  // namespace sunder::script
