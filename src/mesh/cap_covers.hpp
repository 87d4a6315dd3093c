// Finds which caps of an island's fragments lie against each other, so that hidden faces can be left out of its mesh.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// A neighbour's cap that lies against a cap, facing it.
struct Cover {
    const Solid* solid = nullptr;
    Index cap = 0;
    double area = 0;  ///< The area that the two share.
};

class CapCovers {
public:
    /// `members` are the solids of a whole island. `neighbours` are the pairs of them that may touch, in ascending
    /// order, with `from` less than `to`.
    CapCovers(std::span<const Solid* const> members, std::span<const Edge> neighbours, const Subject& subject,
              Memory* scratch);

    /// The covers of one cap. `member` is an index into the members.
    std::span<const Cover> of(Index member, Index cap) const {
        const Index number = first_caps_[member] + cap;
        return {covers_.data() + first_covers_[number], covers_.data() + first_covers_[number + 1]};
    }

private:
    Array<Index> first_caps_;  ///< For each member, the number of its first cap among all the members' caps.
    Array<Index> first_covers_;
    Array<Cover> covers_;
};

}  // namespace sunder::detail
