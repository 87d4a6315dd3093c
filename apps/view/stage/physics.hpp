// A Bullet world with a floor at y = 0.
#pragma once

#include "view/vectors.hpp"

#include <sunder/bullet.hpp>

#include <memory>

namespace sunder::app::view {

inline constexpr std::uint32_t ticks_in_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_in_second;
inline constexpr float earth_gravity = 9.81F;

/// The stage is in metres, and a model in whatever it was made in. Bodies are rigid, so the scene and Bullet work
/// in the model's units, under a gravity to match. Every vector here is the stage's.
class Physics {
public:
    /// `unit` is how many of the model's units make a metre of the stage. If it `is_life_size`, the model is in metres,
    /// and falls and is thrown at its true speed however small the stage shows it.
    Physics(float unit, bool is_life_size);
    ~Physics();
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    btDynamicsWorld& world();
    float unit() const { return unit_; }
    bool is_life_size() const { return is_life_size_; }
    /// The speed in Bullet's world of what is thrown at a metre a second.
    float pace() const { return is_life_size_ ? 1 : unit_; }

    bullet::Options rigid_options() const;

    /// From a rest frame to the stage, given the scene's transform.
    mat4 to_stage(const Matrix& rest_to_world) const;
    vec3 to_stage(Vec3 in_world) const { return to_glm(in_world) / unit_; }
    Vec3 to_world(vec3 vector) const { return to_sunder(vector * unit_); }

    void set_motion(btRigidBody& body, vec3 velocity, vec3 spin) const;
    /// Whether there is a body, and it is awake and touched nothing in the last step.
    bool is_flying(const btRigidBody* body) const;

    void step();

private:
    struct Engine;

    float unit_;
    bool is_life_size_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace sunder::app::view
