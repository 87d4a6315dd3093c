// The lazily fitted convex hull of a shard. It is fitted when it is first needed, since many shards are cut again, or
// never collide, before that. It depends on the shard alone, so no result depends on when, or on which thread, it was
// fitted.
#pragma once

#include "asset/asset_data.hpp"

#include <atomic>
#include <mutex>

namespace sunder::detail {

/// In model space.
struct CellMeasures {
    float volume = 0;
    Vec3 center;  ///< The mean of the hull's corners.
};

/// The cache for one piece whose cell is deferred. Any threads may ask at once: two of them may both fit the hull, and
/// the first to finish stores it.
class DeferredHull {
public:
    /// `memory` must be thread safe.
    explicit DeferredHull(Memory* memory) : memory_(memory), hull_(memory) {}

    /// Fits the hull on the stack and caches only its measures, so that a blow, which needs no more, does not allocate.
    CellMeasures measures(const Piece& piece, const Instance& instance) const;
    /// It is both the piece's cell and its collider, and lives as long as the cache.
    const Polytope& hull(const Piece& piece, const Instance& instance) const;

    /// Takes a hull from a snapshot, so that none is ever fitted.
    void set(const Polytope& hull, const WorkSpace& space) { store(hull, Known::hull, space); }

private:
    enum class Known : std::uint8_t { nothing, measures, hull };

    void store(const Polytope& hull, Known wanted, const WorkSpace& space) const;

    Memory* memory_;
    // A writer holds the mutex, and raises `known_` last. What is known never changes, so readers need no lock.
    mutable std::mutex mutex_;
    mutable std::atomic<Known> known_ = Known::nothing;
    mutable CellMeasures measures_;
    mutable Polytope hull_;
};

}  // namespace sunder::detail
