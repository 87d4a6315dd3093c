// Any attack on a scene as one type, with its checks, its bytes, and its way from the world into a rest frame.
#pragma once

#include <sunder/scene.hpp>

#include "math/aabb.hpp"
#include "serial/bytes.hpp"

#include <variant>

namespace sunder::detail {

using Attack = std::variant<Harm, Cut, Blow>;

/// Null if it is of another kind.
template <class Kind>
const Kind* attack_as(const Attack& attack) {
    const auto in_family = [](const auto& family) -> const Kind* {
        if constexpr (std::is_constructible_v<std::decay_t<decltype(family)>, Kind>) return std::get_if<Kind>(&family);
        return nullptr;
    };
    return std::visit(in_family, attack);
}

struct WaitingAttack {
    Attack attack;
    AttackOptions options;
    /// If it has a body, the attack has been shared out: it is for this island alone, and in its rest frame.
    SceneIsland target{};
    /// For an explosion that has been shared out: it only opens the island's cracks.
    bool only_cracks = false;
    /// For a bullet that has been decided: the bores that are still to be cut, and its passages until the first is.
    Edit holes{};
    std::vector<Passage> passages{};
};

Status validate(const Attack& attack, const AttackOptions& options);

/// Empty for a slice with no radius, which reaches everywhere.
std::optional<Aabb> reach_of(const Attack& attack);
/// Where it lands or starts.
Vec3 origin_of(const Attack& attack);
/// What it does to the pieces that it frees, unless the game says otherwise.
Throw default_throw(const Attack& attack);

/// No radius is left under `min_radius`, which is the least that a body takes.
Attack in_rest_frame(Attack attack, const Matrix& rest_to_world, float min_radius);

void write_attack(ByteWriter& bytes, const WaitingAttack& waiting);
void read_attack(ByteReader& bytes, WaitingAttack& waiting);

}  // namespace sunder::detail
