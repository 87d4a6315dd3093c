// A sparse Cholesky factor of the stiffness of some rigid bodies, in 6 by 6 blocks. It is left-looking, so after a link
// breaks only the columns above that link in the elimination tree are made again.
#pragma once

#include "base/buckets.hpp"
#include "stress/block.hpp"
#include "stress/minimum_degree.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail::statics {

class BlockCholesky {
public:
    /// `links` and `couplings` must outlive it. `centers` has a point in or near each body.
    BlockCholesky(const FactorPattern& pattern, std::span<const Link> links, std::span<const Coupling> couplings,
                  std::span<const Vec3d> centers, Memory* memory);

    Index block_count() const { return count_of(blocks_); }

    /// Notes that one of a body's couplings has changed. It may be the ground.
    void touch(Index body);

    /// Makes a few of the columns that are out of date, and returns whether none is left.
    bool factor(WorkBudget& work);

    /// The motions of the bodies under these loads, times `scale`. A body with no links does not move.
    void solve(std::span<const Screw> loads, double scale, std::span<Screw> motions);

private:
    /// A block left of the diagonal.
    struct RowEntry {
        Index block;
        Index column_end;
    };
    struct FactorColumn;
    struct Substitute;

    Index size() const { return count_of(bodies_); }
    Column assemble(Index column);

    std::span<const Link> links_;
    std::span<const Coupling> couplings_;
    Array<Index> bodies_;        ///< By column.
    Array<Index> columns_;       ///< By body, with the ground last.
    Buckets ends_;               ///< By body: twice a coupling, plus 1 for its high end.
    PlainArray<Vec3d> centers_;  ///< By column.

    Array<Index> starts_;     ///< Each column's first block, which is the inverse of the factor's diagonal block.
    PlainArray<Index> rows_;  ///< By block, ascending in each column.
    PlainArray<Block> blocks_;
    Array<Index> row_starts_;
    PlainArray<RowEntry> row_entries_;

    Array<std::uint8_t> is_stale_;  ///< By column.
    Index first_stale_ = 0;
    PlainArray<Index> slots_;  ///< By row: its block in the column that is being made.
    Array<StiffnessSum> sums_;
    PlainArray<Column> values_;
};

}  // namespace sunder::detail::statics
