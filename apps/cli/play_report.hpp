// What `sunder play` tells, as a table and in JSON.
#pragma once

#include "cli/job.hpp"
#include "script/player.hpp"

#include <sunder/blood.hpp>

#include <string>
#include <vector>

namespace sunder::cli {

struct Played {
    std::string name;  ///< The script, as it was given.
    Baked baked;
    script::Player player;
    Blood blood;
    std::vector<script::EventReport> events{};
    std::string output{};  ///< Empty if no file was written.
};

void print_played(const Played& played, bool json);

}  // namespace sunder::cli
