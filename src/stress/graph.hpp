// The input of the stress solver: rigid bodies joined by springs, each of which is spread over a section.
// Quantities are in metres, newtons and pascals, in one frame.
#pragma once

#include "base/memory.hpp"
#include "math/symmetric.hpp"

namespace sunder::detail {

/// A rigid body with six degrees of freedom.
struct StressNode {
    Vec3d center;  ///< Of mass.
    /// Above 0: about how wide it is. A spring that is far smaller than this is treated as a little larger.
    double size = 1;
    double stiffness = 1;  ///< Young's modulus.
    Vec3d force;
    Vec3d moment;  ///< About the centre.
};

/// The stresses that a spring can bear. Each is above 0.
struct Strength {
    double tension = 1;
    double compression = 1;
    double shear = 1;
};

/// Two nodes may have several. A spring's own numbers may be degenerate: its area and its moments may be 0.
struct Spring {
    Index a = 0;
    Index b = no_index;  ///< `no_index` is the ground.
    Vec3d centroid;
    Vec3d normal;  ///< A unit vector from `a` to `b`.
    double area = 0;
    Symmetric second_moments;  ///< The integral of r r' dA about the centroid.
    Strength strength;
};

struct StressGraph {
    explicit StressGraph(Memory* memory) : nodes(memory), springs(memory) {}

    Array<StressNode> nodes;
    Array<Spring> springs;
};

/// The worst anywhere on a spring's section. None is negative.
struct SpringStress {
    double tension = 0;
    double compression = 0;
    double shear = 0;
    double use = 0;  ///< As a fraction of its strength.
};

/// Springs break together if their use is at least this fraction of the worst. Breaking all that are over their
/// strength would turn a beam to dust, since the first crack relieves most of them.
inline constexpr double near_worst_use = 0.8;

}  // namespace sunder::detail
