// What a material's figures come to, with its grain taken into account.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

// In its weakest direction.
double min_tension(const Material& material);
double min_fracture_energy(const Material& material);

/// The stress that pulls this shell apart along a unit normal.
double tension_at(const Subject& subject, Index shell, Vec3 normal);

/// The joules that a square metre of crack takes in this shell, if it has this unit normal.
double fracture_energy_at(const Subject& subject, Index shell, Vec3 normal);

/// Whether it is as brittle as glass, whose cracks all start where it is hit.
bool is_glassy(const Material& material);

}  // namespace sunder::detail
