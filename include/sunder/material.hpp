// What a part is made of. The presets in options.hpp fill one in, together with the bake options that suit it.
// Quantities are in metres, kilograms, joules and pascals.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>
#include <optional>

namespace sunder {

enum class Pattern : std::uint8_t {
    planes,   ///< One plane after another, so that every coarser frontier exists too.
    voronoi,  ///< The cells of `pieces` sites, in one step.
    brick,    ///< Along the joints of courses of `brick_size`.
};

/// What a `Bullet` leaves.
enum class BulletHole : std::uint8_t {
    crater,     ///< A chipped crater, and a wider one where it comes out.
    splinters,  ///< A narrow hole, with splinters torn out along the grain.
    cracks,     ///< A hole with radial cracks. What later cracks cut off falls out.
    clean,      ///< A round hole as wide as the bullet.
    torn,       ///< A small entry and a wide, ragged exit.
};

/// The texture of cut faces. See interior.hpp.
enum class Interior : std::uint8_t { stone, wood, glass, flesh, brick, plaster, clay, metal, bone };

/// How one material is broken up and drawn. Each field but `pieces` means what that of `BakeOptions` does.
struct Style {
    Pattern pattern = Pattern::planes;
    /// How many fragments to make of this material. With 0, and no `piece_size`, it shares `BakeOptions::pieces`.
    std::uint32_t pieces = 0;
    float piece_size = 0;

    float plane_jitter = 0.35F;
    float size_spread = 0.5F;
    float weak_axis = 0.75F;
    float sharpness = 0;
    float thickness = 0;

    float relief = 0;
    float soften = 0;
    float ejecta_soften = 0;
    float roughness = 0;

    float hollow = 0;
    Vec3 brick_size{0.225F, 0.075F, 0.1125F};
    Vec3 brick_origin{};

    friend bool operator==(const Style&, const Style&) = default;
};

/// The defaults are those of stone. No fragment holds two materials, unless it is kept whole.
struct Material {
    float density = 2400;  ///< Mass per unit of volume: kg/m^3 for a model in metres. Above 0.
    /// A bond's health per unit of its area. Above 0. It counts where blows wear bonds, and not against a threshold.
    float toughness = 1;

    /// 0 to 1. How strongly fragments run along the grain, as splinters do.
    float grain = 0;
    /// The grain's direction in model space. Zero means along the length of each shell.
    Vec3 grain_axis{};

    Vec3 interior_color{0.42F, 0.40F, 0.37F};  ///< Linear RGB of cut faces, for whoever draws them.
    bool bleeds = false;

    // These are in pascals, from 1 to 1e15.
    float stiffness = 30e9F;    ///< Young's modulus.
    float tension = 3e6F;       ///< The stress that pulls it apart; with a grain, along that.
    float compression = 30e6F;  ///< The stress that crushes it.
    float shear = 0;            ///< 0 means 1.5 times `tension`.
    float hardness = 1.7e9F;    ///< A bullet spends this many joules on each cubic metre that it goes through.

    /// The joules that a square metre of new crack takes, from 1e-3 to 1e12. With a grain, to break the fibres.
    float fracture_energy = 100;

    // To pull the fibres of a grain apart. With 0, or with no grain, these are the same as along it.
    float tension_across = 0;
    float fracture_energy_across = 0;

    BulletHole bullet_hole = BulletHole::crater;
    /// If empty, the bake's options give it. In what a bake returns, such as `Fragment::material`, it is never empty.
    std::optional<Style> style{};

    Interior interior = Interior::stone;

    friend bool operator==(const Material&, const Material&) = default;
};

/// `Material::shear`, or what stands in for it if it is 0.
float shear_strength(const Material& material);

}  // namespace sunder
