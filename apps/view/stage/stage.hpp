// Everything that is simulated: actors on a floor, and what their damage leaves. It draws nothing and keeps no clock.
#pragma once

#include "view/stage/aftermath.hpp"
#include "view/stage/landings.hpp"
#include "view/stage/plugs.hpp"
#include "view/stage/throws.hpp"

#include <sunder/decals.hpp>

#include <optional>

namespace sunder::app::view {

struct StageOptions {
    float unit = 1;  ///< As `Physics::unit`.
    BloodOptions blood{};
    bool ribbons = false;
    bool feel = false;     ///< Wounds hold the action and shake the camera.
    float plug_speed = 4;  ///< In metres a second.
    /// The models are in metres: they fall at their true speed, and what is loose breaks where it lands.
    bool is_life_size = false;
    /// With that, what is anchored settles after any damage, a little in each tick, and what lands on it harms it too.
    bool settles = false;
};

struct StageHit {
    std::size_t actor = 0;
    IslandId island = IslandId::none;
    Hit rest{};
    vec3 point{};
    vec3 normal{};
};

/// What a blow, a cut or a harm did.
struct Struck {
    script::EventReport report;
    std::uint32_t loosened = 0;  ///< Islands.
    std::uint32_t plugs = 0;
};

class Stage {
public:
    explicit Stage(const StageOptions& options);

    Actor& add(const Baked& baked, script::Script script, const Stance& stance);
    std::span<const std::unique_ptr<Actor>> actors() const { return actors_; }

    /// The nearest, on any actor.
    std::optional<StageHit> cast_ray(vec3 from, vec3 to) const;

    /// Plays the next event of an actor's script. `heading` is the way that the attacker faces.
    Struck play_next(std::size_t actor, vec3 heading);
    /// Plays an event on one island, in whose rest frame it is given, or else on the standing body.
    Struck play(std::size_t actor, std::optional<IslandId> island, const script::Event& event, vec3 heading);
    /// Gives an island the momentum of a bullet.
    void knock(const StageHit& hit, vec3 heading);
    /// Gives it this much more velocity, whatever it weighs, and the spin of a push at the hit.
    void shove(const StageHit& hit, vec3 velocity);
    void add_tracer(vec3 from, vec3 to) { tracers_.push_back({from, to, tick_}); }

    /// One tick, unless a hit-stop holds it.
    void step();

    /// How many ticks have run.
    std::uint32_t tick() const { return tick_; }
    /// To add to the camera's position.
    vec3 shake() const;
    const Plugs& plugs() const { return plugs_; }
    Aftermath& aftermath() { return aftermath_; }
    const Aftermath& aftermath() const { return aftermath_; }
    Decals& decals() { return decals_; }
    const Decals& decals() const { return decals_; }
    std::span<const Tracer> tracers() const { return tracers_; }

    /// Wipes the marks.
    void start_round() { ++round_; }
    std::uint32_t round() const { return round_; }

    /// Of the bodies, where their islands are, the blood and the marks.
    std::uint64_t digest();

private:
    std::shared_ptr<const Look> look_for(const Baked& baked) const;
    Struck follow(std::size_t number, const script::Action& action, const script::EventReport& report, const Toss& toss,
                  const std::map<IslandId, Matrix>& before);
    void follow(std::size_t number, const Outcome& outcome, const Throw& thrown);
    void mark(std::size_t number, const Bullet& bullet, const Outcome& outcome);
    void shock(const Toss& toss);
    void feel(const Actor& actor, const Outcome& outcome);
    void clear_rubble(std::size_t number);
    void sweep_chips(std::size_t number);
    void release(std::size_t number, IslandId island);
    void step_structures();
    void settle(std::size_t number);
    void land(const Landing& landing);

    StageOptions options_;
    Physics physics_;
    std::vector<std::unique_ptr<Actor>> actors_;
    Landings landings_;
    std::map<std::size_t, IslandId> last_swept_;  ///< Each actor's newest island at the last sweep.
    Plugs plugs_;
    Aftermath aftermath_;
    Decals decals_;
    std::vector<Tracer> tracers_;
    std::uint32_t tick_ = 0;
    std::uint32_t round_ = 0;

    std::optional<Wound> felt_;   ///< The last hit's largest, on the stage.
    std::uint32_t felt_age_ = 0;  ///< It counts the ticks that were held, too.
};

}  // namespace sunder::app::view
