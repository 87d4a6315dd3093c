#include "body/state/fragment_store.hpp"

#include "piece/fragments.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// The weight of the whole subject, which leaves a 64-bit sum both precision and room.
constexpr double weight_of_subject = 0x1p50;

}  // namespace

double mass_of_roots(const AssetData& baked) {
    const std::span<const Fragment> fragments = baked.fragments;
    double mass = 0;
    for (std::size_t id = 0; id < fragments.size() && fragments[id].parent == FragmentId::none; ++id) {
        mass += fragments[id].mass.mass;
    }
    return mass;
}

FragmentStore::FragmentStore(const AssetData& baked, Memory* memory)
    : baked_(baked),
      baked_joint_bounds_(baked.joint_bounds()),
      memory_(memory),
      weight_per_mass_(weight_of_subject / mass_of_roots(baked)),
      is_baked_live_(baked.fragments.size(), 0, memory),
      shards_(0, memory),
      next_id_(count_of(baked.fragments)) {}

FragmentStore::~FragmentStore() {
    shards_.for_each([&](Index /*id*/, Shard* own) { let_go(own); });
}

void FragmentStore::share(const FragmentStore& other) {
    assert(count_ == 0 && memory_ == other.memory_);
    is_baked_live_ = other.is_baked_live_;
    shards_ = other.shards_;
    count_ = other.count_;
    next_id_ = other.next_id_;
    shards_.for_each([](Index /*id*/, Shard* own) { ++own->users; });
}

void FragmentStore::let_go(Shard* own) {
    if (--own->users == 0) std::pmr::polymorphic_allocator<>(memory_).delete_object(own);
}

Array<Index> FragmentStore::ids(Memory* scratch) const {
    Array<Index> live(scratch);
    live.reserve(count_);
    for (Index id = 0; id < is_baked_live_.size(); ++id) {
        if (is_baked_live_[id] != 0) live.push_back(id);
    }
    append(live, shards_.ids_where([](const Shard* /*own*/) { return true; }, scratch));
    assert(live.size() == count_);
    return live;
}

std::uint64_t FragmentStore::weight_of(Index id) const {
    return 1 + static_cast<std::uint64_t>(std::min((*this)[id].mass.mass * weight_per_mass_, 4 * weight_of_subject));
}

Vec3 FragmentStore::cell_center(Index id) const {
    if (is_baked(id)) return baked_.fragments[id].cell_center;
    const Shard& own = shard(id);
    return own.piece.cell.is_deferred() ? own.hull.measures(own.piece, instance_of(id)).center
                                        : own.fragment.cell_center;
}

Fragment FragmentStore::described_with_cell(Index id) const {
    Fragment fragment = (*this)[id];
    if (piece(id).cell.is_deferred()) {
        const CellMeasures measures = shard(id).hull.measures(piece(id), instance_of(id));
        fragment.cell_volume = measures.volume;
        fragment.cell_center = measures.center;
    }
    return fragment;
}

void FragmentStore::add_baked(Index id) {
    assert(is_baked(id) && !is_live(id));
    is_baked_live_[id] = 1;
    ++count_;
}

Index FragmentStore::add_shard(Piece&& piece, const MassProperties& mass, Index baked_ancestor, Index collider_of) {
    assert(is_baked(baked_ancestor) && piece.parent < next_id_);
    Fragment described = describe_fragment(next_id_, piece, mass, instance_of(baked_ancestor).subject);
    described.instance = instance_index(baked_ancestor);
    Shard* const own = shards_.add(next_id_) = std::pmr::polymorphic_allocator<>(memory_).new_object<Shard>(
        std::move(piece), described, baked_ancestor, memory_);
    own->collider_of = std::min(collider_of, next_id_);
    ++count_;
    return next_id_++;
}

void FragmentStore::remove(Index id) {
    assert(is_live(id));
    --count_;
    if (is_baked(id)) {
        is_baked_live_[id] = 0;
    } else {
        let_go(shards_[id]);
        shards_.erase(id);
    }
}

void FragmentStore::skip_to(Index id) {
    assert(id >= next_id_);
    next_id_ = id;
}

}  // namespace sunder::detail
