// What has been worked out about each fragment's visible surface, so that a batch's next mesh costs what changed.
#pragma once

#include "base/sparse_set.hpp"
#include "mesh/cap_planes.hpp"
#include "mesh/draft.hpp"
#include "mesh/t_junctions.hpp"
#include "rough/open_faces.hpp"

#include <memory>
#include <mutex>

namespace sunder::detail {

/// One of a fragment's caps, and a neighbour's that lies against it.
struct CapContact {
    Index cap = 0;
    Index neighbour = 0;  ///< As in `Cover`.
    Index neighbour_cap = 0;
    double area = 0;
};

/// The drawn points of a fragment that other fragments may share.
struct Rim {
    Rim(std::span<const RimPoint> its_points, Memory* memory);

    /// Points that are snapped together may be a few tolerances apart.
    static constexpr float margin = 4 * seam_tolerance;

    Array<RimPoint> points;
    PlainArray<Vec3> places;  ///< Of the points, for searches.
    Aabb box;                 ///< With the margin.
    std::uint64_t key;
};

/// It does not depend on their order.
std::uint64_t key_of(std::span<const RimPoint> points);

/// What covers a fragment, and the rim that this leaves. It holds for as long as the fragment has these neighbours.
struct Covering {
    explicit Covering(Memory* memory) : neighbours(memory), contacts(memory), planes(memory), open_faces(memory) {}

    Array<Index> neighbours;     ///< Ascending: the fragments of its island that it has a bond to, broken or not.
    Array<CapContact> contacts;  ///< By ascending cap.
    Array<CapPlane> planes;      ///< The fragment's own.
    std::uint64_t key = 0;       ///< See `exposure_key`.
    std::shared_ptr<const Rim> rim;
    Array<OpenFace> open_faces;  ///< Of its rough shells.
};

/// A fragment's visible triangles, sealed to those of its neighbours.
struct SealedSurface {
    /// Copies the draft, and what it needs of its solid.
    SealedSurface(const Draft& made, std::uint64_t its_input_key, Memory* memory);

    std::uint64_t input_key;  ///< Of the other fragments' points on its rim, and of the open faces in reach.
    std::uint64_t key;        ///< Of its content.
    Solid faces;              ///< Only the whole triangles, and the caps without their edges.
    Draft draft;
};

/// What one other rim added to a surface's `input_key`. While that rim stays as it is, it need not be searched again.
struct RimShare {
    std::uint64_t rim_key = 0;
    std::uint64_t points_key = 0;  ///< Of its points that are on the fragment's own rim.
};

/// A surface, with what was around it when it was last found to hold.
struct CheckedSurface {
    std::shared_ptr<const SealedSurface> surface;
    std::uint64_t covering_key = 0;
    Array<RimShare> shares;
};

/// Whoever reads an entry checks that it still holds, so nothing has to be invalidated, and no result depends on what
/// is cached. Any threads may use it at once.
class SurfaceCache {
public:
    struct Entry {
        std::shared_ptr<const Covering> covering;
        std::shared_ptr<const CheckedSurface> checked;
        Index checked_at = no_index;  ///< The body's count of edits then. Until the next, there is nothing to check.
    };

    /// `memory` must be thread safe.
    explicit SurfaceCache(Memory* memory) : ids_(memory), entries_(memory) {}

    /// Where the things that it is given should be.
    Memory* memory() const { return entries_.get_allocator().resource(); }
    Entry find(Index fragment) const;
    void store(Index fragment, std::shared_ptr<const Covering> covering);
    void store(Index fragment, std::shared_ptr<const CheckedSurface> checked, Index checked_at);
    void forget(Index fragment);
    bool empty() const;
    /// Takes the entries of another cache that has the same memory.
    void share(const SurfaceCache& other);

private:
    Entry& entry_of(Index fragment);

    mutable std::mutex mutex_;
    SparseSet ids_;
    Array<Entry> entries_;  ///< In the order of `ids_`.
};

}  // namespace sunder::detail
