// Input validation. Bad input is refused before any work is done on it, with a message that names the cause.
#pragma once

#include <sunder/options.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <span>
#include <string>

namespace sunder::detail {

/// Names something in an error message, as `part 3` or `part 3 ("Lid")`.
std::string describe(std::string_view kind, std::size_t index, const std::string& name);

/// This does not check the bores, which must wait until the subject's size is known.
Status validate(const BakeOptions& options);
Status validate(const Material& material);
Status validate(const Anchor& anchor);

/// Whether each parent is a joint or `no_joint`, and no joint is its own ancestor.
bool is_skeleton(std::span<const std::uint16_t> joint_parents);

/// The limit on coordinates, within which squared distances still fit a float.
inline constexpr float max_coordinate = 1e15F;
/// False for NaN too.
bool is_in_range(Vec3 position);

/// Checks counts, limits and indices, and that numbers are finite. Normals and tangents need not be finite, since they
/// can be regenerated.
Status validate(std::span<const Part> parts);

}  // namespace sunder::detail
