// Harm in joules. What it does follows from the materials that it meets, so the model must be in metres.
#ifndef SUNDER_C_HARM_H
#define SUNDER_C_HARM_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// Each names the fields that it reads.
typedef uint32_t sunder_harm_kind;
enum {
    /// `from`, `to`, `radius`, `energy`. It spends a material's hardness times its cross-section for each metre, and
    /// stops at `to` or when it has no energy left. A kept fragment slows it, and is not cut.
    SUNDER_HARM_BULLET = 1,
    /// `at`, `radius`, `energy`. It cuts the matter near its centre into chunks, frees those that it overloads, and
    /// throws them clear. Matter in the way shields what is behind.
    SUNDER_HARM_EXPLOSION = 2,
    /// `at`, `direction`, `energy`. It breaks the matter around a contact as a small explosion does, and snaps a loose
    /// island wherever the shock bends it too far. Under a threshold that follows from the material and the island's
    /// size, it does nothing.
    SUNDER_HARM_COLLISION = 3
};

/// Positions are in the island's rest frame or, if it has a pose, in posed space.
typedef struct sunder_harm {
    uint32_t size;
    sunder_harm_kind kind;
    sunder_vec3 at;
    sunder_vec3 from;
    sunder_vec3 to;
    sunder_vec3 direction;  ///< In which the island is pushed. Of any length but zero.
    /// A bullet's own, or how far an explosion's crater may reach. At least 1e-5 of the subject's diagonal.
    float radius;
    /// 0 to 1e15. A pistol's bullet has about 500, and a rifle's 1,800. A collision's is what was lost in the contact.
    float energy;
} sunder_harm;

SUNDER_END_C

#endif
