// What a change to a body did: all that a renderer and a physics engine need to follow along.
#pragma once

#include <sunder/batch.hpp>
#include <sunder/harm.hpp>
#include <sunder/island.hpp>
#include <sunder/plug.hpp>
#include <sunder/stress.hpp>
#include <sunder/wound.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

/// One change to a body, resolved to ids, damage and planes in rest space, so that applying it needs no pose and no
/// physics. Send the bytes to every peer, in order. They are the same on every platform, and are checked when applied.
struct Edit {
    std::vector<std::byte> bytes;
};

/// A fragment that was created, changed or retired. For a retired one, these are its last values.
struct FragmentChange {
    FragmentId id = FragmentId::none;
    FragmentId parent = FragmentId::none;
    IslandId island = IslandId::none;
    Form form = Form::loose;
    FragmentId collider_of = FragmentId::none;  ///< As in `LiveFragment`.
};

/// Each list is by ascending id, and no id is in two of them.
template <class T>
struct Changes {
    std::vector<T> created;
    std::vector<T> changed;
    std::vector<T> retired;
};

/// Where one bore went.
struct Channel {
    std::optional<Hit> entry;  ///< Where it first goes in, on the nearest fragment that it left, if there is any.
    std::optional<Hit> exit;   ///< Where it last comes out. A pit has none.
    float wall_area = 0;       ///< Of its inside. It is 0 for a miss.
};

namespace detail {

/// One of the planes that enclose a fragment: those of its cut faces, and of its box.
struct FragmentBound {
    FragmentId fragment = FragmentId::none;
    Vec3 point{};
    Vec3 normal{};  ///< A unit vector, outward.
};

/// A convex volume of an island's rest frame that a bore has emptied: its prism, or one around a part that crumbled.
struct Cavity {
    IslandId island = IslandId::none;  ///< As it was before the bore.
    std::uint32_t first_plane = 0;
    std::uint32_t plane_count = 0;
};

struct CavityPlane {
    Vec3 point{};
    Vec3 normal{};  ///< A unit vector, outward.
};

}  // namespace detail

/// Each call fills it anew and reuses its memory. After a call that failed, it is empty.
struct Outcome {
    std::uint32_t reached = 0;   ///< How many bonds the change touched at all.
    std::uint32_t gave_way = 0;  ///< How many of those could not bear it, including any that were already broken.
    /// The bonds that broke just now, by ascending id. Those across a slice are made and broken at once.
    std::vector<LiveBond> broken;

    /// A changed fragment is in another island than before, or has another form.
    Changes<FragmentChange> fragments;
    /// A changed bond has lost health, and may be broken.
    Changes<BondId> bonds;
    /// A changed island has other fragments than before, has gained or lost its anchor, or was torn from one.
    Changes<Island> islands;
    /// The islands that came loose and have no anchor, by ascending id: the ones to set flying.
    std::vector<IslandId> detached;

    // These are from bores.
    Ejecta ejecta;
    // For short, those of the first of `channels`.
    std::optional<Hit> entry;
    std::optional<Hit> exit;
    float wall_area = 0;

    /// There is one on each side of each broken bond that is not a tie, and one at a bore's entry and exit, which each
    /// have the area of its wall. Only fragments whose material bleeds get them, and never sheets or kept fragments.
    /// They are sorted by position, then by fragment.
    std::vector<Wound> wounds;

    Edit edit;  ///< What was applied.

    /// A created or changed batch needs its mesh made anew. One near the change may turn out to have its old key.
    Changes<BatchId> batches;
    std::vector<Channel> channels;  ///< One for each bore, or each hole that a bullet made, in their order.

    /// For `follow` alone, and no part of the API: the created fragments' planes, by ascending id.
    std::vector<detail::FragmentBound> detail_bounds;
    // For `Decals::follow` alone, and no part of the API.
    std::vector<detail::Cavity> detail_cavities;
    std::vector<detail::CavityPlane> detail_cavity_planes;
    std::vector<FragmentId> detail_kept;  ///< The kept fragments near those, which are still whole.

    // These are from `Body::harm`. A peer that applies its edit gets only `thrown`, and an explosion's or a
    // collision's `energy_spent`.
    float energy_spent = 0;         ///< By a bullet, in matter. Otherwise on new cracks and on what is thrown.
    float energy_left = 0;          ///< The rest. A bullet has it for whatever is behind.
    float depth = 0;                ///< The length of matter that a bullet went through.
    std::vector<Passage> passages;  ///< A bullet's, in their order. Their fragments are those before the change.
    /// By ascending id: each of `detached`, and the island itself if it is loose and was blown apart.
    std::vector<Thrown> thrown;

    // These are from `Body::settle`. A peer that applies its edit gets none of them.
    bool is_settled = false;   ///< Nothing more gives way. If not, the work ran out: call it again.
    std::uint32_t solves = 0;  ///< How many the call finished.
    std::uint64_t work = 0;    ///< How much it did.
    /// The bonds that hold but are near their limit, for creaks and dust: those of the islands that the call has just
    /// settled. Those of one island are together, by ascending id, with its anchors last.
    std::vector<BondStress> strained;
};

/// The fragment and the island that something, such as a decal, is attached to.
struct Holder {
    FragmentId fragment = FragmentId::none;
    IslandId island = IslandId::none;

    friend bool operator==(const Holder&, const Holder&) = default;
};

/// What a point of the rest frame is attached to after an outcome, given what it was attached to before. If its
/// fragment was replaced, that is the child which contains the point or is nearest to it. Empty if the fragment is gone
/// and left no child. A holder with no fragment stays with its island until that is retired.
std::optional<Holder> follow(const Outcome& outcome, Holder holder, Vec3 point);

}  // namespace sunder
