// A Jolt system such as a game would own, and what the tests do in it.
#pragma once

#include "adapters/props.hpp"
#include "examples/jolt/physics.hpp"

#include <sunder/jolt.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

namespace sunder::test {

inline const game::JoltTypes jolt_types;

enum class Floor : std::uint8_t { none, plane, thin_box, mesh };

/// A floor is at y = 0. With none there is no gravity either.
class World : public game::Physics {
public:
    explicit World(Floor floor, JPH::uint most_bodies = 1024) : Physics(most_bodies) {
        if (floor == Floor::none) system().SetGravity(JPH::Vec3::sZero());
        if (floor == Floor::plane) add_ground(new JPH::PlaneShape({JPH::Vec3::sAxisY(), 0}), {0, 0, 0});
        if (floor == Floor::thin_box) add_ground(new JPH::BoxShape({10, 0.05F, 10}, 0.01F), {0, -0.05F, 0});
        if (floor == Floor::mesh) add_ground(two_triangles(), {0, 0, 0});
    }

    JPH::Body& body(JPH::BodyID id) { return *system().GetBodyLockInterface().TryGetBody(id); }

private:
    static JPH::Ref<JPH::Shape> two_triangles() {
        const JPH::VertexList corners{{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}};
        return JPH::MeshShapeSettings(corners, {{0, 1, 2, 0}, {0, 2, 3, 0}}).Create().Get();
    }
};

inline jolt::Options in_layers(jolt::Options options = {}) {
    options.layer = game::moving_layer;
    options.held_layer = game::still_layer;
    return options;
}

inline JPH::Vec3 vector_of(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline float distance(JPH::Vec3Arg a, JPH::Vec3Arg b) {
    return (a - b).Length();
}

inline JPH::Vec3 center_of(const JPH::Body& body) {
    return JPH::Vec3(body.GetCenterOfMassPosition());
}

inline JPH::Vec3 in_world(const Matrix& to_world, Vec3 point) {
    const Vec3 placed = world_point(to_world, point);
    return {placed.x, placed.y, placed.z};
}

inline Matrix placed_at(JPH::Vec3Arg position, JPH::Vec3Arg axis = JPH::Vec3::sAxisY(), float angle = 0) {
    const JPH::Mat44 frame = JPH::Mat44::sRotationTranslation(JPH::Quat::sRotation(axis.Normalized(), angle), position);
    Matrix matrix{};
    for (JPH::uint i = 0; i < matrix.size(); ++i) {
        matrix[i] = frame(i % 4, i / 4);
    }
    return matrix;
}

struct Prop : BasicProp<jolt::RigidIslands> {
    Prop(World& in, const Asset& asset, const Matrix& at = identity_matrix, const jolt::Options& options = {})
        : Prop(in, Body(asset), at, options) {}
    Prop(World& in, Body its_body, const Matrix& at = identity_matrix, const jolt::Options& options = {})
        : BasicProp(
              std::move(its_body),
              [&](const Body& made) { return jolt::RigidIslands::create(in.system(), made, at, in_layers(options)); }),
          world(in) {}

    JPH::Body& piece(IslandId island) const { return world.body(rigid.rigid_body(island)); }
    JPH::Body& standing() const { return piece(body.standing()); }
    /// The first island that the last change detached.
    JPH::Body& detached() const { return piece(outcome.detached.at(0)); }

    /// By ascending island.
    std::vector<JPH::Body*> pieces() const {
        std::vector<JPH::Body*> all;
        for (const Island& island : islands_of(body)) {
            all.push_back(&piece(island.id));
        }
        return all;
    }

    World& world;
};

}  // namespace sunder::test
