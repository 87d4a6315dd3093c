// The `view` of a script, which only the viewer acts on. Positions and lengths are in the model's own space.
#pragma once

#include "script/field.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunder::script {

/// What is empty is fitted to the subject. Angles are in degrees.
struct CameraSettings {
    std::optional<Vec3> target{};
    std::optional<float> distance{};
    std::optional<float> yaw{};
    std::optional<float> pitch{};
    std::optional<float> field_of_view{};
    float turn = 0;  ///< Added to the yaw in each second of play.
};

/// What a person's hands would do: aim, and then press a key.
struct Input {
    std::uint32_t tick = 0;
    std::optional<Vec3> aim{};
    std::optional<char> key{};               ///< A space for "space", and a line feed for "click".
    std::optional<std::string> animation{};  ///< A character starts to play it, in a loop, before the rest.
};

struct ViewSettings {
    std::string demo{};  ///< Whose stage and keys it has. If empty, those of any model.
    CameraSettings camera{};
    std::optional<Vec3> aim{};    ///< At the start.
    std::vector<Input> inputs{};  ///< By tick, and then as they were listed.
};

/// No input may be later than `last_tick`.
ViewSettings read_view(const Field& field, std::uint32_t last_tick);

}  // namespace sunder::script
