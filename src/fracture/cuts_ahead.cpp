#include "fracture/cuts_ahead.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// A piece with more points than this is worth several threads by itself.
constexpr std::size_t large_piece_points = 2000;

/// How many pieces from the front of the queue to cut early. Children join the queue ahead of older pieces, so looking
/// much farther would cut many that never get their turn.
Index lookahead_for(Index cuts_left) {
    return std::max(cuts_left / 12, std::min(cuts_left * 2 / 3, Index{3}));
}

}  // namespace

PreparedCut CutsAhead::take(Index id, Index live_count) {
    const Decomposer* decomposer = policy_.decomposer_for(pieces_[id]);
    if (!prepared_cut(id).is_made_with(decomposer)) {
        Array<Job> jobs(1, {&pieces_[id], decomposer, &prepared_cut(id)}, scratch_);
        add_jobs_from_queue(live_count, jobs);
        run_batch(jobs);
    }
    return std::move(prepared_.extract(id).mapped());
}

void CutsAhead::keep(Index first_child, std::span<PreparedCut> cuts) {
    for (Index i = 0; i < cuts.size(); ++i) {
        if (cuts[i].is_made) prepared_.emplace(first_child + i, std::move(cuts[i]));
    }
}

/// Adds the piece's own cut or, if that is made already, the cuts of those descendants that will surely be split.
void CutsAhead::add_jobs_for(const Piece& piece, PreparedCut& cut, Array<Job>& jobs) const {
    if (!policy_.can_cut_early(piece)) return;
    const Decomposer* decomposer = policy_.decomposer_for(piece);
    if (!cut.is_made_with(decomposer)) return jobs.push_back({&piece, decomposer, &cut});
    for (std::size_t i = 0; i < cut.children.size(); ++i) {
        if (policy_.will_be_split(cut.children[i])) add_jobs_for(cut.children[i], cut.next[i], jobs);
    }
}

/// Adds the pieces at the front of the queue, and those anywhere in it that will surely be split.
void CutsAhead::add_jobs_from_queue(Index live_count, Array<Job>& jobs) {
    const Index cuts_left = context_.piece_count - std::min(live_count, context_.piece_count);
    const Index lookahead = lookahead_for(cuts_left);
    const bool searches_whole_queue = std::exchange(may_have_sure_splits_, false);
    Index place = 0;
    for (const CutQueue::Entry& entry : queue_) {
        const bool is_near = place++ < lookahead;
        if (!is_near && !searches_whole_queue) break;
        const Piece& piece = pieces_[entry.id];
        const bool is_sure = policy_.will_be_split(piece);
        may_have_sure_splits_ |= is_sure;
        const bool has_room = jobs.size() <= cuts_left / 2;
        if (is_near || (has_room && is_sure)) add_jobs_for(piece, prepared_cut(entry.id), jobs);
    }
}

/// The first job is the one whose turn it is, and is always run. The others are left out if it dwarfs them: it would
/// keep them waiting, and alone it can give each of its halves a thread.
void CutsAhead::run_batch(std::span<Job> jobs) const {
    std::size_t total = 0;
    for (const Job& job : jobs) {
        total += job.size();
    }
    const bool is_large = jobs[0].size() > large_piece_points;
    const bool dwarfs_the_rest = is_large && 4 * jobs[0].size() > 3 * total;
    if (jobs.size() == 1 || dwarfs_the_rest) return run(jobs[0], is_large ? &workers_ : nullptr, scratch_);

    // With the longest first, the threads finish together.
    const auto key = [](const Job& job) { return std::pair{job.size(), job.piece->seed}; };
    std::sort(jobs.begin(), jobs.end(), [&](const Job& a, const Job& b) { return key(a) > key(b); });
    workers_.for_each(jobs.size(), [&](Index i, Memory* own_scratch) { run(jobs[i], nullptr, own_scratch); });
}

void CutsAhead::run(const Job& job, const Workers* workers, Memory* scratch) const {
    PreparedCut& cut = *job.result;
    cut.children = split_well(*job.piece, {policy_.usual_max_children(), job.decomposer, workers}, context_, scratch);
    cut.is_made = true;
    cut.decomposer = job.decomposer;
    cut.next.clear();
    for (Index i = 0; i < cut.children.size(); ++i) {
        set_depth_and_seed(cut.children[i], i, *job.piece);
        cut.next.emplace_back(context_.memory);
    }
}

}  // namespace sunder::detail
