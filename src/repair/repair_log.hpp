// Collects what repair did to the input, for `BakeReport::repairs`.
#pragma once

#include <sunder/report.hpp>

#include "base/memory.hpp"
#include "subject/work_space.hpp"

#include <cassert>
#include <vector>

namespace sunder::detail {

/// Keeps one entry for each hole, and one for each other kind of repair in each part. Positions are given in work
/// space.
class RepairLog {
public:
    RepairLog(Index part_count, Memory* scratch) : tallies_(part_count * kind_count, scratch), holes_(scratch) {}

    void count(RepairKind kind, Index part, Vec3 at, Index amount = 1) {
        assert(part < tallies_.size() / kind_count && static_cast<std::size_t>(kind) < kind_count);
        Repair& tally = tallies_[part * kind_count + static_cast<std::size_t>(kind)];
        if (tally.count == 0) tally = {kind, part, 0, at};
        tally.count += amount;
    }

    void add_hole(Index part, Index edge_count, Vec3 at) {
        holes_.push_back({RepairKind::patched, part, edge_count, at});
    }

    /// The entries, in model space.
    std::vector<Repair> repairs(const WorkSpace& space) const {
        std::vector<Repair> all;
        for (const Repair& tally : tallies_) {
            if (tally.count > 0) all.push_back(tally);
        }
        all.insert(all.end(), holes_.begin(), holes_.end());
        for (Repair& repair : all) {
            repair.at = space.to_model(repair.at);
        }
        return all;
    }

private:
    static constexpr std::size_t kind_count = static_cast<std::size_t>(RepairKind::no_matter) + 1;

    Array<Repair> tallies_;
    Array<Repair> holes_;
};

}  // namespace sunder::detail
