// Bake options in layers, such as a script's defaults under an entry's own.
#pragma once

#include "script/recipe.hpp"

namespace sunder::script {

/// Each option that `upper` gives replaces that of `lower`, but lists of nodes, folders, bores and anchors are joined.
/// The result holds no assembly, and its settings are in the order of the option table.
BakeRequest overlay(const BakeRequest& lower, const BakeRequest& upper);

/// Whether two results of `overlay` bake one model alike, anchors aside.
bool bakes_alike(const BakeRequest& a, const BakeRequest& b);

/// Multiplies the scale, and the sites, bores and anchors that were given for the old one.
void scale_request(BakeRequest& request, float scale);

}  // namespace sunder::script
