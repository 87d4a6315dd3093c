// One subject on the stage: its body in the scene, the player of its script, and the meshes that show it.
#pragma once

#include "script/player.hpp"
#include "view/stage/animator.hpp"
#include "view/stage/body_meshes.hpp"
#include "view/stage/look.hpp"
#include "view/stage/physics.hpp"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace sunder::app::view {

enum class Footing : std::uint8_t {
    loose,     ///< It stands by its own weight, or by the anchors that it was baked with.
    held,      ///< The standing island is held for as long as it reaches the floor.
    anchored,  ///< The fragments that touch the floor are anchored.
};

struct Stance {
    vec3 at{};      ///< Where the middle of its foot is, on the stage.
    float yaw = 0;  ///< In degrees.
    Footing footing = Footing::loose;
    bool is_animated = false;  ///< A character starts in its liveliest animation, and not in its default pose.
};

class Actor {
public:
    /// Adds it to the scene. `script` gives the rules for its blows, and any events to be played.
    Actor(Scene& scene, const Physics& physics, const Baked& baked, std::shared_ptr<const Look> look,
          script::Script script, const Stance& stance);

    BodyId id() const { return id_; }
    const Baked& baked() const { return baked_; }
    /// The scene's, or an empty one once nothing of that is left.
    const Body& body() const;
    const std::shared_ptr<const Look>& look() const { return look_; }
    BodyMeshes& meshes() { return meshes_; }

    // Only the scene changes its bodies. So an event is played on a clone, just as `sunder play` would play it, and
    // the scene then applies the edits that it made.

    /// Its body is as the last event left it, which is out of date.
    script::Player& player() { return player_; }
    /// The same player, with a fresh clone for the next event.
    script::Player& player_on_clone();
    /// Gives the scene the edits of the player's last event.
    void apply_played(const Throw& thrown);
    /// Gives it the player's pose, and stops any animation so that the events after it land as they do with no window.
    void hold_played_pose();
    /// A new player that has had every edit up to the last step, to export.
    script::Player replay() const;

    /// By ascending id.
    const std::vector<Island>& islands() const { return islands_; }
    /// From the island's rest frame to the scene's world.
    Matrix rest_to_world(IslandId island) const;
    /// From the island's rest frame to the stage.
    mat4 transform_of(IslandId island) const { return physics_.to_stage(rest_to_world(island)); }
    /// The same for a batch, as the last step placed it.
    mat4 transform_of(const BodyMeshes::Batch& batch) const { return physics_.to_stage(batch.rest_to_world); }
    /// The same for the standing island, or where it first stood if it has gone.
    mat4 standing_transform() const;
    /// The same for the intact subject, where it first stood.
    const mat4& first_transform() const { return first_transform_; }
    /// On the stage.
    vec3 center_of(IslandId island) const;
    /// Of the intact subject, on the stage.
    float diagonal() const;
    /// The mean of the fragments that it started with.
    float fragment_mass() const { return fragment_mass_; }

    bool is_assembly() const { return is_assembly_; }
    /// Whether nothing has broken or cut it yet.
    bool is_intact() const { return is_intact_; }
    /// Whether anything has broken or cut a material of it that cracks, as glass does.
    bool is_cracked() const { return is_cracked_; }
    /// As `script::fragment_uses`, with the scene's loads. It is solved for when it is asked for after a change.
    const std::map<FragmentId, float>& uses();

    /// Empty at rest, or if the island has gone. It lives until the body next changes or is posed.
    std::span<const Matrix> pose_of(IslandId island) const;

    /// Null unless it is a character.
    Animator* animator() { return animator_ ? &*animator_ : nullptr; }
    const Animator* animator() const { return animator_ ? &*animator_ : nullptr; }
    /// Whether the standing island is still held. A character that is not has fallen, and moves no more.
    bool is_upright() const { return is_held_ && body().island(body().standing()); }
    /// Gives a character that is upright the pose that its animator has now.
    void take_pose();
    /// Moves one that is upright.
    void walk_to(const Stance& stance);

    /// It needs the changes of every step.
    void follow(const SceneChanges& changes);

private:
    void anchor_foot();
    void follow(const Outcome& outcome);
    bool reaches_floor(IslandId island) const;

    Scene& scene_;
    const Physics& physics_;
    Baked baked_;
    std::shared_ptr<const Look> look_;
    script::Player player_;
    std::optional<Animator> animator_;
    Body empty_body_;
    BodyId id_;
    BodyMeshes meshes_;
    mat4 first_transform_;
    bool is_held_;
    bool is_assembly_;
    bool is_intact_ = true;
    bool is_cracked_ = false;
    std::optional<std::map<FragmentId, float>> uses_;
    std::vector<Load> loads_;  ///< Those that `uses_` was solved for.
    float fragment_mass_ = 0;

    std::vector<Island> islands_;
    std::vector<Edit> edits_;
    Outcome applied_;  ///< Kept for its memory.
};

}  // namespace sunder::app::view
