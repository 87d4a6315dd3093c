// What a change to a body did: all that a renderer and a physics engine need to follow along.
#pragma once

#include <sunder/island.hpp>
#include <sunder/plug.hpp>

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

/// For a retired fragment, what it was last.
struct FragmentChange {
    FragmentId id = FragmentId::none;
    FragmentId parent = FragmentId::none;
    IslandId island = IslandId::none;
    Form form = Form::loose;
};

/// Each list is by rising id, and no id is in two of them.
template <class T>
struct Changes {
    std::vector<T> created;
    std::vector<T> changed;
    std::vector<T> retired;
};

/// Each call fills it anew and reuses its memory. After a call that failed, it is empty.
struct Outcome {
    std::uint32_t reached = 0;   ///< Bonds that felt it at all.
    std::uint32_t gave_way = 0;  ///< Those of them that could not bear it, even any that were broken before.
    /// The bonds that broke just now, by rising id. Those across a slice are made and broken at once.
    std::vector<LiveBond> broken;

    /// A changed fragment is in another island than before, or has another form.
    Changes<FragmentChange> fragments;
    /// A changed bond has lost health, and may be broken.
    Changes<BondId> bonds;
    /// A changed island has other fragments than before, or has gained or lost its anchor.
    Changes<Island> islands;
    /// The islands that came loose and have no anchor, by rising id: the ones to set flying.
    std::vector<IslandId> detached;

    // These are from a bore.
    std::vector<Plug> ejecta;  ///< By rising parent.
    std::optional<Hit> entry;  ///< Where the channel first goes in, on the nearest shard if any is left.
    std::optional<Hit> exit;   ///< Where it last comes out. A pit has none.
    float wall_area = 0;       ///< Of the channel's inside.

    Edit edit;  ///< What was applied.
};

}  // namespace sunder
