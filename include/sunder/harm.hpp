// Harm in joules: bullets, explosions and collisions. What each does follows from the materials that it meets, so the
// model must be in metres. Positions are in the island's rest frame or, if it has a pose, in posed space.
// An energy is from 0 to 1e15.
#pragma once

#include <sunder/island.hpp>
#include <sunder/vector.hpp>

#include <optional>
#include <variant>

namespace sunder {

/// It spends `Material::hardness` times its cross-section for each metre of matter, and stops when it has no energy
/// left. It goes on through every fragment, material and limb in its way. A kept fragment slows it, and is not cut.
struct Bullet {
    Vec3 from{};
    Vec3 to{};         ///< It goes no farther than this.
    float radius = 0;  ///< Its own: 0.00285 for a 5.56 mm round. At least 1e-5 of the subject's diagonal.
    float energy = 0;  ///< Kinetic: about 500 from a pistol, and 1,800 from a rifle.
};

/// It cuts the matter near its centre into chunks, frees those that it overloads, and throws them clear. Matter in the
/// way shields what is behind. An island that is small, or loose and compact, may be blown apart as a whole.
struct Explosion {
    Vec3 at{};
    float radius = 0;  ///< How far its crater may reach. At least 1e-5 of the subject's diagonal.
    float energy = 0;
};

/// It breaks the matter around a contact as a small explosion does, and snaps a loose island wherever the shock bends
/// it too far. Under a threshold that follows from the material and the island's size, it does nothing.
struct Collision {
    Vec3 at{};
    Vec3 direction{};  ///< In which the island is pushed. Of any length but zero.
    float energy = 0;  ///< The kinetic energy that was lost in the contact.
};

/// Later releases may add alternatives.
using Harm = std::variant<Bullet, Explosion, Collision>;

/// One stretch of one material that a bullet went through. Where materials overlap, it is the inner or smaller one.
struct Passage {
    Hit entry{};                ///< If the bullet starts in matter, its start.
    std::optional<Hit> exit{};  ///< Empty if it stopped inside.
    float depth = 0;            ///< The length of the stretch.
    float energy_left = 0;      ///< At its end.
};

/// An island that an explosion or a collision has set flying.
struct Thrown {
    IslandId island = IslandId::none;
    Vec3 velocity{};  ///< To add to what it had, in the frame that the harm was given in.
};

}  // namespace sunder
