// From a snapshot to a body. The snapshot may be forged, so each step checks what the body's tables assume.
#include "body/save/snapshot.hpp"
#include "body/state/invariants.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

class SnapshotLoader {
public:
    SnapshotLoader(BodyData& body, Snapshot& snapshot, Memory* scratch)
        : body_(body), snapshot_(snapshot), scratch_(scratch) {}

    bool load() {
        body_.edit_count = snapshot_.edit_count;
        if (!(add_fragments() && build_tree() && add_bonds() && add_islands() && add_anchors() && add_footing() &&
              add_poses())) {
            return false;
        }
        for (const Snapshot::LiveIsland& island : snapshot_.islands) {
            body_.settle_island(island.id, nullptr);
        }
        body_.fit_tables();
        assert_invariants(body_);
        return true;
    }

private:
    bool add_fragments() {
        FragmentStore& fragments = body_.fragments;
        if (snapshot_.is_baked_live.size() != body_.baked.fragments.size()) return false;
        for (Index id = 0; id < snapshot_.is_baked_live.size(); ++id) {
            if (snapshot_.is_baked_live[id] != 0) fragments.add_baked(id);
        }
        for (Snapshot::Shard& shard : snapshot_.shards) {
            if (shard.id < fragments.next_id() || shard.piece.parent >= shard.id) return false;
            if (!fragments.is_baked(shard.baked_ancestor) || fragments.is_live(shard.baked_ancestor)) return false;
            fragments.skip_to(shard.id);
            fragments.add_shard(std::move(shard.piece), shard.mass, shard.baked_ancestor, shard.collider_of);
            if (!shard.hull.points.empty()) fragments.set_deferred_hull(shard.id, shard.hull);
        }
        if (snapshot_.next_fragment_id < fragments.next_id()) return false;
        fragments.skip_to(snapshot_.next_fragment_id);
        return fragments.count() <= max_fragments;
    }

    /// For each baked fragment, the fragment of the frontier that it is or descends from. It is `no_index` where
    /// nothing may be live: for a fragment that is coarser than the frontier, or that lies inside a live one.
    Array<Index> find_frontier_ancestors() const {
        Array<Index> ancestors(body_.baked.fragments.size(), no_index, scratch_);
        for (const FragmentId id : body_.frontier.frontier().fragments) {
            ancestors[static_cast<Index>(id)] = static_cast<Index>(id);
        }
        for (Index id = 0; id < ancestors.size(); ++id) {
            const Index parent = body_.baked.parent_of(id);
            if (parent != no_index && ancestors[id] == no_index && !body_.fragments.is_live(parent))
                ancestors[id] = ancestors[parent];
        }
        return ancestors;
    }

    /// A snapshot has no history of cuts, so each fragment of the frontier gets a new tree of what is left of it.
    bool build_tree() {
        const Array<Index> ancestors = find_frontier_ancestors();
        Array<std::pair<Index, Index>> by_ancestor(scratch_);
        for (const Index id : body_.fragments.ids(scratch_)) {
            const Index ancestor = ancestors[body_.fragments.baked_ancestor(id)];
            if (ancestor == no_index) return false;
            if (ancestor != id) by_ancestor.emplace_back(ancestor, id);
        }
        std::sort(by_ancestor.begin(), by_ancestor.end());

        Array<CutTree::Leaf> leaves(scratch_);
        for (std::size_t i = 0; i < by_ancestor.size(); ++i) {
            const auto [ancestor, id] = by_ancestor[i];
            leaves.push_back({id, locating_box(body_.fragments.piece(id), body_.space_of(id))});
            if (i + 1 < by_ancestor.size() && by_ancestor[i + 1].first == ancestor) continue;
            body_.tree.replace(ancestor, leaves);
            leaves.clear();
        }
        return true;
    }

    bool has_live_ends(const Bond& bond) const {
        return bond.a < bond.b && body_.fragments.is_live(static_cast<Index>(bond.a)) &&
               body_.fragments.is_live(static_cast<Index>(bond.b));
    }

    /// Modules share no cut face. The ends must be live.
    bool has_possible_kind(const Bond& bond) const {
        return bond.kind != BondKind::surface ||
               body_.share_instance(static_cast<Index>(bond.a), static_cast<Index>(bond.b));
    }

