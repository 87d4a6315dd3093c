// Chooses the cells of a blast's pattern that come free.
#pragma once

#include "body/state/body_data.hpp"
#include "fracture/blast_pattern.hpp"

namespace sunder::detail {

/// In work units. Floats are too coarse to aim a blast from farther away.
inline constexpr double max_blast_distance = 1e3;

/// In the island's pose, and in model units.
struct CraterLoad {
    Vec3 at;
    double radius = 0;        ///< No cell whose matter is centred farther away comes free.
    double energy = 0;        ///< It spreads evenly in all directions.
    double crack_energy = 0;  ///< The most that new cracks may take.
};

/// The joules of a blast that a cubic metre of the material takes to come free.
double blast_resistance(const Material& material);

/// Gives the edit its tree and its fragments, if any cell comes free. It adds the bonds of whole blocks to the losses,
/// in no order.
void add_crater(const BodyData& body, const BlastPattern& pattern, const CraterLoad& load, EditRecord& edit,
                Memory* scratch);

}  // namespace sunder::detail
