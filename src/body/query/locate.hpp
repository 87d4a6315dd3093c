// Finding a body's live fragments in space, at a cost that follows what is found. Boxes are in model space.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// In place of an island: all of them.
inline constexpr Index any_island = no_index;

/// Calls `visit(id)` for `top`, if it is live, or else for those of its live descendants whose boxes pass `enters`.
template <class Enters, class Visit>
void for_each_descendant(const BodyData& body, Index top, Enters enters, Visit visit) {
    const auto lineage = [&](Index id) -> const Lineage& { return body.lineages[body.fragments[id].lineage]; };
    const auto children = [&](Index id) { return body.replacements[body.fragments[id].replacement]; };
    const auto is_last = [&](Index id) {
        const Replacement siblings = children(lineage(id).parent);
        return id + 1 == siblings.first_child + siblings.child_count;
    };
    // Cuts can go very deep, so it walks without a stack.
    for (Index id = top;; ++id) {
        while (body.fragments[id].life == Life::replaced && children(id).child_count > 0 &&
               (id == top || enters(lineage(id).box))) {
            id = children(id).first_child;
        }
        if (body.fragments[id].life == Life::live && (id == top || enters(lineage(id).box))) visit(id);
        while (id != top && is_last(id)) {
            id = lineage(id).parent;
        }
        if (id == top) return;
    }
}

inline bool is_in(const BodyData& body, Index fragment, Index island) {
    return island == any_island || body.fragments[fragment].island == island;
}

/// Looking at each fragment of such an island is quicker than searching.
inline bool is_small(const BodyData& body, Index island) {
    return island != any_island && body.islands[island].count <= 8;
}

/// Calls `visit(id)`, in no order, for each of the island's fragments whose box passes `enters`, and maybe for others
/// of them. A box holds the fragment, its cell's centre, and the centroids of the bonds whose end `a` it is.
template <class Enters, class Visit>
void for_each_near(const BodyData& body, Index island, Enters enters, Visit visit) {
    if (is_small(body, island)) {
        for (Index id = body.islands[island].first; id != no_index; id = body.fragments[id].next) {
            visit(id);
        }
        return;
    }
    const auto visit_member = [&](Index id) {
        if (is_in(body, id, island)) visit(id);
    };
    body.index.tree().search([&](const Aabb& box) { return enters(box.grown(body.slack)); },
                             [&](Index place) {
                                 const FragmentId top = body.index.frontier().fragments[place];
                                 for_each_descendant(body, static_cast<Index>(top), enters, visit_member);
                                 return true;
                             });
}

/// The fragment whose cell's centre is nearest; the lowest id wins a tie. The island must be live.
Index nearest_fragment(const BodyData& body, Index island, Vec3 point);

/// Whether some of the box may be within `radius` of the segment.
bool is_near_segment(const Aabb& box, Vec3 from, Vec3 to, double radius);

/// Whether some of the box may be within `margin` of the plane through `point`. `normal` is a unit vector.
bool is_near_plane(const Aabb& box, Vec3 point, Vec3d normal, double margin);

}  // namespace sunder::detail
