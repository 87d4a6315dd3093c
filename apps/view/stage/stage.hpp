// Everything that is simulated: a `Scene` on a floor, and what its damage leaves. It draws nothing and keeps no clock.
#pragma once

#include "view/stage/aftermath.hpp"
#include "view/stage/attack_reports.hpp"
#include "view/stage/plugs.hpp"
#include "view/stage/throws.hpp"

#include <optional>

namespace sunder::app::view {

struct StageOptions {
    float unit = 1;  ///< As `Physics::unit`.
    BloodOptions blood{};
    bool ribbons = false;
    bool feel = false;     ///< Wounds hold the action and shake the camera.
    float plug_speed = 4;  ///< In metres a second.
    /// The models are in metres, and the scene has its defaults: things break where they land, and crumbs turn to dust.
    bool is_life_size = false;
    bool settles = false;  ///< As in `SceneOptions`.
};

struct StageHit {
    std::size_t actor = 0;
    IslandId island = IslandId::none;
    Hit rest{};
    vec3 point{};
    vec3 normal{};
};

class Stage {
public:
    explicit Stage(const StageOptions& options);

    /// It steps the scene, so that the actor can be drawn at once.
    Actor& add(const Baked& baked, script::Script script, const Stance& stance);
    /// The place of each is its `BodyId`.
    std::span<const std::unique_ptr<Actor>> actors() const { return actors_; }

    /// The nearest, on any actor.
    std::optional<StageHit> cast_ray(vec3 from, vec3 to) const;

    // These change a body at once, and it is drawn so after the next step.

    /// Plays the next event of an actor's script. `heading` is the way that the attacker faces.
    Struck play_next(std::size_t actor, vec3 heading);
    /// Plays an event on one island, in whose rest frame it is given, or else on the standing body.
    Struck play(std::size_t actor, std::optional<IslandId> island, const script::Event& event, vec3 heading);

    // These reach every actor. They wait for a step, which reports them as `kind`. Their points are on the stage, and
    // their radii in the models' units.

    void shoot(std::string_view kind, std::span<const Bullet> bullets);
    void set_off(std::string_view kind, Explosion explosion);

    /// Gives an island the momentum of a bullet.
    void knock(const StageHit& hit, vec3 heading);
    /// Gives it this much more velocity, whatever it weighs, and the spin of a push at the hit.
    void shove(const StageHit& hit, vec3 velocity);
    void add_tracer(vec3 from, vec3 to) { tracers_.push_back({from, to, tick()}); }

    /// One tick, unless a hit-stop holds it. It returns what the shots and the explosions that it finished did.
    std::vector<Struck> step();

    /// How many steps the scene has taken.
    std::uint32_t tick() const { return static_cast<std::uint32_t>(scene_.tick()); }
    /// To add to the camera's position.
    vec3 shake() const;
    /// It is in the models' units, of which `unit` make a metre of the stage.
    Scene& scene() { return scene_; }
    const Scene& scene() const { return scene_; }
    const SceneOptions& scene_options() const { return scene_options_; }
    float unit() const { return physics_.unit(); }
    const Plugs& plugs() const { return plugs_; }
    Aftermath& aftermath() { return aftermath_; }
    const Aftermath& aftermath() const { return aftermath_; }
    std::span<const Tracer> tracers() const { return tracers_; }

    /// Wipes the marks.
    void start_round();
    std::uint32_t round() const { return round_; }

    /// Of the bodies, where their islands are, the blood and the marks.
    std::uint64_t digest();

private:
    std::shared_ptr<const Look> look_for(const Baked& baked) const;
    Struck apply_played(Actor& actor, const script::Action& action, const script::EventReport& report,
                        const Toss& toss);
    void mark(const Actor& actor, const Bullet& bullet, const Outcome& outcome);
    void flash(vec3 at, const Explosion& explosion);
    void step_scene();
    void feel(const Actor& actor, const SceneOutcome& change);

    StageOptions options_;
    Physics physics_;
    SceneOptions scene_options_;
    Scene scene_;
    bullet::ScenePhysics scene_physics_;
    std::vector<std::unique_ptr<Actor>> actors_;
    Plugs plugs_;
    Aftermath aftermath_;
    AttackReports reports_;
    std::vector<Tracer> tracers_;
    std::uint32_t round_ = 0;

    std::optional<Wound> felt_;   ///< The last hit's largest, on the stage.
    std::uint32_t felt_age_ = 0;  ///< It counts the ticks that were held, too.
};

}  // namespace sunder::app::view
