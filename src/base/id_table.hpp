// A value for each id, where ids only ever rise and most of the old ones are gone.
#pragma once

#include "base/sparse_set.hpp"

#include <algorithm>

namespace sunder::detail {

/// An id that was never set, or has been erased, reads as `T{}` and takes no memory. That is what lets a body forget
/// what it has released. The ids below `dense_count`, which are the asset's, are in a plain array for speed.
///
/// Adding or erasing an id may move the other values.
template <class T>
class IdTable {
public:
    IdTable(Index dense_count, Memory* memory)
        : dense_count_(dense_count), dense_(memory), sparse_ids_(memory), sparse_(memory) {}

    const T& operator[](Index id) const {
        if (id < dense_.size()) return dense_[id];
        const Index place = sparse_ids_.find(id);
        return place == no_index ? blank : sparse_[place];
    }

    /// The value to change, which is added if need be.
    T& at(Index id) {
        if (id < dense_.size()) return dense_[id];
        const Index place = sparse_ids_.find(id);
        return place != no_index ? sparse_[place] : add(id);
    }

    /// The same for an id that has no value yet, which saves looking for one.
    T& add(Index id) {
        if (id < dense_.size()) return dense_[id];
        if (id >= dense_count_) {
            sparse_ids_.add(id);
            return sparse_.emplace_back();
        }
        dense_.reserve(dense_count_);
        dense_.resize(id + 1);
        return dense_[id];
    }

    void erase(Index id) {
        if (id < dense_.size()) {
            dense_[id] = blank;
        } else if (const Index place = sparse_ids_.remove(id); place != no_index) {
            sparse_[place] = sparse_.back();
            sparse_.pop_back();
        }
    }

    /// Calls `visit(id, value)` in no fixed order. Among the dense ids, it may be called for blank values too.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Index id = 0; id < dense_.size(); ++id) {
            visit(id, dense_[id]);
        }
        for (std::size_t place = 0; place < sparse_.size(); ++place) {
            visit(sparse_ids_.ids()[place], sparse_[place]);
        }
    }

    /// The ids whose values pass `accepts`, ascending.
    template <class Accepts>
    Array<Index> ids_where(Accepts accepts, Memory* scratch) const {
        Array<Index> ids(scratch);
        for_each([&](Index id, const T& value) {
            if (accepts(value)) ids.push_back(id);
        });
        std::sort(std::lower_bound(ids.begin(), ids.end(), dense_count_), ids.end());
        return ids;
    }

    Index dense_count() const { return dense_count_; }
    Index sparse_count() const { return count_of(sparse_); }

    /// Gives every dense id its blank value now, and not when it is first set.
    void fill_dense() { dense_.resize(dense_count_); }

    /// Makes room for all the dense ids, and for this many others in all.
    void reserve(std::size_t sparse_count) {
        dense_.reserve(dense_count_);
        sparse_ids_.reserve(sparse_count);
        if (sparse_count > sparse_.capacity()) sparse_.reserve(std::max(sparse_count, 2 * sparse_.capacity()));
    }

    /// Frees the room for sparse ids, if it is far more than `wanted` of them need.
    void trim(std::size_t wanted = 0) {
        if (4 * std::max(wanted, sparse_.size()) >= sparse_.capacity()) return;
        shrink_to_fit(sparse_);
        sparse_ids_.shrink();
    }

private:
    static constexpr T blank{};

    Index dense_count_;
    Array<T> dense_;  ///< As far as the highest dense id that was ever set.
    SparseSet sparse_ids_;
    Array<T> sparse_;  ///< In the order of `sparse_ids_`.
};

/// An `Index` whose blank value is `no_index`, for the values of an `IdTable`.
struct OptionalIndex {
    Index value = no_index;
};

}  // namespace sunder::detail
