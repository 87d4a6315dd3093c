// Updates the bond graph when fragments are replaced by their children. Only siblings and the parents' former
// neighbours are tested, so the cost does not depend on the size of the body.
#pragma once

#include "body/state/body_data.hpp"
#include "bonds/bonds.hpp"

namespace sunder::detail {

/// A live fragment, and the children that are about to replace it, which have consecutive ids.
struct Family {
    /// The children have no ids yet.
    static Family of(Index parent, const Carving& carving, bool keeps_shape = false) {
        return {parent, 0, count_of(carving.shards.components), &carving, keeps_shape};
    }

    Index end_child() const { return first_child + child_count; }

    Index parent = 0;
    Index first_child = 0;
    Index child_count = 0;
    const Carving* carving = nullptr;  ///< The cut that made the children. Null if they are the asset's.
    bool keeps_shape = false;          ///< Its one child is the parent with holes in it.
};

/// Null unless the fragment is one of the parents, which must be ascending.
const Family* find_family(std::span<const Family> families, Index parent);

/// What made the children. A refinement has neither of these.
struct Cutter {
    const BspTree* tree = nullptr;      ///< A slice, a burst, or a single bore that splits.
    std::span<const EditBore> bores{};  ///< Any other bores.
    std::span<const Loss> breaking{};   ///< By ascending bond: those whose heirs break at once.
};

struct NewBond {
    Bond bond;
    float health = 1;                 ///< As a fraction of its full health.
    Index inherited_from = no_index;  ///< The old bond that it takes the place of, unless it joins siblings.
};

/// The children's bonds, sorted by their ends. Siblings get bonds at full health. Each bond of a parent passes to every
/// child that has some of its area, with the same fraction of health, even if it is broken.
///
/// The families must be by ascending parent.
Array<NewBond> rebond(const BodyData& body, std::span<const Family> families, const Cutter& cutter, Memory* scratch);

}  // namespace sunder::detail
