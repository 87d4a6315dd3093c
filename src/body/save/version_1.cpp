#include "body/save/version_1.hpp"

#include "body/save/snapshot_bytes.hpp"
#include "bonds/limb_bonds.hpp"
#include "piece/bsp_tree_bytes.hpp"
#include "piece/fragments.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

/// The content of the sections CUTS and BOND.
struct Recipe {
    explicit Recipe(Memory* memory)
        : is_live(memory),
          trees(memory),
          steps(memory),
          is_broken(memory),
          is_made_bond_live(memory),
          made_bonds(memory),
          worn(memory) {}

    /// A fragment that was replaced, and has a live descendant.
    struct Step {
        Index parent = 0;
        Index tree = no_index;  ///< None where the children are the asset's.
        Index first_child = 0;
        Index child_count = 0;
    };

    Array<std::uint8_t> is_live;  ///< For each fragment id.
    Array<BspTree> trees;
    Array<Step> steps;  ///< By ascending parent.

    Array<std::uint8_t> is_broken;          ///< For each bond id.
    Array<std::uint8_t> is_made_bond_live;  ///< For each past the frontier's.
    Array<Bond> made_bonds;                 ///< The live ones. A surface bond has only its ends and its kind.
    Array<Snapshot::WornBond> worn;
};

void read_cuts(ByteReader& bytes, Recipe& recipe) {
    transfer_bits(bytes, recipe.is_live);
    Index tree_count = 0;
    bytes.varint(tree_count);
    for (Index tree = 0; tree < tree_count && !bytes.failed(); ++tree) {
        transfer_tree(bytes, recipe.trees.emplace_back(recipe.trees.get_allocator().resource()));
    }
    bytes.length(recipe.steps, 4);
    Index next = 0;
    for (Recipe::Step& step : recipe.steps) {
        transfer_ascending(bytes, step.parent, next, count_of(recipe.is_live));
        bytes.optional_index(step.tree, tree_count);
        bytes.varint(step.first_child, count_of(recipe.is_live));
        bytes.varint(step.child_count, count_of(recipe.is_live) - step.first_child);
    }
}

void read_bonds(ByteReader& bytes, Recipe& recipe) {
    transfer_bits(bytes, recipe.is_broken);
    transfer_bits(bytes, recipe.is_made_bond_live);
    bytes.length(recipe.made_bonds, 3);
    for (Bond& bond : recipe.made_bonds) {
        transfer_bond_ends(bytes, bond, recipe.is_live.size());
        if (bond.kind != BondKind::surface) transfer_bond_shape(bytes, bond);
    }
    transfer_worn_bonds(bytes, recipe.worn, count_of(recipe.is_broken));
}

/// Replays a recipe into a snapshot. Each step returns false if its result is not what the recipe says.
class Migration {
public:
    Migration(const Recipe& recipe, const AssetData& baked, Snapshot& snapshot, Memory* scratch)
        : recipe_(recipe), baked_(baked), snapshot_(snapshot), scratch_(scratch), shards_(scratch) {}

    bool run() {
        if (recipe_.is_live.size() < baked_.pieces.size()) return false;
        const auto is_followed = [&](const Recipe::Step& step) { return step.tree == no_index || cut(step); };
        return std::ranges::all_of(recipe_.steps, is_followed) && add_bonds() && add_fragments();
    }

private:
    struct CutShard {
        Index baked_ancestor = 0;
        Piece piece;
        std::optional<Plane> covered_wall;
    };

    bool is_baked(Index id) const { return id < baked_.pieces.size(); }
    bool exists(Index id) const { return is_baked(id) || shards_.contains(id); }
    const Piece& piece(Index id) const { return is_baked(id) ? baked_.pieces[id] : shards_.at(id).piece; }
    Index baked_ancestor(Index id) const { return is_baked(id) ? id : shards_.at(id).baked_ancestor; }

    /// Whether it is live, or is cut again on the way to something that is.
    bool is_needed(Index id) const {
        return recipe_.is_live[id] != 0 || std::ranges::binary_search(recipe_.steps, id, {}, &Recipe::Step::parent);
    }

    bool cut(const Recipe::Step& step) {
        if (!exists(step.parent) || step.first_child <= step.parent) return false;
        const CutContext context = baked_.instances[0].context(snapshot_.shard_memory);
        const Carving carving = carve(piece(step.parent), recipe_.trees[step.tree], context, scratch_);
        if (carving.shards.components.size() != step.child_count) return false;
        for (Index i = 0; i < step.child_count; ++i) {
            if (exists(step.first_child + i) || shards_.size() > max_fragments) return false;
            if (!is_needed(step.first_child + i)) continue;
            CutShard shard{baked_ancestor(step.parent), carving.shards.make_piece(i, context, scratch_),
                           carving.shards.leaves[i].covered_wall};
            shard.piece.parent = step.parent;
            shard.piece.depth = piece(step.parent).depth + 1;
            shards_.emplace(step.first_child + i, std::move(shard));
        }
        shards_.erase(step.parent);
        return true;
    }

