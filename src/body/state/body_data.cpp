#include "body/state/body_data.hpp"

#include "math/hash.hpp"
#include "piece/fragments.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

namespace sunder::detail {
namespace {

constexpr double weight_of_subject = 0x1p50;

double mass_of_roots(std::span<const Fragment> fragments) {
    double mass = 0;
    for (std::size_t id = 0; id < fragments.size() && fragments[id].parent == FragmentId::none; ++id) {
        mass += fragments[id].mass.mass;
    }
    return mass;
}

std::uint32_t twin_key_of(const AssetData& baked, const FrontierIndex& index) {
    return derive_seed(static_cast<std::uint32_t>(baked.digest()), count_of(index.frontier().fragments));
}

Error missing(const char* kind, Index id, bool is_retired) {
    std::string name = kind;
    name.append(" ").append(std::to_string(id));
    if (is_retired) return {ErrorCode::retired_id, name + " is retired: it was replaced or released"};
    return {ErrorCode::unknown_id, "the body has no " + name};
}

}  // namespace

BodyData::BodyData(const Asset& its_asset, const BodyOptions& options, GuardedMemory* its_memory)
    : asset(its_asset),
      baked(AssetData::of(asset)),
      index(baked.index_of(options.frontier)),
      baked_bonds(index.frontier().bonds),
      memory(its_memory),
      budget(std::min(options.budget, max_fragments)),
      twin_key(twin_key_of(baked, index)),
      weight_per_mass(weight_of_subject / mass_of_roots(baked.fragments)),
      fragment_count(count_of(index.frontier().fragments)),
      fragments(memory),
      shards(memory),
      lineages(memory),
      replacements(memory),
      trees(memory),
      holds(memory),
      made_bonds(memory),
      health_fractions(baked_bonds.size(), 1, memory),
      islands(memory),
      longest_span(index.longest_span()),
      workspace(memory),
      record(memory) {
    grow_to(count_of(baked.pieces));
    for (const FragmentId id : index.frontier().fragments) {
        fragments[static_cast<Index>(id)].life = Life::live;
    }
}

BodyData* BodyData::make(const Asset& asset, const BodyOptions& options) {
    auto* const memory = new GuardedMemory(options.memory);
    return std::pmr::polymorphic_allocator<>(memory).new_object<BodyData>(asset, options, memory);
}

void BodyData::destroy(BodyData* data) {
    const std::unique_ptr<GuardedMemory> memory(data->memory);
    std::pmr::polymorphic_allocator<>(memory.get()).delete_object(data);
}

BodyData::~BodyData() {
    for (Shard* owned : shards) {
        if (owned != nullptr) std::pmr::polymorphic_allocator<>(memory).delete_object(owned);
    }
}

std::uint64_t BodyData::weight_of(Index id) const {
    return 1 + static_cast<std::uint64_t>(std::min(fragment(id).mass.mass * weight_per_mass, 4 * weight_of_subject));
}

double BodyData::full_health(Index id) const {
    const auto toughness = [&](FragmentId end) { return fragment(static_cast<Index>(end)).material.toughness; };
    const Bond& found = bond(id);
    return std::max(double{found.area} * std::min(toughness(found.a), toughness(found.b)), 1e-37);
}

LiveBond BodyData::live_bond(Index id) const {
    using Limits = std::numeric_limits<float>;
    const double health = std::clamp<double>(health_fractions[id] * full_health(id), Limits::min(), Limits::max());
    return {bond(id), BondId{id}, is_unbroken(id) ? static_cast<float>(health) : 0};
}

Island BodyData::island(Index id) const {
    return {IslandId{id}, IslandId{islands[id].parent}, islands[id].count, islands[id].anchored_count > 0};
}

Array<Index> BodyData::members_of(Index id, Memory* scratch) const {
    Array<Index> members(scratch);
    members.reserve(islands[id].count);
    for (Index member = islands[id].first; member != no_index; member = fragments[member].next) {
        members.push_back(member);
    }
    std::sort(members.begin(), members.end());
    return members;
}

void BodyData::grow_to(Index count) {
    fragments.resize(count);
    workspace.marks.resize(count, no_index);
    shards.resize(count - baked.pieces.size());
    // There are never more islands than fragment ids, so no blow has to make room for one.
    islands.reserve(fragments.capacity());
}

void BodyData::add_shard(Index id, Index parent, const CarvedComponents& carved, Index component, Memory* scratch) {
    Piece made = carved.make_piece(component, baked.context(memory), scratch);
    made.parent = parent;
    made.depth = piece(parent).depth + 1;
    const MassProperties mass = to_model(weigh(made, baked.subject, scratch), baked.subject.space);
    const Fragment described = describe_fragment(id, made, mass, baked.subject);
    const Index ancestor = baked_ancestor(parent);
    shards[id - baked.pieces.size()] = std::pmr::polymorphic_allocator<>(memory).new_object<Shard>(
        Shard{std::move(made), described, ancestor, carved.leaves[component], Polytope(memory)});
}

void BodyData::add_children(Index parent, const Replacement& children) {
    fragments[parent].replacement = count_of(replacements);
    replacements.push_back(children);
    for (Index child = children.first_child; child < children.first_child + children.child_count; ++child) {
        fragments[child].life = Life::live;
        fragments[child].lineage = count_of(lineages);
        lineages.push_back({parent, {}});
        cover(child, locating_box(piece(child), baked.subject.space));
        ++fragment_count;
    }
}

void BodyData::end_life(Index id, Life end) {
    fragments[id].life = end;
    fragments[id].hold = no_index;
    --fragment_count;
    if (is_baked(id)) return;
    std::pmr::polymorphic_allocator<>(memory).delete_object(std::exchange(shards[id - baked.pieces.size()], nullptr));
}

/// One that surely holds its cell's centre, and needs no hull to be fitted.
Aabb BodyData::box_of_center(Index id) const {
    if (piece(id).cell.is_deferred()) return lineages[fragments[id].lineage].box;
    return {fragment(id).cell_center, fragment(id).cell_center};
}

void BodyData::cover(Index id, const Aabb& box) {
    for (; fragments[id].lineage != no_index; id = lineages[fragments[id].lineage].parent) {
        Aabb& own = lineages[fragments[id].lineage].box;
        if (own.contains(box)) return;
        own.add(box);
    }
    const Aabb& first = index.boxes()[index.place_of(id)];
    const Vec3 excess = max(first.low - box.low, box.high - first.high);
    slack = std::max({slack, 2 * excess.x, 2 * excess.y, 2 * excess.z});
}

void BodyData::join_island(Index id, Index island_id) {
    FragmentState& state = fragments[id];
    IslandState& joined = islands[island_id];
    state.island = island_id;
    state.previous = no_index;
    state.next = std::exchange(joined.first, id);
    if (state.next != no_index) fragments[state.next].previous = id;
    if (joined.count++ == 0) ++island_count;
    joined.anchored_count += state.hold != no_index ? 1 : 0;
    joined.weight += weight_of(id);
}

void BodyData::leave_island(Index id) {
    FragmentState& state = fragments[id];
    IslandState& left = islands[std::exchange(state.island, no_index)];
    (state.previous == no_index ? left.first : fragments[state.previous].next) = state.next;
    if (state.next != no_index) fragments[state.next].previous = state.previous;
    if (--left.count == 0) --island_count;
    left.anchored_count -= state.hold != no_index ? 1 : 0;
    left.weight -= weight_of(id);
}

void BodyData::set_hold(Index id, Index hold) {
    const Index island_id = fragments[id].island;
    leave_island(id);
    fragments[id].hold = hold;
    join_island(id, island_id);
}

void BodyData::add_bond(const Bond& made, float health_fraction) {
    const Index id = count_of(health_fractions);
    health_fractions.push_back(health_fraction);
    made_bonds.push_back({made});
    if (health_fraction < 0) return;

    const std::array ends{static_cast<Index>(made.a), static_cast<Index>(made.b)};
    for (std::size_t side = 0; side < 2; ++side) {
        made_bonds.back().next[side] = std::exchange(fragments[ends[side]].first_made_bond, id);
    }
    cover(ends[0], {made.centroid, made.centroid});
    Aabb centers = box_of_center(ends[0]);
    centers.add(box_of_center(ends[1]));
    longest_span = std::max(longest_span, centers.diagonal());
}

void BodyData::retire_bond(Index id) {
    health_fractions[id] = retired_fraction;
    if (id < baked_bonds.size()) return;
    for (const FragmentId end : {bond(id).a, bond(id).b}) {
        const auto link_after = [&](Index earlier) -> Index& {
            MadeBond& made = made_bonds[earlier - baked_bonds.size()];
            return made.next[made.bond.a == end ? 0 : 1];
        };
        Index* link = &fragments[static_cast<Index>(end)].first_made_bond;
        while (*link != id) {
            link = &link_after(*link);
        }
        *link = link_after(id);
    }
}

Status check(const BodyData& body, FragmentId id) {
    const auto index = static_cast<Index>(id);
    if (body.is_live(index)) return {};
    if (index >= body.fragments.size()) return missing("fragment", index, false);

    // What lies in a fragment that is gone is gone too, whether or not it was ever refined out of it.
    Index known = index;
    while (known != no_index && body.fragments[known].life == Life::absent) {
        known = body.baked.pieces[known].parent;
    }
    return missing("fragment", index, known != no_index && !body.is_live(known));
}

Status check(const BodyData& body, BondId id) {
    const auto index = static_cast<Index>(id);
    if (body.has_bond(index)) return {};
    return missing("bond", index, index < body.health_fractions.size());
}

Status check(const BodyData& body, IslandId id) {
    const auto index = static_cast<Index>(id);
    if (index < body.islands.size() && body.islands[index].count > 0) return {};
    return missing("island", index, index < body.islands.size());
}

}  // namespace sunder::detail
