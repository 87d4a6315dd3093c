// A scene's save: its assets, its bodies with their motion, what waits, its blood and marks, and its stream's position.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

Status write_scene(const SceneData& scene, std::vector<std::byte>& out);

/// Fills a scene that is new, and knows whether it is a peer.
Status read_scene(std::span<const std::byte> save, SceneData& scene);

}  // namespace sunder::detail