    Bondable bondable(FragmentId fragment) const {
        const auto id = static_cast<Index>(fragment);
        const Subject& subject = baked_.subject;
        Bondable made(fragment, piece(id), walls_of(baked_.pieces, baked_ancestor(id), subject, scratch_), subject,
                      scratch_);
        if (!is_baked(id) && shards_.at(id).covered_wall) made.covered_wall = &*shards_.at(id).covered_wall;
        return made;
    }

    /// Version 1 stores no shape for a surface bond, so it is found again. If the bond finder sees no shared surface, a
    /// tie takes its place, which preserves the bond's id and keeps its island together.
    Bond measured(const Bond& stored) const {
        if (stored.kind != BondKind::surface) return stored;
        const Bondable a = bondable(stored.a);
        const Bondable b = bondable(stored.b);
        if (const std::optional<Bond> found = find_surface_bond(a, b, baked_.subject, scratch_)) return *found;
        return tie_at({a.id, a.piece}, {b.id, b.piece}, intersection(a.box, b.box).center(), baked_.subject.space);
    }

    bool add_bonds() {
        const std::vector<Bond> frontier_bonds = find_frontier(baked_, snapshot_.frontier_size).bonds;
        if (recipe_.is_broken.size() != frontier_bonds.size() + recipe_.is_made_bond_live.size()) return false;
        snapshot_.next_bond_id = count_of(recipe_.is_broken);
        const Index asset_count = is_finest_frontier(baked_, snapshot_.frontier_size) ? count_of(frontier_bonds) : 0;
        append(snapshot_.is_asset_bond_broken, std::span(recipe_.is_broken).first(asset_count));

        Array<float> health(scratch_);
        for (const std::uint8_t is_broken : recipe_.is_broken) {
            health.push_back(is_broken != 0 ? 0.0F : 1.0F);
        }
        for (const Snapshot::WornBond& worn : recipe_.worn) {
            health[worn.id] = worn.health;
            if (worn.id < asset_count) snapshot_.worn_asset_bonds.push_back(worn);
        }

        const auto is_live = [&](FragmentId end) {
            return recipe_.is_live[static_cast<Index>(end)] != 0 && exists(static_cast<Index>(end));
        };
        for (Index id = asset_count; id < frontier_bonds.size(); ++id) {
            const Bond& bond = frontier_bonds[id];
            if (is_live(bond.a) && is_live(bond.b)) snapshot_.own_bonds.push_back({id, bond, health[id]});
        }
        auto next = recipe_.made_bonds.begin();
        for (Index id = count_of(frontier_bonds); id < snapshot_.next_bond_id; ++id) {
            if (recipe_.is_made_bond_live[id - frontier_bonds.size()] == 0) continue;
            if (next == recipe_.made_bonds.end() || !is_live(next->a) || !is_live(next->b)) return false;
            snapshot_.own_bonds.push_back({id, measured(*next++), health[id]});
        }
        return next == recipe_.made_bonds.end();
    }

    bool add_fragments() {
        snapshot_.next_fragment_id = count_of(recipe_.is_live);
        append(snapshot_.is_baked_live, std::span(recipe_.is_live).first(baked_.pieces.size()));
        for (Index id = count_of(baked_.pieces); id < recipe_.is_live.size(); ++id) {
            if (recipe_.is_live[id] == 0) continue;
            if (!exists(id)) return false;
            CutShard& shard = shards_.at(id);
            const MassProperties mass = to_model(weigh(shard.piece, baked_.subject, scratch_), baked_.subject.space);
            snapshot_.shards.push_back({id, shard.baked_ancestor, std::move(shard.piece), mass, Polytope(scratch_)});
        }
        return true;
    }

    const Recipe& recipe_;
    const AssetData& baked_;
    Snapshot& snapshot_;
    Memory* scratch_;
    std::pmr::map<Index, CutShard> shards_;  ///< Those that have been cut out, and not cut again.
};

}  // namespace

void read_head_of_version_1(ByteReader& bytes, Snapshot& snapshot) {
    Index its_cut_version = 0;
    bytes.word(snapshot.asset_digest);
    bytes.varint(its_cut_version, 1);
    bytes.varint(snapshot.frontier_size);
    bytes.varint(snapshot.budget, max_fragments);
    bytes.varint(snapshot.edit_count);
}

Status migrate_version_1(SectionReader& sections, const AssetData& baked, Snapshot& snapshot, Memory* scratch) {
    Recipe recipe(scratch);
    sections.read("CUTS", [&](ByteReader& bytes) { read_cuts(bytes, recipe); });
    sections.read("BOND", [&](ByteReader& bytes) { read_bonds(bytes, recipe); });
    if (!sections.status()) return sections.status();
    if (Migration(recipe, baked, snapshot, scratch).run()) return {};
    return Error{ErrorCode::invalid_input,
                 "the snapshot is of format version 1, and its planes do not give the fragments and bonds that it "
                 "names: it is corrupt, or this release cuts them differently"};
}

}  // namespace sunder::detail
