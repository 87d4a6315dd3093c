#include "body/state/body_data.hpp"

#include "math/hash.hpp"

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
    for (Index ancestor = id; ancestor != no_index; ancestor = body.baked.pieces[ancestor].parent) {
        if (body.fragments.is_live(ancestor)) return false;
        if (body.frontier.contains(ancestor)) return true;
    }
    return false;
}

std::optional<FrontierIndex> index_with_no_bonds(const AssetData& baked, std::uint32_t piece_count, Memory* memory) {
    return FrontierIndex({frontier_ids(baked.pieces, piece_count), {}}, baked.pieces, baked.subject.space, memory);
}

}  // namespace

BodyData::BodyData(const Asset& its_asset, const BodyOptions& options, FrontierBonds start, GuardedMemory* its_memory)
    : asset(its_asset),
      baked(AssetData::of(asset)),
      own_frontier(start == FrontierBonds::none ? index_with_no_bonds(baked, options.frontier, its_memory)
                                                : std::nullopt),
      frontier(own_frontier ? *own_frontier : baked.index_of(options.frontier)),
      memory(its_memory),
      shared_memory(memory),
      budget(std::min(options.budget, max_fragments)),
      asset_frontier_hash(
          derive_seed(static_cast<std::uint32_t>(baked.digest()), count_of(frontier.frontier().fragments))),
      fragments(baked, memory, &shared_memory),
      bonds(frontier, memory),
      islands(count_of(baked.pieces), memory),
      tree(frontier, memory),
      anchors(count_of(baked.pieces), memory),
      scratch(FragmentMarks(count_of(baked.pieces), memory), memory),
      query_scratch(&shared_memory) {}

BodyData* BodyData::make(const Asset& asset, const BodyOptions& options, FrontierBonds start) {
    auto* const guarded = new GuardedMemory(options.memory);
    return std::pmr::polymorphic_allocator<>(guarded).new_object<BodyData>(asset, options, start, guarded);
}

void BodyData::destroy(BodyData* data) {
    const std::unique_ptr<GuardedMemory> memory(data->memory);
    std::pmr::polymorphic_allocator<>(memory.get()).delete_object(data);
}

double BodyData::full_health(Index bond) const {
    const auto toughness = [&](FragmentId end) { return fragments[static_cast<Index>(end)].material.toughness; };
    const Bond& found = bonds[bond];
    return std::max(double{found.area} * std::min(toughness(found.a), toughness(found.b)), 1e-37);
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
}

void BodyData::set_anchors(Index fragment, Index chain) {
    anchors.set_chain(fragment, chain);
    islands.set_anchored(fragment, chain != no_index);
}

void BodyData::remove_fragment(Index id) {
    anchors.set_chain(id, no_index);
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
        if (joint_count_ == no_index) joint_count_ = count_joints(subject().source.influences);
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
