#pragma once

#include "view/demos/scene.hpp"

namespace sunder::app::view {

struct Tally {
    std::uint32_t frames = 0;
    std::uint32_t most_draws = 0;  ///< In one frame.
};

/// The last line of a run: "NAME: frames=... digest=...", with the blood if there was any. Or one JSON object.
void print_summary(Scene& scene, const Tally& tally, bool json);

}  // namespace sunder::app::view
