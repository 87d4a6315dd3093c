// From a body to a snapshot. Every list is put in order, so the bytes do not depend on the order of the body's own.
#include "body/save/snapshot.hpp"

#include <algorithm>
#include <map>

namespace sunder::detail {
namespace {

void take_bonds(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    snapshot.next_bond_id = body.bonds.next_id();
    const Index asset_count = is_finest_frontier(body.baked, snapshot.frontier_size) ? body.bonds.frontier_count() : 0;
    snapshot.is_asset_bond_broken.resize(asset_count);
    for (const Index id : body.bonds.ids(scratch)) {
        const float health = body.bonds.health(id);
        if (id >= asset_count) {
            snapshot.own_bonds.push_back({id, body.bonds[id], health});
        } else if (health == 0) {
            snapshot.is_asset_bond_broken[id] = 1;
        } else if (health < 1) {
            snapshot.worn_asset_bonds.push_back({id, health});
        }
    }
}

void take_islands(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    snapshot.next_island_id = body.islands.next_id();
    for (const Index id : body.islands.ids(scratch)) {
        Index lowest = no_index;
        body.islands.for_each_member(id, [&](Index fragment) { lowest = std::min(lowest, fragment); });
        snapshot.islands.push_back({id, static_cast<Index>(body.islands.describe(id).parent), lowest});
    }
}

/// Links are renumbered in the order in which the ascending fragments first use them, so that the numbers do not depend
/// on the body's history.
void take_anchors(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    std::pmr::map<Index, Index> place_of({{no_index, no_index}}, scratch);
    Array<Index> unseen(scratch);
    for (const Index id : body.fragments.ids(scratch)) {
        const Index chain = body.anchors.chain_of(id);
        if (chain == no_index) continue;
        for (Index link = chain; !place_of.contains(link); link = body.anchors.link(link).earlier) {
            unseen.push_back(link);
        }
        for (; !unseen.empty(); unseen.pop_back()) {
            const AnchorLink& link = body.anchors.link(unseen.back());
            place_of[unseen.back()] = count_of(snapshot.anchor_links);
            snapshot.anchor_links.push_back({link.box, place_of[link.earlier]});
        }
        snapshot.anchored.push_back({id, place_of[chain]});
    }
}

void take_poses(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    std::pmr::map<Index, Index> place_of(scratch);
    for (const Snapshot::LiveIsland& island : snapshot.islands) {
        const Pose pose = body.islands.pose(island.id);
        if (pose.empty()) continue;
        const auto [entry, is_new] = place_of.try_emplace(body.islands.pose_slot(island.id), count_of(snapshot.poses));
        if (is_new) snapshot.poses.emplace_back(pose.begin(), pose.end());
        snapshot.posed.push_back({island.id, entry->second});
    }
}

}  // namespace

Snapshot take_snapshot(const BodyData& body, Memory* scratch) {
    Snapshot snapshot(scratch, scratch);
    snapshot.asset_digest = body.baked.digest();
    snapshot.frontier_size = count_of(body.frontier.frontier().fragments);
    snapshot.budget = body.budget;
    snapshot.edit_count = body.edit_count;
    snapshot.next_fragment_id = body.fragments.next_id();
    snapshot.is_baked_live.resize(body.baked.fragments.size());
    for (Index id = 0; id < body.baked.fragments.size(); ++id) {
        snapshot.is_baked_live[id] = body.fragments.is_live(id) ? 1 : 0;
    }
    take_bonds(body, snapshot, scratch);
    take_islands(body, snapshot, scratch);
    take_anchors(body, snapshot, scratch);
    // Once nothing is anchored, the next anchor starts a new footing.
    if (!snapshot.anchored.empty()) append(snapshot.footing, body.footing.entries());
    snapshot.footing_edit_count = body.footing.edit_count();
    take_poses(body, snapshot, scratch);
    return snapshot;
}

}  // namespace sunder::detail
