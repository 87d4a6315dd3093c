// The state in which a body starts.
#pragma once

#include "body/apply/anchors.hpp"
#include "body/state/invariants.hpp"

namespace sunder::detail {

/// The whole frontier as one island, with the asset's anchors.
inline void make_intact(BodyData& body) {
    const Index island = body.islands.add(no_index);
    for (const FragmentId id : body.frontier.frontier().fragments) {
        body.fragments.add_baked(static_cast<Index>(id));
        body.join_island(static_cast<Index>(id), island);
    }
    Array<Index> anchored(body.memory);
    for (const Anchor& anchor : body.baked.options.anchors) {
        anchored.clear();
        find_anchored(body, island, anchor, anchored);
        anchor_fragments(body, anchored, anchor);
        extend_footing(body, anchored, anchor, 0);
    }
    body.settle_island(island, nullptr);
    body.fit_tables();
    assert_invariants(body);
}

}  // namespace sunder::detail
