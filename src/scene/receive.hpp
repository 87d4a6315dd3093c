// A peer's side of the stream.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// It applies all of the message, or none.
Status receive_message(SceneData& scene, std::span<const std::byte> message);

}  // namespace sunder::detail
