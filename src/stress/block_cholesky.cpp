#include "stress/block_cholesky.hpp"

#include "math/widest_lanes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunder::detail::statics {
namespace {

constexpr std::uint64_t factor_work_per_step = 50'000;

/// This fraction of the matrix's own diagonal is added to each pivot. It is more than rounding takes away, so a
/// structure that is nearly a mechanism still has a factor.
constexpr double pivot_shift = 1e-14;
/// In place of a pivot that is lost all the same. It is large enough that no error grows from it.
constexpr double stand_in_pivot = 1e-8;

/// Replaces the lower triangle of a symmetric block by its Cholesky factor, with the reciprocals of the diagonal.
void take_root(Block& block, const Column& diagonal) {
    auto& lower = block.columns;
    for (std::size_t column = 0; column < 6; ++column) {
        const double shift = pivot_shift * diagonal[column];
        double pivot = lower[column][column] + shift;
        if (!(pivot > shift / 2)) pivot = stand_in_pivot * diagonal[column];
        lower[column][column] = pivot > 0 ? 1 / std::sqrt(pivot) : 0;
        for (std::size_t row = column + 1; row < 6; ++row) {
            lower[column][row] *= lower[column][column];
            for (std::size_t later = column + 1; later <= row; ++later) {
                lower[later][row] -= lower[column][row] * lower[column][later];
            }
        }
    }
}

Block inverse_of_root(const Block& root) {
    Block inverse{};
    for (std::size_t column = 0; column < 6; ++column) {
        inverse.columns[column][column] = root.columns[column][column];
        for (std::size_t row = column + 1; row < 6; ++row) {
            double sum = 0;
            for (std::size_t between = column; between < row; ++between) {
                sum -= root.columns[between][row] * inverse.columns[column][between];
            }
            inverse.columns[column][row] = sum * root.columns[row][row];
        }
    }
    return inverse;
}

Index body_at_end(std::span<const Coupling> couplings, Index end) {
    return end % 2 == 0 ? couplings[end / 2].of_low : couplings[end / 2].of_high;
}

}  // namespace

BlockCholesky::BlockCholesky(const FactorPattern& pattern, std::span<const Link> links,
                             std::span<const Coupling> couplings, std::span<const Vec3d> centers, Memory* memory)
    : links_(links),
      couplings_(couplings),
      bodies_(pattern.bodies, memory),
      columns_(size() + 1, size(), memory),
      ends_(
          2 * count_of(couplings), size() + 1, [couplings](Index end) { return body_at_end(couplings, end); }, memory),
      centers_(size(), memory),
      starts_(size() + 1, memory),
      rows_(size() + pattern.below.size(), memory),
      blocks_(rows_.size(), memory),
      row_starts_(size() + 2, 0, memory),
      row_entries_(pattern.below.size(), memory),
      is_stale_(size(), 1, memory),
      slots_(size(), memory),
      sums_(memory),
      values_(size(), memory) {
    for (Index column = 0; column < size(); ++column) {
        columns_[bodies_[column]] = column;
        centers_[column] = centers[bodies_[column]];
        starts_[column + 1] = pattern.starts[column + 1] + column + 1;
    }

    // The pattern is transposed and transposed back, which sorts both the rows and the columns.
    for (const Index body : pattern.below) {
        ++row_starts_[columns_[body] + 2];
    }
    std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
    for (Index column = 0; column < size(); ++column) {
        for (Index entry = pattern.starts[column]; entry < pattern.starts[column + 1]; ++entry) {
            row_entries_[row_starts_[columns_[pattern.below[entry]] + 1]++].block = column;
        }
    }
    for (Index row = 0; row < size(); ++row) {
        rows_[starts_[row]] = row;
        slots_[row] = starts_[row] + 1;
        for (Index entry = row_starts_[row]; entry < row_starts_[row + 1]; ++entry) {
            const Index column = row_entries_[entry].block;
            rows_[slots_[column]] = row;
            row_entries_[entry] = {slots_[column]++, starts_[column + 1]};
        }
    }
}

void BlockCholesky::touch(Index body) {
    const Index column = columns_[body];
    if (column == size()) return;
    is_stale_[column] = 1;
    first_stale_ = std::min(first_stale_, column);
}

