// A short match on a server, whose saves and messages seed the fuzzers of scenes.
#pragma once

#include "fuzz/target.hpp"

#include "scene/stream.hpp"

namespace sunder::test {

Bytes save_of(const Scene& scene);

/// It streams, and bleeds little, so that its saves are small.
SceneOptions match_options();

/// One step that had a message.
struct MatchTurn {
    Bytes save_before;
    detail::StreamPosition position_before;
    Bytes message;
    std::uint64_t digest_after = 0;
    /// From the middle of the tick, with attacks waiting and records unsent.
    Bytes busy_save;
};

const std::vector<MatchTurn>& match();

/// Steps it with a stand-in for a physics engine, in which every island drifts and lands on the one before or on the
/// ground. The report of a forged scene may be refused.
Status step_adrift(Scene& scene, bool all_sleep = false);

}  // namespace sunder::test
