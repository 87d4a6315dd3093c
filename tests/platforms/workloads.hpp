// Work whose results must have the same bits on every platform. Each digest covers all that a game would see.
#pragma once

#include <sunder/sunder.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunder::test {

struct NamedDigest {
    std::string name;
    std::uint64_t value = 0;
};

std::vector<NamedDigest> run_workloads();

/// What one platform writes for another to load.
struct SavedGame {
    std::vector<std::byte> asset;
    std::vector<std::byte> snapshot;
};

/// A posed figure with fracture modes, after some blows and cuts.
SavedGame save_game();

/// Loads it, and deals more blows and cuts.
NamedDigest resume_game(const SavedGame& game);

}  // namespace sunder::test
