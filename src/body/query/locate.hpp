// The broad phase: finds a body's live fragments by their AABBs, in model space, at a cost that depends on what is
// found and not on the size of the body.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// In place of an island: all of them.
inline constexpr Index any_island = no_index;

/// Whether the island has so few fragments that visiting them all is quicker than searching the tree.
inline bool is_small_island(const BodyData& body, Index island) {
    return island != any_island && body.islands.totals(island).count <= 8;
}

/// Calls `visit(id)`, in no fixed order, for each of the island's fragments whose AABB passes `enters`, and perhaps for
/// others of the island. An AABB contains the fragment, its cell's centre, and the centroid of each bond whose end `a`
/// it is.
template <class Enters, class Visit>
void for_each_near(const BodyData& body, Index island, Enters enters, Visit visit) {
    if (is_small_island(body, island)) return body.islands.for_each_member(island, visit);
    body.tree.search(enters, [&](Index id) {
        // A fragment that is not live is in no island.
        const Index own = body.islands.of(id);
        if (island == any_island ? own != no_index : own == island) visit(id);
    });
}

/// The island's fragments whose AABB comes within `radius` of the point, ascending.
Array<Index> fragments_around(const BodyData& body, Index island, Vec3 point, double radius, Memory* scratch);

/// The fragment whose cell's centre is nearest; the lowest id wins a tie. The island must be live.
Index nearest_fragment(const BodyData& body, Index island, Vec3 point);

/// Whether some of the box may be within `radius` of the segment.
bool is_near_segment(const Aabb& box, Vec3 from, Vec3 to, double radius);

/// Whether some of the box may be within `margin` of the plane through `point`. `normal` is a unit vector.
bool is_near_plane(const Aabb& box, Vec3 point, Vec3d normal, double margin);

}  // namespace sunder::detail
