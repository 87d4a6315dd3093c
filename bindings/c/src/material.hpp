// Presets, and materials as programs of every release give and take them.
#pragma once

#include <sunder/c/material.h>
#include <sunder/options.hpp>

namespace sunder::c {

BakeOptions preset_options(sunder_preset preset);

/// It lives forever.
const sunder_material& preset_material(sunder_preset preset);
/// The same with the `size` that the struct first had. A program of that time may copy it into a struct of its own,
/// and pass that back.
const sunder_material& first_preset_material(sunder_preset preset);
/// Likewise, with the size that it had once it had strengths and a style, and before it had an interior.
const sunder_material& second_preset_material(sunder_preset preset);

Material read_material(const sunder_material* given);

}  // namespace sunder::c
