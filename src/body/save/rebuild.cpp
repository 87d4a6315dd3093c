#include "body/apply/rebond.hpp"
#include "body/save/snapshot.hpp"
#include "piece/carve.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

class Rebuilder {
public:
    Rebuilder(BodyData& body, const Snapshot& snapshot, Memory* scratch)
        : body_(body), snapshot_(snapshot), context_(body.baked.context(body.memory)), scratch_(scratch) {}

    bool rebuild() {
        const bool fits = body_.index.frontier().fragments.size() == snapshot_.frontier_size &&
                          snapshot_.is_live.size() >= body_.fragments.size() &&
                          snapshot_.is_broken.size() == body_.baked_bonds.size() + snapshot_.is_made_bond_live.size();
        body_.edit_count = snapshot_.edit_count;
        return fits && make_fragments() && make_bonds() && make_holds() && make_islands();
    }

private:
    bool make_fragments() {
        body_.grow_to(count_of(snapshot_.is_live));
        for (const BspTree& tree : snapshot_.trees) {
            body_.trees.emplace_back(tree, body_.memory);
        }
        for (const auto& [parent, children] : snapshot_.replaced) {
            if (!body_.is_live(parent) || !make_children(parent, children)) return false;
            body_.add_children(parent, children);
            body_.end_life(parent, Life::replaced);
        }
        for (Index id = 0; id < body_.fragments.size(); ++id) {
            if (snapshot_.is_live[id] != 0 && !body_.is_live(id)) return false;
            if (snapshot_.is_live[id] == 0 && body_.is_live(id)) body_.end_life(id, Life::released);
            if (!body_.is_baked(id) && body_.fragments[id].life == Life::absent)
                body_.fragments[id].life = Life::released;
        }
        return body_.fragment_count <= max_fragments;
    }

    bool make_children(Index parent, const Replacement& children) {
        const Piece& piece = body_.piece(parent);
        if (children.tree == no_index) {
            return piece.child_count > 0 && children.first_child == piece.first_child &&
                   children.child_count == piece.child_count;
        }
        const std::uint64_t end = std::uint64_t{children.first_child} + children.child_count;
        if (body_.is_baked(children.first_child) || children.first_child <= parent || end > body_.fragments.size()) {
            return false;
        }
        const Carving carving = carve(piece, body_.trees[children.tree], context_, scratch_);
        if (carving.shards.lumps.size() != children.child_count) return false;
        for (Index i = 0; i < children.child_count; ++i) {
            const Index id = children.first_child + i;
            if (body_.fragments[id].life != Life::absent) return false;
            body_.add_shard(id, parent, carving.shards, i, scratch_);
        }
        return true;
    }

    bool has_live_ends(const Bond& bond) const {
        return bond.a < bond.b && body_.is_live(static_cast<Index>(bond.a)) &&
               body_.is_live(static_cast<Index>(bond.b));
    }

    float share_of(Index bond) const { return snapshot_.is_broken[bond] != 0 ? 0 : 1; }

    bool make_bonds() {
        for (Index id = 0; id < body_.baked_bonds.size(); ++id) {
            body_.health_fractions[id] = has_live_ends(body_.bond(id)) ? share_of(id) : BodyData::retired_fraction;
        }
        auto next = snapshot_.made_bonds.begin();
        for (const std::uint8_t is_live : snapshot_.is_made_bond_live) {
            if (is_live == 0) {
                body_.add_bond({}, BodyData::retired_fraction);
                continue;
            }
            if (next == snapshot_.made_bonds.end() || !has_live_ends(*next)) return false;
            const std::optional<Bond> bond = measured(*next++);
            if (!bond) return false;
            body_.add_bond(*bond, share_of(count_of(body_.health_fractions)));
        }
        for (const auto [bond, share] : snapshot_.worn) {
            if (!body_.is_unbroken(bond)) return false;
            body_.health_fractions[bond] = share;
        }
        return next == snapshot_.made_bonds.end();
    }

    std::optional<Bond> measured(const Bond& stored) const {
        if (stored.kind != BondKind::surface) return stored;
        const Bondable a = bondable_of(body_, static_cast<Index>(stored.a), scratch_);
        const Bondable b = bondable_of(body_, static_cast<Index>(stored.b), scratch_);
        return find_surface_bond(a, b, body_.baked.subject, scratch_);
    }

    bool make_holds() {
        append(body_.holds, snapshot_.holds);
        for (const auto [fragment, hold] : snapshot_.held) {
            if (!body_.is_live(fragment)) return false;
            body_.fragments[fragment].hold = hold;
        }
        return true;
    }

    bool make_islands() {
        body_.islands.resize(snapshot_.island_id_count);
        Array<Index> members(scratch_);
        for (const Snapshot::LiveIsland& island : snapshot_.islands) {
            if (!body_.is_live(island.lowest) || body_.fragments[island.lowest].island != no_index) return false;
            body_.islands[island.id].parent = island.parent;
            const auto admit = [&](Index fragment) {
                body_.join_island(fragment, island.id);
                members.push_back(fragment);
            };
            std::size_t next = members.size();
            for (admit(island.lowest); next < members.size(); ++next) {
                body_.for_each_bond(members[next], [&](Index bond, Index other) {
                    if (body_.is_unbroken(bond) && body_.fragments[other].island == no_index) admit(other);
                });
            }
        }
        return members.size() == body_.fragment_count;
    }

    BodyData& body_;
    const Snapshot& snapshot_;
    CutContext context_;
    Memory* scratch_;
};

}  // namespace

bool rebuild(BodyData& body, const Snapshot& snapshot, Memory* scratch) {
    return Rebuilder(body, snapshot, scratch).rebuild();
}

}  // namespace sunder::detail
