#include "body/save/snapshot.hpp"

#include <sunder/version.hpp>

#include <algorithm>
#include <map>

namespace sunder::detail {
namespace {

void take_cuts(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    // Children have higher ids than their parents.
    Array<std::uint8_t> has_descendants(body.fragments.size(), 0, scratch);
    snapshot.is_live.resize(body.fragments.size());
    for (Index id = count_of(body.fragments); id-- > 0;) {
        snapshot.is_live[id] = body.is_live(id) ? 1 : 0;
        const Index lineage = body.fragments[id].lineage;
        if (lineage != no_index && (body.is_live(id) || has_descendants[id] != 0))
            has_descendants[body.lineages[lineage].parent] = 1;
    }

    Array<Index> place_of_tree(body.trees.size(), no_index, scratch);
    for (Index id = 0; id < body.fragments.size(); ++id) {
        if (has_descendants[id] == 0) continue;
        Replacement children = body.replacements[body.fragments[id].replacement];
        if (children.tree != no_index) {
            Index& place = place_of_tree[children.tree];
            if (place == no_index) {
                place = count_of(snapshot.trees);
                snapshot.trees.emplace_back(body.trees[children.tree], scratch);
            }
            children.tree = place;
        }
        snapshot.replaced.push_back({id, children});
    }
}

void take_bonds(const BodyData& body, Snapshot& snapshot) {
    for (Index id = 0; id < body.health_fractions.size(); ++id) {
        const float share = body.health_fractions[id];
        snapshot.is_broken.push_back(share == 0 ? 1 : 0);
        if (share > 0 && share < 1) snapshot.worn.push_back({id, share});
        if (id < body.baked_bonds.size()) continue;
        snapshot.is_made_bond_live.push_back(body.has_bond(id) ? 1 : 0);
        if (body.has_bond(id)) snapshot.made_bonds.push_back(body.bond(id));
    }
}

void take_islands(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    Array<Index> lowest(body.islands.size(), no_index, scratch);
    for (Index id = 0; id < body.fragments.size(); ++id) {
        if (!body.is_live(id)) continue;
        const FragmentState& state = body.fragments[id];
        lowest[state.island] = std::min(lowest[state.island], id);
    }
    snapshot.island_id_count = count_of(body.islands);
    for (Index id = 0; id < body.islands.size(); ++id) {
        if (lowest[id] != no_index) snapshot.islands.push_back({id, body.islands[id].parent, lowest[id]});
    }
}

/// Only the holds that are still in use, numbered as the fragments come to them.
void take_holds(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    Array<Index> place_of(body.holds.size(), no_index, scratch);
    Array<Index> unseen(scratch);
    for (Index id = 0; id < body.fragments.size(); ++id) {
        const Index latest = body.fragments[id].hold;
        for (Index hold = latest; hold != no_index && place_of[hold] == no_index; hold = body.holds[hold].earlier) {
            unseen.push_back(hold);
        }
        for (; !unseen.empty(); unseen.pop_back()) {
            const AnchorLink& hold = body.holds[unseen.back()];
            place_of[unseen.back()] = count_of(snapshot.holds);
            snapshot.holds.push_back({hold.box, hold.earlier == no_index ? no_index : place_of[hold.earlier]});
        }
        if (latest != no_index) snapshot.held.push_back({id, place_of[latest]});
    }
}

void take_poses(const BodyData& body, Snapshot& snapshot, Memory* scratch) {
    std::pmr::map<Index, Index> place_of(scratch);
    for (const Snapshot::LiveIsland& island : snapshot.islands) {
        const Pose pose = body.pose_of(island.id);
        if (pose.empty()) continue;
        const auto [entry, is_new] = place_of.try_emplace(body.islands[island.id].pose, count_of(snapshot.poses));
        if (is_new) snapshot.poses.emplace_back(pose.begin(), pose.end());
        snapshot.posed.push_back({island.id, entry->second});
    }
}

}  // namespace

Snapshot take_snapshot(const BodyData& body, Memory* scratch) {
    Snapshot snapshot(scratch);
    snapshot.asset_digest = body.baked.digest();
    snapshot.cut_version = cut_version;
    snapshot.frontier_size = count_of(body.index.frontier().fragments);
    snapshot.budget = body.budget;
    snapshot.edit_count = body.edit_count;
    take_cuts(body, snapshot, scratch);
    take_bonds(body, snapshot);
    take_islands(body, snapshot, scratch);
    take_holds(body, snapshot, scratch);
    take_poses(body, snapshot, scratch);
    return snapshot;
}

}  // namespace sunder::detail
