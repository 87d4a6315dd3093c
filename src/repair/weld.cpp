#include "repair/weld.hpp"

#include "math/hash.hpp"
#include "math/vec.hpp"

#include <array>
#include <bit>
#include <cassert>

namespace sunder::detail {
namespace {

/// A spatial hash whose cells are so much wider than the tolerance that most searches look in only one.
class PositionGrid {
public:
    PositionGrid(std::size_t count, float tolerance, Memory* scratch)
        : cells_per_unit_(1 / (64 * tolerance)),
          first_(std::bit_ceil(2 * count + 2), no_index, scratch),
          next_(count, scratch) {}

    void insert(Vec3 position, Index item) {
        Index& first = first_[slot(cell_of(position))];
        next_[item] = first;
        first = item;
    }

    template <class Visit>
    void for_each_near(Vec3 low, Vec3 high, Visit visit) const {
        const GridCell from = cell_of(low);
        const GridCell to = cell_of(high);
        for (Index x = from[0]; x <= to[0]; ++x) {
            for (Index y = from[1]; y <= to[1]; ++y) {
                for (Index z = from[2]; z <= to[2]; ++z) {
                    for (Index item = first_[slot({x, y, z})]; item != no_index; item = next_[item]) {
                        visit(item);
                    }
                }
            }
        }
    }

private:
    using GridCell = std::array<Index, 3>;

    GridCell cell_of(Vec3 position) const {
        const Vec3 scaled = (position + Vec3{2, 2, 2}) * cells_per_unit_;
        return {static_cast<Index>(scaled.x), static_cast<Index>(scaled.y), static_cast<Index>(scaled.z)};
    }

    std::size_t slot(const GridCell& cell) const {
        const std::uint64_t packed = (std::uint64_t{cell[0]} << 40U) | (std::uint64_t{cell[1]} << 20U) | cell[2];
        const std::uint64_t mixed = (packed ^ (packed >> 29U)) * wide_golden;
        return static_cast<std::size_t>(mixed >> 35U) & (first_.size() - 1);
    }

    float cells_per_unit_;
    Array<Index> first_;
    Array<Index> next_;
};

}  // namespace

Array<Index> weld(std::span<const Vec3> positions, std::span<const Index> families, float tolerance, Memory* scratch) {
    assert(families.size() == positions.size());
    Array<Index> welded(positions.size(), scratch);
    PositionGrid grid(positions.size(), tolerance, scratch);
    const Vec3 margin{tolerance, tolerance, tolerance};
    for (Index vertex = 0; vertex < positions.size(); ++vertex) {
        Index first = vertex;
        if (families[vertex] != no_index) {
            const Vec3 position = positions[vertex];
            grid.for_each_near(position - margin, position + margin, [&](Index other) {
                const Vec3 gap = max(positions[other] - position, position - positions[other]);
                const bool is_near = std::max({gap.x, gap.y, gap.z}) <= tolerance;
                if (is_near && families[other] == families[vertex]) first = std::min(first, other);
            });
            if (first == vertex) grid.insert(position, vertex);
        }
        welded[vertex] = first;
    }
    return welded;
}

}  // namespace sunder::detail
