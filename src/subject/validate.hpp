// Refusing bad input, with a message that names the cause, before any work is done on it.
#pragma once

#include <sunder/options.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <span>
#include <string>

namespace sunder::detail {

/// `part 3`, or `part 3 ("Lid")`.
std::string describe(std::string_view kind, std::size_t index, const std::string& name);

/// Bores are checked once the subject's size is known.
Status validate(const BakeOptions& options);
Status validate(const Material& material);
Status validate(const Anchor& anchor);

/// Whether each parent is a joint or `no_joint`, and no joint is its own ancestor.
bool is_skeleton(std::span<const std::uint16_t> joint_parents);

/// The squares of distances between such positions still fit a float.
inline constexpr float max_coordinate = 1e15F;
/// False for NaN too.
bool is_in_range(Vec3 position);

/// Counts, limits, indices and that numbers are finite. Normals and tangents that are not finite are made anew.
Status validate(std::span<const Part> parts);

}  // namespace sunder::detail
