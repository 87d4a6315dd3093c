#include "fracture/cuts_ahead.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {

void CutBatch::add(const Piece& piece, const Decomposer* decomposer, PreparedCut& result) {
    jobs_.push_back({&piece, decomposer, &result});
}

void CutBatch::run(Index max_children, const CutContext& context, const Workers& workers, Memory* scratch) {
    std::size_t total = 0;
    for (const Job& job : jobs_) {
        total += job.size();
    }
    // A piece that outweighs the rest would keep them waiting. Alone, it can share out its own halves.
    const bool is_large = jobs_[0].size() > 2000;
    if (jobs_.size() == 1 || (is_large && 4 * jobs_[0].size() > 3 * total)) {
        return jobs_[0].run(max_children, is_large ? &workers : nullptr, context, scratch);
    }
    // With the longest first, the threads finish together.
    const auto key = [](const Job& job) { return std::pair{job.size(), job.piece->seed}; };
    std::sort(jobs_.begin(), jobs_.end(), [&](const Job& a, const Job& b) { return key(a) > key(b); });
    workers.for_each(jobs_.size(), [&](Index i, Memory* own) { jobs_[i].run(max_children, nullptr, context, own); });
}

void CutBatch::Job::run(Index max_children, const Workers* workers, const CutContext& context, Memory* scratch) const {
    result->children = split_well(*piece, {max_children, decomposer, workers}, context, scratch);
    result->is_made = true;
    result->decomposer = decomposer;
    result->next.clear();
    for (Index i = 0; i < result->children.size(); ++i) {
        descend(result->children[i], i, *piece);
        result->next.emplace_back(context.memory);
    }
}

}  // namespace sunder::detail
