// A demo under way. The window and the recorder both drive this, a tick and a key at a time.
#pragma once

#include "view/demos/demo.hpp"
#include "view/demos/weapons.hpp"
#include "view/stage/camera.hpp"
#include "view/stage/stage.hpp"

namespace sunder::app::view {

/// What a viewer is made from.
struct Show {
    std::string name;  ///< The demo, the model or the script, as it was given.
    const Demo* demo = nullptr;
    script::Script script{};
    bool is_bare_model = false;                 ///< No one wrote its script, so it gets a tour.
    std::optional<script::Posing> animation{};  ///< What a character starts in, if not its liveliest.
};

/// What each fragment is coloured by, in the order of `tint_names`.
enum class Tint : std::uint8_t { none, audit, use };
inline constexpr std::array<std::string_view, 3> tint_names{"none", "audit", "use"};

/// What keys and the panel change. They last through a reset.
struct Knobs {
    Weapon weapon = Weapon::projectile;
    WeaponOptions weapon_options{};
    Tint tint = Tint::none;
    bool shows_colliders = false;
    bool shows_bonds = false;
    float explosion = 0;  ///< 0 to 1. How far fragments are drawn apart.

    void toggle(Tint one) { tint = tint == one ? Tint::none : one; }
};

class Viewer {
public:
    /// Throws `Failure` if the model cannot be read or baked.
    Viewer(Show its_show, const Knobs& its_knobs);

    /// Plays the script from its start, on the stage as it is.
    void play();
    void stop() { is_playing_ = false; }
    /// Sets the stage anew, and lets a script that is playing go on. If it throws, the stage is as it was.
    void set_stage();
    /// The same, with other bake options. If it throws, nothing has changed.
    void rebake(const script::BakeRequest& request);
    /// The same, with one option changed.
    void rebake(std::string_view option, double value);
    /// The same, with another model.
    void change_model(const std::string& model);

    void tick();
    /// R resets, P plays the script, and the demo has the rest. False if the key means nothing.
    bool press(char key);

    /// Aims at what a ray from the eye meets, or else as far along it as the camera's target is.
    void aim_along(vec3 ray);
    /// By shares of the picture's height, rightward and upward.
    void move_aim(vec2 step);
    /// From the eye through the aim.
    vec3 heading() const { return unit_or(aim - camera.eye(), camera.forward()); }
    /// What is under the aim or else close beside it, so that a shot into an old hole still lands.
    std::optional<StageHit> aimed_at() const;

    /// Uses a weapon on what is aimed at, and says what it did.
    void attack(Weapon weapon);
    void attack(Weapon weapon, const StageHit& hit, const WeaponOptions& options);
    /// Says what a blow or a cut did.
    void report(const Struck& struck);
    void say(std::string_view line);

    /// The script's own subject, baked as it asks.
    const Baked& subject() const { return *subject_; }
    Stage& stage() { return *stage_; }
    const Stage& stage() const { return *stage_; }
    /// How many blows and cuts there have been since the last reset.
    std::uint32_t attacks() const { return attacks_; }
    /// What it has said, in order.
    const std::vector<std::string>& log() const { return log_; }

    Show show;
    Knobs knobs;
    Camera camera;
    vec3 aim{};
    std::optional<std::uint32_t> fuse;  ///< Ticks until a demo's own delayed action.

private:
    std::optional<StageHit> seen_toward(vec3 point) const;
    void frame_subject();
    void play_script();
    void animate(const script::Posing& posing);
    vec3 on_stage(Vec3 model_point) const;

    std::optional<Baked> subject_;
    std::unique_ptr<Stage> stage_;
    bool is_playing_ = false;
    std::uint32_t script_tick_ = 0;
    std::size_t next_input_ = 0;
    std::uint32_t attacks_ = 0;
    std::vector<std::string> log_;
};

Baked bake_builtin(std::string_view name, std::uint32_t pieces, float scale = 1);

/// The script's subject alone, in the middle of the stage.
void stand_subject(Viewer& viewer, Stage& stage);
/// One of `weapon_keys` chooses the weapon and uses it. Any other key uses the last one again.
void use_weapon(Viewer& viewer, char key);
inline constexpr Binding guns_and_grenade{"uiog", "U I O G", "pistol, rifle, shotgun, grenade", use_weapon};
inline constexpr Binding use_overlay{"t", "T", "stress",
                                     [](Viewer& viewer, char /*key*/) { viewer.knobs.toggle(Tint::use); }};

}  // namespace sunder::app::view
