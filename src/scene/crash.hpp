// A crash: two things that ran into each other in one tick, hard enough that one of them may break.
#pragma once

#include <sunder/scene.hpp>

#include "scene/rigid_body.hpp"

#include <array>

namespace sunder::detail {

struct SceneData;

struct CrashSide {
    SceneIsland island{};  ///< It has no body for the prop.
    /// The one that was hit, by which the matter is found again if the island has parted since.
    FragmentId fragment = FragmentId::none;
    // In the rest frame.
    Vec3 at{};
    Vec3 push{};

    float threshold = 0;  ///< The joules under which it does not break.
    float thickness = 0;  ///< Of the matter there.
    float speed = 0;      ///< Its own, toward the contact.
    Velocities lost{};    ///< What the engine took from it, as if neither could break.
};

struct Crash {
    std::array<CrashSide, 2> sides;  ///< The weaker is first, and is an island.
    Prop prop{};
    Vec3 at{};
    float energy = 0;
    float speed = 0;  ///< At which they met.
    std::uint64_t tick = 0;
    /// Nothing moved: a structure that has given way bears on what was under it.
    bool is_collapse = false;
    bool may_snap = true;  ///< As in `Crush`.
};

/// That of stone. It gives a size to what has only a mass.
inline constexpr float usual_density = 2400;

/// So many may wait. The softest are then dropped.
inline constexpr std::size_t max_waiting_crashes = 64;

/// Turns a tick's contacts into events, and into crashes that wait. The motions must have been taken.
void find_crashes(SceneData& scene, std::span<const Contact> contacts);

/// About its work, before it is known what it will break.
std::uint64_t expected_work_of(const SceneData& scene, const Crash& crash);

/// Breaks what the crash can, and gives back the momentum that was not spent.
void run_crash(SceneData& scene, const Crash& crash);

}  // namespace sunder::detail
