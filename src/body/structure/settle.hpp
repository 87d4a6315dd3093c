// Finds what gives way in a body's anchored islands, in as many calls as the game's budget of work needs.
//
// Each island that has changed gets a job: its graph is built, and then collapses on its own. The body is not touched
// until all the jobs are done, and a job starts from nothing but the island's state. So the result is the same however
// the work was divided, and a body that is saved in the middle only has to start its jobs again.
#pragma once

#include "body/state/body_data.hpp"

#include <vector>

namespace sunder::detail {

struct SettleProgress {
    bool is_settled = false;  ///< Once the edit has been applied.
    Index solves = 0;
    std::uint64_t work = 0;
};

/// Goes on with the body's jobs. If they finish, the edit has what gives way, and `strained` what nearly does.
/// Otherwise the edit changes nothing.
Result<SettleProgress> resolve_settling(BodyData& body, const SettleOptions& options, EditRecord& edit,
                                        std::vector<BondStress>& strained);

/// Call it once the edit that settles the body has been applied, so that later calls have nothing to do.
void note_settled(BodyData& body, const SettleOptions& options, const EditRecord& edit);

/// `Body::stress`.
Status find_body_stresses(const BodyData& body, const StressOptions& options, std::vector<BondStress>& out);

}  // namespace sunder::detail
