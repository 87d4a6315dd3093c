// What hits leave on the stage besides the scene's rubble, blood and marks: seep, ribbons, mist and dust.
#pragma once

#include "view/stage/actor.hpp"
#include "view/stage/piece.hpp"

#include <sunder/ribbons.hpp>

#include <vector>

namespace sunder::app::view {

class Aftermath {
public:
    /// `options` are the scene's.
    Aftermath(Scene& scene, const SceneOptions& options, const Physics& physics, bool with_ribbons);

    /// A puff of dust from a point of the stage.
    void raise_dust(vec3 at, vec3 normal, float radius, vec3 color);
    void raise_fireball(vec3 at, float radius);
    /// Call it after each step of the scene.
    void step(std::span<const std::unique_ptr<Actor>> actors, const bullet::ScenePhysics& rigid_bodies);

    /// Those of the scene's blood, in its units.
    const BloodOptions& options() const { return options_; }
    /// What drops fall by, on the stage.
    float drop_gravity() const { return options_.gravity / physics_.unit(); }
    const Ribbons& ribbons() const { return ribbons_; }

    /// Sprays and spurts, then seep, mist and dust.
    std::vector<Particles> particles() const;

private:
    struct Trail {
        SceneIsland island{};
        RibbonId ribbon = RibbonId::none;
    };

    void start_ribbons(const Actor& actor, const Outcome& outcome);
    void move_ribbons(std::span<const std::unique_ptr<Actor>> actors, const bullet::ScenePhysics& rigid_bodies);
    void raise_haze(const Channel& channel, const Matrix& rest_to_world);
    void raise_dust(const SceneEvent& event);
    void raise_cloud(vec3 at, float width, vec3 color);
    void seep();
    Particles drops_of(Spray spray, float speed_scale, float size) const;

    Scene& scene_;
    const Physics& physics_;
    BloodOptions options_;
    Level level_;
    bool with_ribbons_;
    Ribbons ribbons_;
    std::vector<Trail> trails_;
    std::vector<Particles> extras_;  ///< Those that the scene's blood does not list.
    std::vector<Stain> landings_;
    std::uint32_t tick_ = 0;  ///< The one that is under way, or else the next.
};

}  // namespace sunder::app::view
