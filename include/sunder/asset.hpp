// `Asset`, the immutable result of a bake: a hierarchy of fragments with their meshes, colliders and bonds.
#pragma once

#include <sunder/bond.hpp>
#include <sunder/fragment.hpp>
#include <sunder/mesh.hpp>
#include <sunder/modes.hpp>
#include <sunder/plug.hpp>
#include <sunder/report.hpp>
#include <sunder/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct AssetData;
struct AssetModes;
}  // namespace detail

inline constexpr std::uint64_t max_asset_bytes = std::uint64_t{2} << 30U;  ///< In a stored asset.

/// Pass this as a frontier's count of pieces to get all that there are.
inline constexpr std::uint32_t finest_frontier = 0xFFFFFFFF;

/// A hierarchy of fragments, from `bake` or `load`. It never changes: copies share it, and any threads may use it at
/// once. References and spans that it returns live as long as any copy does. Calls that take an id fail only with
/// `ErrorCode::unknown_id`, and then leave their output as it was.
class Asset {
public:
    /// From the bytes of a `.sunder` file, which it does not keep. It then behaves bit for bit like the one saved.
    /// Fails if they are corrupt, cut short or from a later release. `memory` is as in `Services`.
    static Result<Asset> load(std::span<const std::byte> bytes, std::pmr::memory_resource* memory = nullptr);
    /// Fills `out` with the bytes of a `.sunder` file, which are the same on every platform. `attachment` is the
    /// game's own, such as its materials, and is stored as it is. Fails past `max_asset_bytes`.
    Status save(std::vector<std::byte>& out, std::span<const std::byte> attachment = {}) const;
    /// What was attached to the file that this was loaded from.
    std::span<const std::byte> attachment() const;

    // An asset is copied and never moved from, so that none is ever left empty.
    Asset(const Asset&) = default;
    Asset& operator=(const Asset&) = default;

    /// Every fragment, parents included, by ascending id: the fragment with id i is at index i.
    std::span<const Fragment> fragments() const;
    /// Null if there is no such fragment.
    const Fragment* fragment(FragmentId id) const;

    /// The leaves of the hierarchy.
    const Frontier& finest() const;
    /// The fragments as they were at the first step of the bake that had at least `pieces`, or the finest if no step
    /// did. No frontier is coarser than the roots: the supplied cells or the large loose parts, and the kept ones.
    /// Finding its bonds takes time, unless it is the finest or a body has been made of it.
    Frontier frontier(std::uint32_t pieces) const;

    /// Builds the fragment's drawn mesh.
    Status mesh(FragmentId id, Mesh& out, const MeshOptions& options = {}) const;
    /// One convex shape that holds the fragment, to 1% of its shell's diagonal, and is never flat.
    Status collider(FragmentId id, Hull& out) const;
    /// The colliders of the fragment's leaves, about the fragment's own origin: a tighter fit for a coarse fragment.
    Status compound(FragmentId id, std::vector<Hull>& out) const;
    /// The convex cell that the cut policy measured. It is the collider too, unless it was supplied and has too
    /// many corners or misses some skin, or is the quick outline of a large, detailed fragment.
    Status cell(FragmentId id, Hull& out) const;

    /// Builds what `BakeOptions::bores` took out, in their order.
    void ejecta(std::vector<Plug>& out) const;

    /// Null unless it came from `bake_modes`, or was saved after that. The faces are the frontier's bonds, in order.
    const Modes* modes() const;
    /// The fragment that each cell of the modes stands for, in ascending order.
    std::span<const FragmentId> mode_cells() const;

    /// `BakeOptions::joint_parents`, if the subject has joints. A character that was baked without them is cut poorly
    /// in a pose.
    std::span<const std::uint16_t> joint_parents() const;

    const BakeReport& report() const;

    /// Equal on every platform and thread count for the same input, options and `cut_version`. Tags, names and
    /// modes do not count.
    std::uint64_t digest() const;

private:
    friend struct detail::AssetData;

    explicit Asset(std::shared_ptr<const detail::AssetData> data);

    std::shared_ptr<const detail::AssetData> data_;
    std::shared_ptr<const detail::AssetModes> modes_;
};

}  // namespace sunder
