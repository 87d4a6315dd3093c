// One subject on the stage: its body, that body's rigid bodies, and the meshes that show it.
#pragma once

#include "script/player.hpp"
#include "view/stage/look.hpp"
#include "view/stage/physics.hpp"

#include <map>
#include <memory>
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
};

class Actor {
public:
    /// `script` gives the rules for its blows, and any events to be played.
    Actor(Physics& physics, const Baked& baked, script::Script script, const Stance& stance);

    const Baked& baked() const { return baked_; }
    const Body& body() const { return player_.body(); }
    script::Player& player() { return player_; }
    const script::Player& player() const { return player_; }
    const bullet::RigidIslands& rigid() const { return rigid_; }
    const std::shared_ptr<const Look>& look() const { return look_; }

    /// By rising id.
    const std::vector<Island>& islands() const { return islands_; }
    /// From the island's rest frame to the stage.
    mat4 transform_of(IslandId island) const;
    /// The same for the intact subject, where it first stood.
    const mat4& first_transform() const { return first_transform_; }
    /// On the stage.
    vec3 center_of(IslandId island) const;
    /// Of the intact subject, on the stage.
    float diagonal() const;
    /// The mean of the fragments that it started with.
    float fragment_mass() const { return fragment_mass_; }

    /// Each is built when it is first asked for, and is the same object until it changes.
    std::shared_ptr<const Mesh> mesh_of(IslandId island);
    std::shared_ptr<const Mesh> mesh_of(FragmentId fragment);

    /// Takes one of the player's last outcomes.
    void follow(const Outcome& outcome, const Throw& thrown);
    /// Call it after all of them.
    void settle();

private:
    bool reaches_floor(IslandId island) const;

    Physics& physics_;
    Baked baked_;
    std::shared_ptr<const Look> look_;
    script::Player player_;
    bullet::RigidIslands rigid_;
    mat4 first_transform_;
    bool is_held_;
    float fragment_mass_ = 0;

    std::vector<Island> islands_;
    std::map<IslandId, std::shared_ptr<const Mesh>> island_meshes_;
    std::map<FragmentId, std::shared_ptr<const Mesh>> fragment_meshes_;
};

}  // namespace sunder::app::view
