// The meshes of a model that a game would not draw, and which are therefore no matter.
#pragma once

#include "reading.hpp"

#include <sunder/io/model.hpp>

#include <optional>
#include <span>

namespace sunder::io::detail {

/// Moves such nodes from the model's parts to `Model::left_out`, with a warning for each reason. `marks` has what the
/// file itself says of each of `Model::node_paths`, and their names tell the rest.
void leave_out_undrawn(Model& model, std::span<const std::optional<Undrawn>> marks, const ReadOptions& options,
                       Reading& reading);

}  // namespace sunder::io::detail
