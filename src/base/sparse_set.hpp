// A sparse set of ids: a packed list of them, and a hash table that finds each one's place in the list.
#pragma once

#include "base/memory.hpp"

#include <span>

namespace sunder::detail {

/// The standard library's own does nothing where exceptions are off.
template <class T>
void shrink_to_fit(Array<T>& array) {
    Array<T>(array, array.get_allocator()).swap(array);
}

/// Its memory follows how many ids it holds, however large they are. The hash table is open, with linear probing.
class SparseSet {
public:
    explicit SparseSet(Memory* memory) : ids_(memory), buckets_(memory) {}

    /// In an order that depends on the set's history.
    std::span<const Index> ids() const { return ids_; }

    /// The id's place in `ids()`, or `no_index`.
    SUNDER_FORCE_INLINE Index find(Index id) const { return ids_.empty() ? no_index : buckets_[bucket_of(id)].place; }

    /// Adds a new id at the end of the list.
    void add(Index id);
    /// Returns the place that the id had, to which the last id has moved, or `no_index` if it was not in the set.
    Index remove(Index id);

    /// Makes room for this many ids in all.
    void reserve(std::size_t count);
    /// Frees the room that is not in use.
    void shrink();

private:
    static constexpr Index golden_ratio = 0x9E3779B9U;

    struct Bucket {
        Index id = no_index;
        Index place = no_index;
    };

    /// Fibonacci hashing, which spreads consecutive ids evenly.
    std::size_t home_of(Index id) const { return (id * multiplier_) >> shift_; }
    std::size_t after(std::size_t bucket) const { return (bucket + 1) & mask_; }

    /// The bucket that has the id, or the empty one where it would go.
    SUNDER_FORCE_INLINE std::size_t bucket_of(Index id) const {
        std::size_t bucket = home_of(id);
        while (buckets_[bucket].id != id && buckets_[bucket].id != no_index) {
            bucket = after(bucket);
        }
        return bucket;
    }

    void rehash(std::size_t count);

    Array<Index> ids_;
    Array<Bucket> buckets_;  ///< A power of two of them, at most half in use.
    std::size_t mask_ = 0;
    Index shift_ = 0;
    Index multiplier_ = golden_ratio;
};

}  // namespace sunder::detail
