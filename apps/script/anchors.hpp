// The anchors that a command line or a script asks for.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/assembly.hpp>
#include <sunder/asset.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <optional>
#include <span>

namespace sunder::script {

/// From two opposite corners, in either order. Nothing unless they are six numbers that a float can hold.
std::optional<Anchor> anchor_between(std::span<const double> corners);

/// Holds whatever reaches into the lowest hundredth of the parts' height, since feet are seldom quite level.
Anchor ground_anchor(std::span<const Part> parts);

/// The same for an assembly, where it is a hundredth of the modules that stand on the ground, however high the rest go.
Anchor ground_anchor(std::span<const Module> modules);

/// Fails if one of them holds no fragment, as the subject would then fall.
Status check_anchors_hold(const Asset& asset, std::span<const Anchor> anchors);

}  // namespace sunder::script
