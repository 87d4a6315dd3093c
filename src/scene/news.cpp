#include "scene/news.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {

void News::remove_body(BodyId body) {
    if (std::erase(added_bodies_, body) == 0) removed_bodies_.push_back(body);
}

SceneOutcome& News::add_outcome() {
    if (outcome_count_ == outcomes_.size()) outcomes_.emplace_back();
    return outcomes_[outcome_count_++];
}

void News::report(SceneChanges& out) {
    const auto hand_over = [](auto& from, auto& to) {
        to.clear();
        to.swap(from);
    };
    hand_over(added_bodies_, out.added_bodies);
    hand_over(removed_bodies_, out.removed_bodies);
    hand_over(events_, out.events);

    // Each outcome keeps the memory of the largest that it has held, so only a few are used again.
    constexpr std::size_t kept_outcomes = 4;
    reported_outcomes_.resize(std::min(reported_outcomes_.size(), kept_outcomes));
    reported_outcomes_.swap(outcomes_);
    out.outcomes = {reported_outcomes_.data(), std::exchange(outcome_count_, 0)};
}

}  // namespace sunder::detail
