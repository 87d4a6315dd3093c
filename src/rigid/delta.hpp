// How a body's islands and fragments differ from those that have rigid bodies and hulls. It comes from outcomes, or
// from comparing the two whole, and `Islands` then treats both alike.
#pragma once

#include "rigid/arithmetic.hpp"

#include <sunder/body.hpp>
#include <sunder/rigid.hpp>

#include <map>
#include <span>
#include <vector>

namespace sunder::rigid {

/// A live island that is new or has changed.
struct IslandDelta {
    Island island{};
    /// It gets a new rigid body, even if another island had its id.
    bool is_new = false;
    /// The island whose rigid body it starts from, which is itself unless it is new. `none` if there is none.
    IslandId source = IslandId::none;
    std::vector<Throw> throws{};  ///< Of each outcome that detached it, or what it was then a part of.
    Vec3d rest_velocity{};        ///< The sum of what `Outcome::thrown` gave either, in the rest frame.

    // `Islands` fills these in.
    bool held = false;
    bool comes_loose = false;  ///< It is not held, and is new or was held until now.
    MassProperties mass{};
};

struct Delta {
    /// It is from no outcomes, so the body may have given the ids of its shards and islands to other things.
    bool is_other_state = false;
    /// Fragments that give up their hulls, and those that need one. One that has changed its island is in both.
    std::vector<FragmentId> removed;
    std::vector<FragmentChange> added;
    std::map<IslandId, IslandDelta> islands;
    std::vector<IslandId> retired;  ///< Those that lose their rigid bodies.
};

/// The net effect of outcomes in their order. `throws` has one for each, or is empty. It fails with
/// `ErrorCode::mismatch` unless the body's islands are as the outcomes leave them.
Result<Delta> delta_of_outcomes(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws);

/// Every island of the body as a new one with no source, and every fragment as added.
Delta delta_from_nothing(const Body& body);

/// One island that keeps its fragments.
Result<Delta> delta_of_island(const Body& body, IslandId island);

/// Whether two islands with one id, in two states of a body, are the same piece: they came off the same parent, at
/// about the same place.
bool is_same_piece(const Island& a, const MassProperties& a_mass, const Island& b, const MassProperties& b_mass);

Error out_of_step(IslandId island, const char* fault);
/// For an id that the game gave.
Error no_rigid_body(IslandId island);

}  // namespace sunder::rigid
