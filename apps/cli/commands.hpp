// The commands, and what the command line asks of them.
#pragma once

#include "common/exit.hpp"
#include "script/recipe.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sunder::app::cli {

/// A cell goes with just one of the others.
struct ImpactRequest {
    std::optional<std::uint32_t> cell;
    std::optional<float> impulse;
    std::optional<std::uint32_t> groups;
};

struct Request {
    std::vector<std::string> models;  ///< Paths, or builtin:NAME.
    std::filesystem::path script;
    std::filesystem::path output;
    bool output_given = false;
    script::BakeRequest bake;
    std::optional<std::uint32_t> mode_count;
    std::optional<std::uint32_t> mode_frontier;
    ImpactRequest impact;
    bool json = false;
};

Exit run_shatter(const Request& request);
Exit run_bake(const Request& request);
Exit run_inspect(const Request& request);
Exit run_play(const Request& request);
Exit run_modes(const Request& request);
Exit run_stress(const Request& request);

/// Reads the command line, and runs the command that it names.
Exit run_command_line(int argc, const char* const* argv);

}  // namespace sunder::app::cli
