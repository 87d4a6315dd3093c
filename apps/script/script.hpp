// A script: a model, how to bake it, and what happens to it tick by tick. docs/scripts.md gives the format.
#pragma once

#include "script/recipe.hpp"
#include "script/view_settings.hpp"

#include <sunder/blood_options.hpp>
#include <sunder/blow.hpp>
#include <sunder/body.hpp>
#include <sunder/cut.hpp>
#include <sunder/harm.hpp>
#include <sunder/result.hpp>
#include <sunder/stress.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sunder::script {

inline constexpr std::size_t max_script_bytes = std::size_t{64} << 20U;
inline constexpr std::uint32_t max_ticks = 10'000'000;

/// Saves the body, drops it, and goes on from the saved bytes.
struct Snapshot {
    bool with_asset = false;  ///< As `Body::save` stores it, and not `Body::snapshot`.
};

/// Stands the standing body as an animation of the model has it.
struct Posing {
    std::string animation{};
    float time = 0;  ///< In seconds.
};

/// Lets the anchored islands bear their weight. It acts on all of them, whatever island it is played on.
struct Settling {
    std::optional<Vec3> gravity{};  ///< If empty, the asset's.
    std::vector<Load> loads{};
    std::uint64_t work = unlimited_work;  ///< As in `SettleOptions`. A script's own has no limit.
};

/// A list of bores is one call, as for a shotgun. It holds 1 to `max_bores`.
using Action = std::variant<Blow, Cut, Snapshot, Posing, std::vector<Bore>, Harm, Settling>;

struct Event {
    std::uint32_t tick = 0;
    std::string_view kind{};  ///< Its key, such as "bore". It lives as long as the program.
    std::size_t listed = 0;   ///< Its index in the script's own list, for messages.
    Action action{};
};

struct Script {
    std::string model{};  ///< builtin:NAME, or a path. With `BakeRequest::assembly`, it only names that in messages.
    BakeRequest bake{};
    BodyOptions body{};
    StrikeOptions strike{};
    BloodOptions blood{};
    std::optional<std::uint32_t> mode_count{};
    std::uint32_t ticks = 0;  ///< How long it lasts: more than any event's tick.
    bool ticks_given = false;
    std::vector<Event> events{};  ///< By tick, and then as they were listed.
    ViewSettings view{};
};

/// What to give `bake_modes` before playing, if the script has an impact and the asset has no modes that suit it.
std::optional<ModeOptions> modes_wanted(const Script& script, const Asset& asset);

/// `extension` has its dot, and is in lower case. The path's may be in any.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

inline bool is_json(const std::string& name) {
    return has_extension(name, ".json");
}

/// Whether MODEL names a .sunder file.
inline bool is_stored(const std::string& model) {
    return !builtin_name(model) && has_extension(model, ".sunder");
}

/// A whole file of no more than `max_script_bytes`.
Result<std::string> read_text(const std::filesystem::path& path);

/// Checks all that can be checked without the model. Relative paths in the text are taken from `folder`.
/// An error names the place and the cause, as in "events[3].bore.radius: is missing".
Result<Script> parse_script(std::string_view text, const std::filesystem::path& folder = {});

/// The same for a file, with whose path an error then starts.
Result<Script> read_script(const std::filesystem::path& path);

}  // namespace sunder::script
