// Where a pose shows a point, and how fast a piece leaves.
#ifndef SUNDER_C_MOTION_H
#define SUNDER_C_MOTION_H

#include <sunder/c/base.h>
#include <sunder/c/outcome.h>

SUNDER_BEGIN_C

/// The transform of a point with these joints: the weighted mean of their matrices. One with no weight stays at rest.
SUNDER_API sunder_status sunder_skinning(const sunder_joints* joints, const sunder_vec4* weights,
                                         const sunder_matrix* pose, uint32_t count, sunder_matrix* out);
/// The wound where the pose shows it, with no weights left.
SUNDER_API sunder_status sunder_posed_wound(const sunder_wound* wound, const sunder_matrix* pose, uint32_t count,
                                            sunder_wound* out);

/// All in one frame of your choosing, usually the world's.
typedef struct sunder_launch {
    uint32_t size;
    sunder_vec3 center;            ///< The parent's centre of mass, just before the blow.
    sunder_vec3 velocity;          ///< Of that centre.
    sunder_vec3 angular_velocity;  ///< In radians per unit of time. Give each piece the same.
    sunder_vec3 throw_velocity;    ///< What the blow adds to a piece of `reference_mass`.
    /// Lighter pieces get up to 2.2 times the throw, and heavier ones down to 0.45 times. With 0, all get the same.
    float reference_mass;
} sunder_launch;

SUNDER_API sunder_status sunder_launch_defaults(sunder_launch* out);

/// For a piece with its centre of mass at `center`: the parent's velocity at that point, plus its share of the throw.
SUNDER_API sunder_status sunder_launch_velocity(const sunder_launch* launch, const sunder_vec3* center, float mass,
                                                sunder_vec3* out);

/// What a blow adds to the motion of the islands that it detaches, in world space. Zero in every field adds nothing.
typedef struct sunder_throw {
    uint32_t size;
    sunder_vec3 velocity;  ///< The same for every piece.
    sunder_vec3 at;        ///< Where the blow is, for `radial_speed`.
    float radial_speed;    ///< Along the line from `at` to a piece's centre of mass.
    float reference_mass;  ///< The mass that gets just that throw, as in `sunder_launch`. With 0, every piece does.
    /// In radians per unit of time. Each piece gets half to all of it, about an axis that is a hash of its id.
    float spin;
} sunder_throw;

SUNDER_END_C

#endif
