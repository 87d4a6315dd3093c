// The part of `ScenePhysics` that is the same for every engine: one tick, from the report to the changes.
#pragma once

#include "driver/island_bodies.hpp"
#include "driver/touches.hpp"

#include <sunder/scene.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <vector>

namespace sunder::driver {

inline Status check_unstepped(const Scene& scene) {
    if (scene.changes().steps == 0) return {};
    return Error{ErrorCode::mismatch, "the scene has been stepped; create its ScenePhysics before its first step"};
}

template <rigid::PhysicsEngine Engine, class World>
class SceneDriver {
public:
    SceneDriver(Scene& scene, Engine& engine, World& world) : scene_(scene), world_(world), bodies_(engine, world) {}

    /// `touches` are those of the engine's steps since the last call, and are cleared. It may have taken none.
    Status step(std::span<Touches> touches, bool has_engine_stepped) {
        if (scene_.changes().steps != steps_) {
            return Error{ErrorCode::mismatch,
                         "the scene has taken a step without its ScenePhysics; call its step in place of Scene::step"};
        }
        motions_.clear();
        if (has_engine_stepped) bodies_.report_motions(motions_);
        remove_lost();
        contacts_.clear();
        picker_.pick(touches, contacts_);
        for (Touches& list : touches) {
            list.clear();
        }
        add_resting_props(has_engine_stepped);

        if (Status status = scene_.step({motions_, contacts_}); !status) return status;
        ++steps_;
        left_out_.clear();
        bodies_.apply(scene_.changes().physics, left_out_);
        return remove_left_out();
    }

    IslandBodies<Engine, World>& bodies() { return bodies_; }

private:
    /// One body that the engine has given a NaN or an absurd speed must not stop the whole scene.
    void remove_lost() {
        std::erase_if(motions_, [&](const IslandMotion& motion) {
            const Matrix& matrix = motion.rest_to_world;
            const bool has_place =
                is_in_range({matrix[0], matrix[5], matrix[10]}) && is_in_range({matrix[12], matrix[13], matrix[14]});
            const bool is_lost = !has_place || !is_in_range(motion.velocity) || !is_in_range(motion.angular_velocity);
            if (is_lost) static_cast<void>(scene_.remove(motion.island));
            return is_lost;
        });
    }

    /// An engine finds no contacts for a prop that sleeps, so its last ones stand.
    void add_resting_props(bool has_engine_stepped) {
        const auto by_prop = [](const Contact& a, const Contact& b) { return a.prop.id < b.prop.id; };
        std::swap(earlier_props_, props_);
        props_.clear();
        std::copy_if(contacts_.begin(), contacts_.end(), std::back_inserter(props_), [](const Contact& contact) {
            return contact.other.body == BodyId::none && contact.prop.mass > 0;
        });
        std::stable_sort(props_.begin(), props_.end(), by_prop);

        const auto fresh_count = static_cast<std::ptrdiff_t>(props_.size());
        for (Contact contact : earlier_props_) {
            if (std::binary_search(props_.begin(), props_.begin() + fresh_count, contact, by_prop)) continue;
            if (has_engine_stepped && !world_.is_asleep(contact.prop.id)) continue;
            if (bodies_.find(contact.island) == nullptr) continue;
            contact.prop.velocity = {};
            props_.push_back(contact);
            contacts_.push_back(contact);
        }
    }

    Status remove_left_out() {
        std::size_t missed = 0;
        for (const SceneIsland island : left_out_) {
            const std::uint32_t rubble = scene_.rubble_count();
            if (!scene_.remove(island) || scene_.rubble_count() == rubble) ++missed;
        }
        if (missed == 0) return {};
        return Error{ErrorCode::limit_exceeded,
                     "the physics engine had no room for " + std::to_string(missed) +
                         " of the scene's islands; give it more bodies, or lower RubbleOptions::max_pieces"};
    }

    Scene& scene_;
    World& world_;
    IslandBodies<Engine, World> bodies_;
    std::uint64_t steps_ = 0;
    ContactPicker picker_;
    std::vector<IslandMotion> motions_;
    std::vector<Contact> contacts_;
    std::vector<Contact> props_;  ///< Those of `contacts_` that are with a prop that has a mass.
    std::vector<Contact> earlier_props_;
    std::vector<SceneIsland> left_out_;
};

}  // namespace sunder::driver
