#include "base/sparse_set.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace sunder::detail {

void SparseSet::add(Index id) {
    assert(id != no_index);
    reserve(ids_.size() + 1);
    const std::size_t bucket = bucket_of(id);
    assert(buckets_[bucket].id == no_index);
    buckets_[bucket] = {id, count_of(ids_)};
    ids_.push_back(id);

    // A forged snapshot could choose ids that all collide. They will not do so under another multiplier.
    constexpr std::size_t max_probes = 256;
    if (((bucket - home_of(id)) & mask_) > max_probes) {
        multiplier_ *= golden_ratio;
        rehash(buckets_.size() / 2);
    }
}

Index SparseSet::remove(Index id) {
    if (ids_.empty()) return no_index;
    std::size_t hole = bucket_of(id);
    const Index place = buckets_[hole].place;
    if (place == no_index) return no_index;
    ids_[place] = ids_.back();
    buckets_[bucket_of(ids_.back())].place = place;
    ids_.pop_back();

    // Later buckets of the same run shift back into the hole, unless that would put them before their home.
    for (std::size_t next = after(hole); buckets_[next].id != no_index; next = after(next)) {
        const std::size_t displacement = (next - home_of(buckets_[next].id)) & mask_;
        if (displacement < ((next - hole) & mask_)) continue;
        buckets_[hole] = buckets_[next];
        hole = next;
    }
    buckets_[hole] = {};
    return place;
}

void SparseSet::reserve(std::size_t count) {
    if (2 * count > buckets_.size()) rehash(count);
}

void SparseSet::shrink() {
    shrink_to_fit(ids_);
    rehash(ids_.size());
}

void SparseSet::rehash(std::size_t count) {
    constexpr std::size_t min_buckets = 16;
    const std::size_t size = count == 0 ? 0 : std::max(std::bit_ceil(2 * count), min_buckets);
    Array<Bucket>(size, buckets_.get_allocator()).swap(buckets_);
    mask_ = size - 1;
    shift_ = size == 0 ? 0 : 32 - static_cast<Index>(std::countr_zero(size));
    ids_.reserve(size / 2);
    for (Index place = 0; place < ids_.size(); ++place) {
        buckets_[bucket_of(ids_[place])] = {ids_[place], place};
    }
}

}  // namespace sunder::detail
