// What `sunder play` tells, as a table and in JSON.
#pragma once

#include "common/job.hpp"
#include "script/player.hpp"

#include <sunder/blood.hpp>

#include <string>
#include <vector>

namespace sunder::app::cli {

struct PlayedEvent : script::EventReport {
    double draw_ms = 0;           ///< Spent on the meshes of the batches that it made or changed.
    std::uint64_t triangles = 0;  ///< In all batches.
};

struct Played {
    std::string name;  ///< The script, as it was given.
    Baked baked;
    script::Player player;
    Blood blood;
    std::vector<PlayedEvent> events{};
    std::size_t plugs = 0;  ///< Those written or, with no file, those that there are before any shatters.
    std::string output{};   ///< Empty if no file was written.
};

void print_played(const Played& played, bool json);

}  // namespace sunder::app::cli
