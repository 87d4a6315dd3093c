#include "body/state/body_data.hpp"

#include "math/hash.hpp"
#include "subject/strength.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <memory>
#include <string>

namespace sunder::detail {
namespace {

Error missing(const char* kind, Index id, bool is_retired) {
    std::string name = kind;
    name.append(" ").append(std::to_string(id));
    if (is_retired) return {ErrorCode::retired_id, name + " is retired: it was replaced or released"};
    return {ErrorCode::unknown_id, "the body has no " + name};
}

/// Whether a baked fragment that is not live counts as retired, and not as unknown. It is unknown if it is coarser than
/// the body's frontier, or is still inside a live fragment. It is retired if it, or what it lay in, is gone.
bool is_retired(const BodyData& body, Index id) {
    for (Index ancestor = id; ancestor != no_index; ancestor = body.baked.parent_of(ancestor)) {
        if (body.fragments.is_live(ancestor)) return false;
        if (body.frontier.contains(ancestor)) return true;
    }
    return false;
}

std::shared_ptr<const FrontierIndex> index_for(const AssetData& baked, std::uint32_t piece_count,
                                               BodyData::FrontierBonds start, Memory* memory) {
    // The asset owns its index, so that pointer owns nothing.
    if (start == BodyData::FrontierBonds::from_asset) return {std::shared_ptr<void>(), &baked.index_of(piece_count)};
    return std::allocate_shared<FrontierIndex>(std::pmr::polymorphic_allocator<>(memory),
                                               baked.make_index({baked.frontier_ids(piece_count), {}}, memory));
}

/// About how many it would be drawn with if nothing were hidden. A face of n edges has n - 2.
Index triangles_of(const Solid& solid) {
    const Index edge_count = count_of(solid.corners) + count_of(solid.cap_edges);
    return count_of(solid.triangles) + edge_count -
           std::min(edge_count, 2 * (count_of(solid.polygons) + count_of(solid.caps)));
}

}  // namespace

BodyData::BodyData(const Asset& its_asset, std::shared_ptr<const FrontierIndex> index,
                   std::shared_ptr<BodyMemory> its_memory)
    : asset(its_asset),
      baked(AssetData::of(asset)),
      memory_owner(std::move(its_memory)),
      memory(memory_owner.get()),
      frontier_owner(std::move(index)),
      frontier(*frontier_owner),
      asset_frontier_hash(
          derive_seed(static_cast<std::uint32_t>(baked.digest()), count_of(frontier.frontier().fragments))),
      fragments(baked, memory),
      bonds(frontier, memory),
      islands(count_of(baked.fragments), memory),
      tree(frontier, memory),
      anchors(count_of(baked.fragments), memory),
      batches(baked.instances, count_of(baked.fragments), memory),
      masses(space(), mass_of_roots(baked), memory),
      surfaces(memory),
      footing(memory),
      settling(memory),
      sections(memory),
      scratch(FragmentMarks(count_of(baked.fragments), memory), memory),
      query_scratch(memory) {}

BodyData* BodyData::make(const Asset& asset, const BodyOptions& options, FrontierBonds start) {
    const auto own = std::make_shared<BodyMemory>(options.memory);
    auto* const data = std::pmr::polymorphic_allocator<>(own.get()).new_object<BodyData>(
        asset, index_for(AssetData::of(asset), options.frontier, start, own.get()), own);
    data->budget = std::min(options.budget, max_fragments);
    return data;
}

void BodyData::destroy(BodyData* data) {
    const std::shared_ptr<BodyMemory> own = data->memory_owner;
    std::pmr::polymorphic_allocator<>(own.get()).delete_object(data);
}

BodyData* BodyData::clone() const {
    auto* const copy =
        std::pmr::polymorphic_allocator<>(memory).new_object<BodyData>(asset, frontier_owner, memory_owner);
    copy->budget = budget;
    copy->edit_count = edit_count;
    copy->profiler = profiler;
    copy->fragments.share(fragments);
    copy->bonds = bonds;
    copy->islands = islands;
    copy->tree = tree;
    copy->anchors = anchors;
    copy->batches = batches;
    copy->masses = masses;
    copy->footing = footing;
    copy->settling.share(settling);
    copy->surfaces.share(surfaces);
    copy->sections.spreads.share(sections.spreads);
    copy->sections.necks.share(sections.necks);
    copy->joint_count_ = joint_count_;
    copy->fit_tables();
    return copy;
}

Index BodyData::frontier_ancestor(Index fragment) const {
    Index id = fragments.baked_ancestor(fragment);
    while (!frontier.contains(id)) {
        id = baked.parent_of(id);
    }
    return id;
}

double BodyData::full_health(Index bond) const {
    const auto toughness = [&](FragmentId end) { return fragments[static_cast<Index>(end)].material.toughness; };
    const Bond& found = bonds[bond];
    return std::max(double{found.area} * std::min(toughness(found.a), toughness(found.b)), 1e-37);
}

double BodyData::crack_energy(const Bond& bond) const {
    const auto energy_of = [&](FragmentId end) {
        const auto id = static_cast<Index>(end);
        return fracture_energy_at(subject_of(id), fragments.piece(id).bulk.main_shell, bond.normal);
    };
    return bond.area * std::min(energy_of(bond.a), energy_of(bond.b));
}

LiveBond BodyData::live_bond(Index bond) const {
    using Limits = std::numeric_limits<float>;
    const float left = bonds.health(bond);
    const double health = std::clamp<double>(left * full_health(bond), Limits::min(), Limits::max());
    return {bonds[bond], BondId{bond}, left > 0 ? static_cast<float>(health) : 0};
}

void BodyData::join_island(Index fragment, Index island) {
    assert(fragments.is_live(fragment));
    islands.add_fragment(fragment, island, fragments.weight_of(fragment), false);
    const Piece& piece = fragments.piece(fragment);
    const Aabb box = frontier.contains(fragment) ? frontier.own_box(fragment) : locating_box(piece, space_of(fragment));
    // Where a body has been cut it is likely to be cut again, so its batches are kept smaller there.
    const Index triangles = (fragments.is_baked(fragment) ? 1 : 2) * triangles_of(piece.solid);
    batches.add(fragment, island,
                {box, fragments[fragment].mass.center, triangles, fragments.instance_index(fragment)});
    masses.add(island, fragments[fragment].mass);
}

void BodyData::move_to_island(Index fragment, Index island) {
    const Index old = islands.of(fragment);
    islands.move_fragment(fragment, island);
    batches.move(fragment, old, island);
    masses.subtract(old, fragments[fragment].mass);
    masses.add(island, fragments[fragment].mass);
}

void BodyData::settle_island(Index island, Changes<BatchId>* changes) {
    batches.settle(island, changes);
    if (islands.totals(island).count < MassSums::min_count) return masses.stop(island);
    if (masses.has(island)) return;
    masses.start(island);
    islands.for_each_member(island, [&](Index id) { masses.add(island, fragments[id].mass); });
}

void BodyData::set_anchors(Index fragment, Index chain) {
    anchors.set_chain(fragment, chain);
    islands.set_anchored(fragment, chain != no_index);
}

void BodyData::remove_fragment(Index id) {
    anchors.set_chain(id, no_index);
    batches.remove(id, islands.of(id));
    masses.subtract(islands.of(id), fragments[id].mass);
    surfaces.forget(id);
    sections.necks.forget(id);
    islands.remove_fragment(id);
    tree.remove(id);
    fragments.remove(id);
}

Index BodyData::add_bond(const Bond& bond, float health) {
    assert(fragments.is_live(static_cast<Index>(bond.a)) && fragments.is_live(static_cast<Index>(bond.b)));
    tree.cover_bond(bond, baked.fragments);
    return bonds.add(bond, health);
}

Status BodyData::set_pose(Index island, Pose pose) {
    assert(islands.is_live(island));
    if (!pose.empty()) {
        if (joint_count_ == no_index) joint_count_ = count_joints(skinned_subject().source.influences);
        if (Status status = check_pose(pose, joint_count_); !status) return status;
        pose = pose.first(joint_count_);
    }
    islands.set_pose(island, pose);
    return {};
}

void BodyData::fit_tables() {
    fragments.trim();
    bonds.trim();
    islands.trim(fragments.count());
    tree.trim();
    anchors.trim();
    sections.spreads.trim();
    sections.necks.trim();
    batches.fit(fragments.count(), islands.max_sparse_islands(fragments.count()));
    masses.fit(fragments.count());
    scratch.marks.trim(fragments.shard_count());

    islands.reserve_for(fragments.count());
    scratch.marks.reserve_for(fragments.shard_count());
}

Status check(const BodyData& body, FragmentId id) {
    const auto index = static_cast<Index>(id);
    if (body.fragments.is_live(index)) return {};
    const bool is_baked = body.fragments.is_baked(index);
    return missing("fragment", index, is_baked ? is_retired(body, index) : index < body.fragments.next_id());
}

Status check(const BodyData& body, BondId id) {
    const auto index = static_cast<Index>(id);
    if (body.bonds.contains(index)) return {};
    return missing("bond", index, index < body.bonds.next_id());
}

Status check(const BodyData& body, IslandId id) {
    const auto index = static_cast<Index>(id);
    if (body.islands.is_live(index)) return {};
    return missing("island", index, index < body.islands.next_id());
}

}  // namespace sunder::detail
