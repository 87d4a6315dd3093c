// One subject on the stage: its body, that body's rigid bodies, and the meshes that show it.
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
    /// `script` gives the rules for its blows, and any events to be played.
    Actor(Physics& physics, const Baked& baked, std::shared_ptr<const Look> look, script::Script script,
          const Stance& stance);

    const Baked& baked() const { return baked_; }
    const Body& body() const { return player_.body(); }
    script::Player& player() { return player_; }
    const script::Player& player() const { return player_; }
    const bullet::RigidIslands& rigid() const { return rigid_; }
    const std::shared_ptr<const Look>& look() const { return look_; }
    BodyMeshes& meshes() { return meshes_; }

    /// By ascending id.
    const std::vector<Island>& islands() const { return islands_; }
    /// From the island's rest frame to the stage.
    mat4 transform_of(IslandId island) const;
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

    /// Whether nothing has changed its anchored islands since they were last settled.
    bool is_settled() const { return is_settled_; }
    /// What its anchored islands carry besides their weight. Other loads leave it unsettled.
    const std::vector<Load>& loads() const { return loads_; }
    void set_loads(std::vector<Load> loads);
    /// As `script::fragment_uses`. It is solved for when it is asked for after a change.
    const std::map<FragmentId, float>& uses();

    /// Empty at rest. It lives until the body next changes or is posed.
    std::span<const Matrix> pose_of(IslandId island) const;

    /// Null unless it is a character.
    Animator* animator() { return animator_ ? &*animator_ : nullptr; }
    const Animator* animator() const { return animator_ ? &*animator_ : nullptr; }
    /// Whether the standing island is still held. A character that is not has fallen, and moves no more.
    bool is_upright() const { return is_held_ && body().island(body().standing()); }
    /// Gives a character that is upright the pose that its animator has now, and moves its colliders to match.
    void take_pose();
    /// Moves one that is upright, during the next step.
    void walk_to(const Stance& stance);

    /// Takes one of the player's last outcomes.
    void follow(const Outcome& outcome, const Throw& thrown);
    /// Call it after all of them.
    void finish_following();

private:
    bool reaches_floor(IslandId island) const;

    Physics& physics_;
    Baked baked_;
    std::shared_ptr<const Look> look_;
    script::Player player_;
    std::optional<Animator> animator_;
    bullet::RigidIslands rigid_;
    BodyMeshes meshes_;
    mat4 first_transform_;
    bool is_held_;
    bool is_assembly_;
    bool is_intact_ = true;
    bool is_cracked_ = false;
    bool is_settled_ = false;
    std::vector<Load> loads_;
    std::optional<std::map<FragmentId, float>> uses_;
    float fragment_mass_ = 0;

    std::vector<Island> islands_;
};

}  // namespace sunder::app::view