    bool add_bonds() {
        BondGraph& bonds = body_.bonds;
        if (snapshot_.is_asset_bond_broken.size() != bonds.frontier_count()) return false;
        for (Index id = 0; id < bonds.frontier_count(); ++id) {
            if (!has_live_ends(bonds[id])) {
                bonds.remove(id);
            } else if (snapshot_.is_asset_bond_broken[id] != 0) {
                bonds.set_health(id, 0);
            }
        }
        for (const auto [id, health] : snapshot_.worn_asset_bonds) {
            if (!bonds.is_unbroken(id)) return false;
            bonds.set_health(id, health);
        }
        for (const auto& [id, bond, health] : snapshot_.own_bonds) {
            if (id < bonds.next_id() || !has_live_ends(bond) || !has_possible_kind(bond)) return false;
            bonds.skip_to(id);
            body_.add_bond(bond, health);
        }
        if (snapshot_.next_bond_id < bonds.next_id()) return false;
        bonds.skip_to(snapshot_.next_bond_id);
        return true;
    }

    /// A flood fill along unbroken bonds from each island's lowest fragment. Each fragment must be found exactly once.
    bool add_islands() {
        IslandSet& islands = body_.islands;
        Array<Index> members(scratch_);
        for (const Snapshot::LiveIsland& island : snapshot_.islands) {
            if (!body_.fragments.is_live(island.lowest) || islands.of(island.lowest) != no_index) return false;
            islands.skip_to(island.id);
            islands.add(island.parent);
            const auto admit = [&](Index fragment) {
                body_.join_island(fragment, island.id);
                members.push_back(fragment);
            };
            std::size_t next = members.size();
            for (admit(island.lowest); next < members.size(); ++next) {
                body_.bonds.for_each_unbroken_at(members[next], [&](Index /*bond*/, Index other) {
                    if (islands.of(other) == no_index) admit(other);
                });
            }
        }
        islands.skip_to(snapshot_.next_island_id);
        // There are never more island ids than fragment ids, so the limit on those is a limit on both.
        const std::size_t islands_to_come = members.size() - islands.count();
        return members.size() == body_.fragments.count() &&
               islands.next_id() + islands_to_come <= body_.fragments.next_id();
    }

    /// Links are numbered from 0 as they are added, so they keep the snapshot's numbers. Each must have a user.
    bool add_anchors() {
        Array<std::uint8_t> is_used(snapshot_.anchor_links.size(), 0, scratch_);
        for (const AnchorLink& link : snapshot_.anchor_links) {
            body_.anchors.add_link(link);
            if (link.earlier != no_index) is_used[link.earlier] = 1;
        }
        for (const auto [fragment, chain] : snapshot_.anchored) {
            if (!body_.fragments.is_live(fragment)) return false;
            body_.set_anchors(fragment, chain);
            is_used[chain] = 1;
        }
        return std::ranges::count(is_used, 0) == 0;
    }

    /// A snapshot from before version 5 has no footing, and gets that of the anchors which still hold.
    bool add_footing() {
        for (const Footing::Entry& entry : snapshot_.footing) {
            if (!body_.frontier.contains(entry.fragment)) return false;
            body_.footing.add(entry);
        }
        for (const auto [fragment, chain] : snapshot_.anchored) {
            for (Index link = chain; snapshot_.footing.empty() && link != no_index;
                 link = body_.anchors.link(link).earlier) {
                body_.footing.add({body_.anchors.link(link).box, body_.frontier_ancestor(fragment)});
            }
        }
        body_.footing.finish_adding(snapshot_.footing_edit_count);
        return true;
    }

    /// Islands that shared a pose share it again.
    bool add_poses() {
        Array<Index> first_user(snapshot_.poses.size(), no_index, scratch_);
        for (const auto [island, pose] : snapshot_.posed) {
            if (!body_.islands.is_live(island)) return false;
            if (first_user[pose] != no_index) {
                body_.islands.share_pose(island, first_user[pose]);
                continue;
            }
            if (!body_.set_pose(island, snapshot_.poses[pose])) return false;
            first_user[pose] = island;
        }
        return true;
    }

    BodyData& body_;
    Snapshot& snapshot_;
    Memory* scratch_;
};

}  // namespace

bool load_snapshot(BodyData& body, Snapshot& snapshot, Memory* scratch) {
    return SnapshotLoader(body, snapshot, scratch).load();
}

}  // namespace sunder::detail