/// Fills a column with the matrix's own blocks, and returns its diagonal.
Column BlockCholesky::assemble(Index column) {
    const Index first = starts_[column];
    const Index end = starts_[column + 1];
    for (Index block = first; block < end; ++block) {
        slots_[rows_[block]] = block;
    }
    sums_.assign(end - first, {});
    for (const Index coupling_end : ends_[bodies_[column]]) {
        const Index other = columns_[body_at_end(couplings_, coupling_end ^ 1U)];
        const Index slot = other > column && other < size() ? slots_[other] - first : 0;
        sums_[slot].add(links_[couplings_[coupling_end / 2].link].stiffness, centers_[column]);
    }

    StiffnessSum total = sums_[0];
    for (Index block = first + 1; block < end; ++block) {
        const StiffnessSum& sum = sums_[block - first];
        if (sum.along == 0) {
            blocks_[block] = {};
            continue;
        }
        total = {total.along + sum.along, total.first + sum.first, total.second + sum.second, total.about + sum.about};
        blocks_[block] = block_of({-sum.along, -sum.first, sum.second * -1, sum.about * -1},
                                  centers_[rows_[block]] - centers_[column]);
    }
    blocks_[first] = block_of(total, {});
    const Vec3d turning = total.turning().squares;
    return {total.along, total.along, total.along, turning.x, turning.y, turning.z};
}

struct BlockCholesky::FactorColumn {
    BlockCholesky& self;
    Index column;
    Column diagonal;

    /// Returns how many products it took.
    template <class Lanes>
    SUNDER_FORCE_INLINE std::uint64_t run() const {
        Block* const blocks = self.blocks_.data();
        const Index* const rows = self.rows_.data();
        const Index* const slots = self.slots_.data();
        std::uint64_t products = 0;
        for (Index entry = self.row_starts_[column]; entry < self.row_starts_[column + 1]; ++entry) {
            const auto [first, end] = self.row_entries_[entry];
            for (Index block = first; block < end; ++block) {
                subtract_product<Lanes>(blocks[slots[rows[block]]], blocks[block], blocks[first]);
            }
            products += end - first;
        }

        const Index first = self.starts_[column];
        const Index end = self.starts_[column + 1];
        take_root(blocks[first], diagonal);
        for (Index block = first + 1; block < end; ++block) {
            divide_by_root<Lanes>(blocks[block], blocks[first]);
        }
        blocks[first] = inverse_of_root(blocks[first]);
        return products + (end - first);
    }
};

bool BlockCholesky::factor(WorkBudget& work) {
    std::uint64_t done = 0;
    for (; first_stale_ < size() && done < factor_work_per_step; ++first_stale_) {
        const Index column = first_stale_;
        ++done;
        if (is_stale_[column] == 0) continue;
        is_stale_[column] = 0;
        const Index blocks = starts_[column + 1] - starts_[column];
        if (blocks > 1) is_stale_[rows_[starts_[column] + 1]] = 1;

        const std::uint64_t products = run_in_widest_lanes(FactorColumn{*this, column, assemble(column)});
        done += 250 + 10 * ends_[bodies_[column]].size() + 25 * std::uint64_t{blocks} + 21 * products;
    }
    work.count(done);
    return first_stale_ == size();
}

struct BlockCholesky::Substitute {
    BlockCholesky& self;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideBlock<Lanes>;
        const Block* const blocks = self.blocks_.data();
        const Index* const rows = self.rows_.data();
        const Index* const starts = self.starts_.data();
        Column* const values = self.values_.data();

        for (Index column = 0; column < self.size(); ++column) {
            store_six(values[column].data(), Wide::load(blocks[starts[column]]).times(values[column]));
            const Column known = values[column];
            for (Index block = starts[column] + 1, end = starts[column + 1]; block < end; ++block) {
                double* const value = values[rows[block]].data();
                store_six(value, load_six<Lanes>(value) - Wide::load(blocks[block]).times(known));
            }
        }

        for (Index column = self.size(); column-- > 0;) {
            Wide terms{};
            for (Index block = starts[column + 1] - 1; block > starts[column]; --block) {
                terms.add_terms(blocks[block], load_six<Lanes>(values[rows[block]].data()));
            }
            const Column known = terms.column_sums();
            Wide own{};
            own.add_terms(blocks[starts[column]],
                          load_six<Lanes>(values[column].data()) - load_six<Lanes>(known.data()));
            values[column] = own.column_sums();
        }
    }
};

void BlockCholesky::solve(std::span<const Screw> loads, double scale, std::span<Screw> motions) {
    for (Index column = 0; column < size(); ++column) {
        const Vec3d force = linear_of(loads[bodies_[column]]);
        const Vec3d moment = angular_of(loads[bodies_[column]]) - cross(centers_[column], force);
        values_[column] = {force.x, force.y, force.z, moment.x, moment.y, moment.z};
    }
    run_in_widest_lanes(Substitute{*this});
    for (Index column = 0; column < size(); ++column) {
        const Column& value = values_[column];
        const Vec3d turn = Vec3d{value[3], value[4], value[5]} * scale;
        const Vec3d shift = Vec3d{value[0], value[1], value[2]} * scale;
        motions[bodies_[column]] = screw_of(shift + cross(centers_[column], turn), turn);
    }
}

}  // namespace sunder::detail::statics
