// What an adapter keeps for one island.
#pragma once

#include "rigid/engine.hpp"
#include "rigid/placement.hpp"

#include <map>
#include <memory>
#include <optional>

namespace sunder::rigid {

/// Where a rigid body is, and how it moves. The parts of an island start from its state.
template <PhysicsEngine Engine>
struct State {
    static State at_rest(const Matrix& matrix) {
        return {Engine::frame_of(matrix), Engine::frame_of(matrix), {}, matrix};
    }

    typename Engine::Frame rest_to_world;
    typename Engine::Frame shown;
    Motion motion{};
    std::optional<Matrix> given{};  ///< The game's own matrix for that place, if it is still there.
};

template <PhysicsEngine Engine>
struct Entry {
    Matrix rest_to_world() const {
        const Matrix actual = Engine::matrix_of(actor->shown());
        return held && placement.is_at(actual) ? placement.given : actual;
    }

    State<Engine> state() const {
        State<Engine> own{actor->rest_to_world(), actor->shown(), actor->motion()};
        if (placement.is_at(Engine::matrix_of(own.rest_to_world))) own.given = placement.given;
        return own;
    }

    std::unique_ptr<typename Engine::Actor> actor;
    Island island;
    MassProperties mass;
    bool held = false;
    bool is_fitted_at_rest = true;  ///< Its hulls are the fragments' own colliders, so their bounds are the island's.
    Placement placement;
    std::optional<Matrix> last_anchored;  ///< Where it was when it lost its anchor.
};

template <PhysicsEngine Engine>
using Entries = std::map<IslandId, Entry<Engine>>;

}  // namespace sunder::rigid
