#pragma once

#include "view/vectors.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace sunder::app::view {

/// It circles a target. Angles are in degrees; at a yaw of 0 it looks along -z.
struct Camera {
    vec3 target{0, 1, 0};
    float yaw = 24;
    float pitch = 13;
    float distance = 4;
    float field_of_view = 34;  ///< From top to bottom.

    vec3 forward() const {
        const float level = std::cos(glm::radians(pitch));
        return -vec3(level * std::sin(glm::radians(yaw)), std::sin(glm::radians(pitch)),
                     level * std::cos(glm::radians(yaw)));
    }
    vec3 right() const { return glm::normalize(glm::cross(forward(), skyward)); }
    vec3 up() const { return glm::cross(right(), forward()); }
    vec3 eye() const { return target - forward() * distance; }

    /// From the stage to clip space, for a picture `aspect` times as wide as it is high.
    mat4 projection(float aspect) const {
        const mat4 lens = glm::perspective(glm::radians(field_of_view), aspect, 0.04F * distance, 150.0F);
        return lens * glm::lookAt(eye(), target, skyward);
    }

    /// Through a point of the picture, which runs from -1 to 1 rightward and upward.
    vec3 ray_through(vec2 point, float aspect) const {
        const float half_height = std::tan(glm::radians(field_of_view) / 2);
        return glm::normalize(forward() + (right() * point.x * aspect + up() * point.y) * half_height);
    }

    /// It stays above the floor.
    void orbit(float turn, float rise) {
        yaw += turn;
        const float lowest = glm::degrees(std::asin(std::clamp((0.1F - target.y) / distance, -0.9F, 0.9F)));
        pitch = std::clamp(pitch + rise, lowest, 85.0F);
    }

    void zoom(float factor) {
        distance = std::clamp(distance * factor, 0.4F, 30.0F);
        orbit(0, 0);
    }
};

}  // namespace sunder::app::view
