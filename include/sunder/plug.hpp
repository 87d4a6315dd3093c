// Plugs: the matter that a bore takes out of a body. All of one bore's plugs are its ejecta.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/island.hpp>
#include <sunder/material.hpp>
#include <sunder/mesh.hpp>
#include <sunder/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct EjectaData;
}

/// Matter that a bore threw out, without its shape. That is enough for dust, sound and bookkeeping. Its fields mean
/// what a plug's do.
struct PlugSummary {
    FragmentId parent = FragmentId::none;
    IslandId island = IslandId::none;
    Vec3 direction{};
    float volume = 0;
    MassProperties mass{};
    std::uint64_t tag = 0;
    Material material{};
};

/// A piece of what a bore took out. Ejecta are never fragments and never bonded: they are the game's to throw or drop.
struct Plug {
    FragmentId parent = FragmentId::none;  ///< The fragment that it came out of; `none` for a bore of the bake.
    /// The island that was bored, in whose frame it is; `none` for a bore of the bake.
    IslandId island = IslandId::none;
    Vec3 direction{};  ///< A unit vector: along the bore, and a little outward.
    float volume = 0;  ///< What its solid shells enclose; sheets add nothing.
    MassProperties mass{};
    std::uint64_t tag = 0;  ///< As `Fragment::tag`.
    Material material{};

    Mesh mesh{};  ///< Softened by `BakeOptions::ejecta_soften`.
    Hull cell{};  ///< Its convex hull, which can serve as its collider.

    PlugSummary summary() const { return {parent, island, direction, volume, mass, tag, material}; }
};

/// What a cut threw out, by ascending parent. It reads like a vector of plugs, but they are shattered and get their
/// meshes and hulls only when they are first read, so a server never pays for them.
///
/// It needs no body, and may be kept or read on another thread. A copy is cheap, and makes its own plugs if it is read.
/// Any threads may make const calls at once. It keeps its asset alive, so the asset's memory resource must outlive it.
class Ejecta {
public:
    Ejecta() = default;
    Ejecta(const Ejecta& other) : data_(other.data_) {}
    Ejecta(Ejecta&& other) noexcept;
    Ejecta& operator=(const Ejecta& other);
    Ejecta& operator=(Ejecta&& other) noexcept;
    ~Ejecta() = default;

    // These make no plugs.

    bool empty() const { return data_ == nullptr; }
    /// One for all that each bore took out of each fragment, and one for each part that crumbled, before any shatters.
    std::span<const PlugSummary> summaries() const;
    /// It keeps the plugs' memory for the next.
    void clear();

    // These make the plugs, if that has not been done.

    const std::vector<Plug>& plugs() const;
    std::vector<Plug>& plugs();
    operator const std::vector<Plug>&() const { return plugs(); }

    std::size_t size() const { return plugs().size(); }
    const Plug* data() const { return plugs().data(); }
    const Plug& operator[](std::size_t index) const { return plugs()[index]; }
    Plug& operator[](std::size_t index) { return plugs()[index]; }
    const Plug& at(std::size_t index) const { return plugs().at(index); }
    const Plug& front() const { return plugs().front(); }
    const Plug& back() const { return plugs().back(); }
    std::vector<Plug>::const_iterator begin() const { return plugs().begin(); }
    std::vector<Plug>::const_iterator end() const { return plugs().end(); }
    std::vector<Plug>::iterator begin() { return plugs().begin(); }
    std::vector<Plug>::iterator end() { return plugs().end(); }

private:
    friend struct detail::EjectaData;

    std::shared_ptr<const detail::EjectaData> data_;
    mutable std::mutex mutex_;  ///< Guards the next two.
    mutable bool has_plugs_ = false;
    mutable std::vector<Plug> plugs_;
};

}  // namespace sunder
