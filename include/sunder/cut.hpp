// Live cuts, which change geometry. They replace only the fragments that they cross, and never a kept one.
// Positions are in the cut island's rest frame, which is model space.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <optional>
#include <variant>

namespace sunder {

/// What a bore leaves of the fragments that it crosses.
enum class Split : std::uint8_t {
    /// `always` if the bore is over a third as wide as the baked fragments that it crosses, and otherwise `never`.
    automatic,
    /// Each becomes a ring of convex shards, which stay bonded wherever they still touch. Their colliders leave the
    /// channel open, so things can pass through it.
    always,
    /// Each is replaced by one with a hole in it, which has the same collider and neighbours. Rays pass through the
    /// hole. Parts that come apart become fragments, one with many holes is halved, and one that has lost a quarter
    /// of its matter crumbles into ejecta.
    never,
};

/// The most bores that one call takes.
inline constexpr std::uint32_t max_bores = 256;

/// A bullet's channel: a prism, which leaves a pit if it ends inside. What was in it comes back as ejecta.
/// In a pose, it goes through the first limb that it meets, and stops short of any other.
struct Bore {
    Vec3 from{};
    Vec3 to{};
    float radius = 0;                ///< At `from`. At least 1e-5 of the subject's diagonal.
    std::uint32_t sides = 8;         ///< 3 to 24.
    float jaggedness = 0.35F;        ///< 0 to 1. How far each side may move in toward the axis.
    float flare = 0.25F;             ///< 0 to 100. The channel is wider by this fraction at `to`.
    std::uint32_t shatter = 4;       ///< 1 to 12. How many pieces each fragment's plug breaks into.
    Split split = Split::automatic;  ///< The bores of a bake always split.
};

/// A plane that severs what it crosses, exactly there. That includes a tie across a gap.
/// In a pose, it cuts only the limb that `at` is on or nearest.
struct Slice {
    Vec3 at{};
    Vec3 normal{};  ///< Of any length but zero.
    /// Above 0. If given, only a disc about `at` cuts. A section that it covers by half or more is severed; one that it
    /// only nicks loses that fraction of its health.
    std::optional<float> radius{};
};

/// Cuts the fragments near a point in a radial pattern like a spider's web, fine at the middle and coarse outward, and
/// frees the inner shards.
struct Burst {
    Vec3 at{};
    float radius = 0;
    /// 1 to 4,096: about how many cells the pattern has within `radius`. Earlier cracks divide them further.
    std::uint32_t pieces = 24;
    Vec3 direction{};  ///< The normal of the pattern's plane. Zero means that of the surface nearest `at`.
};

/// Later releases may add alternatives.
using Cut = std::variant<Bore, Slice, Burst>;

struct CutOptions {
    /// As `StrikeOptions::keeper`. If this cut replaces that fragment, its heaviest shard stands in for it.
    FragmentId keeper = FragmentId::none;
};

}  // namespace sunder
