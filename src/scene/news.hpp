// What a scene has to tell the game at the end of its next step, apart from its rigid bodies, batches and message.
#pragma once

#include <sunder/scene_changes.hpp>

#include <vector>

namespace sunder::detail {

class News {
public:
    void add_body(BodyId body) { added_bodies_.push_back(body); }
    void remove_body(BodyId body);
    void add_event(const SceneEvent& event) { events_.push_back(event); }
    /// One to fill, whose outcome has the memory of an earlier one. It lives until the next call.
    SceneOutcome& add_outcome();

    /// Fills in all that it has of `out`, and starts anew.
    void report(SceneChanges& out);

private:
    std::vector<BodyId> added_bodies_;
    std::vector<BodyId> removed_bodies_;
    std::vector<SceneEvent> events_;
    std::vector<SceneOutcome> outcomes_;
    std::size_t outcome_count_ = 0;
    std::vector<SceneOutcome> reported_outcomes_;  ///< The game reads these until the next report.
};

}  // namespace sunder::detail
