// The options of a bake, and presets for nine materials.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/cell.hpp>
#include <sunder/cut.hpp>
#include <sunder/material.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <vector>

namespace sunder {

/// Those of its fields that `Style` has too apply to each part whose material has no style of its own.
struct BakeOptions {
    /// How many fragments to make; up to a quarter more come where a cut frees several parts.
    /// Kept parts count toward it, up to half of it.
    std::uint32_t pieces = 32;
    std::uint32_t seed = 0xC0FFEE;
    Pattern pattern = Pattern::planes;
    Material material{};

    float plane_jitter = 0.35F;    ///< 0 to 1. How far from a cell's centre its plane may pass.
    float size_spread = 0.5F;      ///< 0 to 1. How unequal the fragments' sizes are.
    float weak_axis = 0.75F;       ///< 0 to 1. How strongly a cut seeks the cell's narrowest section.
    float sharpness = 0;           ///< 0 to 1. The fraction of cuts that run into a corner, leaving sharp points.
    float min_fraction = 0.001F;   ///< 0 to 1. A cell under this fraction, cubed, of the roots' volume is not cut.
    std::uint32_t max_depth = 64;  ///< A fragment this many cuts from its root is not cut.

    /// 0 or more. Without `cells`, cuts go to concave places while the cells exceed the solid by this fraction.
    float concavity = 0.08F;
    /// 8 to 255. The maximum number of points in a collider.
    std::uint32_t collider_points = 64;
    /// A sheet's nominal thickness in model units, for its mass, bonds and collider. 0 means 0.4% of its own diagonal.
    float thickness = 0;

    float relief = 0;         ///< 0 to 1. How crumpled cut faces are drawn, where `roughness` is 0.
    float soften = 0;         ///< 0 to 1. How rounded fragments are. It changes drawn meshes only.
    float ejecta_soften = 0;  ///< 0 to 1. The same for the plugs that bores throw out.

    /// The roots, in order, less any that hold nothing, which the report lists. If empty, the bake finds its own.
    std::vector<Cell> cells{};
    std::vector<Vec3> sites{};  ///< For `Pattern::voronoi`, in model space. If empty, `pieces` sites are seeded.
    /// Applied to the roots in order. Their shards take their root's place, and count toward `pieces`.
    std::vector<Bore> bores{};
    std::vector<Anchor> anchors{};  ///< Every body of the asset starts anchored by these.

    /// For a character that will be posed: each joint's parent, or `no_joint`. A fragment then keeps to one limb, and
    /// is held by that limb and not by what it happens to touch. Loose limbs may take the count past `pieces`.
    std::vector<std::uint16_t> joint_parents{};

    /// If above 0, `pieces` is not used: it makes as many fragments as gives them about this width, in model units.
    float piece_size = 0;

    /// 0, or 1 to 1000. Art stands as it was made: any bond of the whole, anchored subject that needs it is made this
    /// many times as strong as its load at rest. With 0, every bond has only its material's strength.
    float rest_margin = 2;
    /// In model space: what the subject rests under, and what it settles under by default.
    Vec3 gravity{0, -9.81F, 0};

    /// 0 to 1. How far open cracks wander from their flat cuts. With a grain, they splinter. Both sides of a crack fit
    /// each other. It changes drawn meshes only.
    float roughness = 0;
    /// If above 0, a solid is only walls of this thickness, in model units, around an empty inside. A sheet or an open
    /// vessel gets this thickness. Whatever is thinner stays solid.
    float hollow = 0;

    /// For `Pattern::brick`: a brick's length, height and depth, each with one joint, in model units.
    Vec3 brick_size{0.225F, 0.075F, 0.1125F};
    Vec3 brick_origin{};  ///< In model space: a lower corner of a brick. The course above is offset by half a length.
};

/// Blocky chunks with rough cracks.
BakeOptions stone();
/// Long pieces along the grain, which splinter where they are broken across it.
BakeOptions wood();
/// Pointed slivers of very unequal size, with clean faces.
BakeOptions glass();
/// Rounded, torn lumps that bleed.
BakeOptions flesh();
/// Masonry, which is as weak as its joints and breaks along them.
BakeOptions brick();
/// Soft, light and crumbling.
BakeOptions plaster();
/// Fired pottery, which breaks into pointed shards.
BakeOptions clay();
/// Mild steel.
BakeOptions metal();
/// Strong, with a grain along its length.
BakeOptions bone();

/// Their material, with the style that they give it. For one part of several: `part.material = material_of(glass())`.
Material material_of(const BakeOptions& options);

}  // namespace sunder
