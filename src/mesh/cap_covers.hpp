// Which caps of an island's fragments lie against each other.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// A neighbour's cap that lies against a cap, facing it.
struct Cover {
    const Solid* solid = nullptr;
    Index cap = 0;
    double area = 0;  ///< That the two share.
};

class CapCovers {
public:
    /// The members are the solids of a whole island. `neighbours` are the pairs of them that may touch, in ascending
    /// order, with `from` less than `to`.
    CapCovers(std::span<const Solid* const> members, std::span<const Edge> neighbours, const Subject& subject,
              Memory* scratch);

    /// `member` is a place in the members.
    std::span<const Cover> of(Index member, Index cap) const {
        const Index number = first_caps_[member] + cap;
        return {covers_.data() + first_covers_[number], covers_.data() + first_covers_[number + 1]};
    }

private:
    Array<Index> first_caps_;  ///< The members' caps are numbered end to end.
    Array<Index> first_covers_;
    Array<Cover> covers_;
};

}  // namespace sunder::detail
