// Collects what repair did to the input, for `BakeReport::repairs`.
#pragma once

#include <sunder/report.hpp>

#include "subject/subject.hpp"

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

    void add_hole(Index shell, Index part, Index edge_count, Vec3 at) {
        holes_.push_back({shell, {RepairKind::patched, part, edge_count, at}});
    }

    /// The entries, in model space. A shell that later became a sheet has lost its patches, so its holes are left out.
    std::vector<Repair> repairs(const Subject& subject) const {
        std::vector<Repair> all;
        for (const Repair& tally : tallies_) {
            if (tally.count > 0) all.push_back(tally);
        }
        for (const Hole& hole : holes_) {
            if (!subject.shells[hole.shell].sheet) all.push_back(hole.repair);
        }
        for (Repair& repair : all) {
            repair.at = subject.space.to_model(repair.at);
        }
        return all;
    }

private:
    static constexpr std::size_t kind_count = static_cast<std::size_t>(RepairKind::made_normals) + 1;

    struct Hole {
        Index shell = 0;
        Repair repair;
    };

    Array<Repair> tallies_;
    Array<Hole> holes_;
};

}  // namespace sunder::detail
