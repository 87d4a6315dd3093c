#include "scene/news.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {

void News::add_batches(BodyId body, const Changes<BatchId>& batches) {
    for (const BatchId batch : batches.created) {
        const auto [entry, is_first] = batches_.try_emplace({body, batch}, BatchNews::created);
        if (!is_first) entry->second = BatchNews::changed;
    }
    for (const BatchId batch : batches.changed) {
        batches_.try_emplace({body, batch}, BatchNews::changed);
    }
    for (const BatchId batch : batches.retired) {
        const auto entry = batches_.try_emplace({body, batch}, BatchNews::retired).first;
        if (std::exchange(entry->second, BatchNews::retired) == BatchNews::created) batches_.erase(entry);
    }
}

void News::remove_body(BodyId body) {
    if (std::erase(added_bodies_, body) == 0) removed_bodies_.push_back(body);
}

SceneOutcome& News::add_outcome() {
    if (outcome_count_ == outcomes_.size()) outcomes_.emplace_back();
    return outcomes_[outcome_count_++];
}

void News::report(SceneChanges& out) {
    out.batches.created.clear();
    out.batches.changed.clear();
    out.batches.retired.clear();
    for (const auto& [batch, news] : batches_) {
        if (news == BatchNews::created) out.batches.created.push_back(batch);
        if (news == BatchNews::changed) out.batches.changed.push_back(batch);
        if (news == BatchNews::retired) out.batches.retired.push_back(batch);
    }
    batches_.clear();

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
