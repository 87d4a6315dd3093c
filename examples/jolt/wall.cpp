// Shoots along the foot of a stone wall until nothing holds it, and lets Jolt bring it down.
#include "physics.hpp"

#include <sunder/jolt.hpp>
#include <sunder/sunder.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <vector>

namespace {

using sunder::Vec3;
using sunder::jolt::RigidIslands;

/// Stands in for a renderer, which would keep GPU buffers here, and share those of equal `Mesh::key`.
using Meshes = std::map<sunder::BatchId, sunder::Mesh>;

/// This program just stops at the first call that fails.
template <class Answer>
void check(const Answer& answer) {
    if (!answer) {
        std::fprintf(stderr, "jolt_wall: %s\n", answer.error().message.c_str());
        std::exit(EXIT_FAILURE);
    }
}

/// 2 m wide, 3 m high and 30 cm thick, and anchored to the ground at y = 0.
sunder::Asset bake_wall() {
    std::vector<Vec3> corners;
    for (const float z : {-0.15F, 0.15F}) {
        corners.insert(corners.end(), {{-1, 0, z}, {1, 0, z}, {1, 3, z}, {-1, 3, z}});
    }
    const std::array<std::uint16_t, 36> indices = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                                   1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    sunder::BakeOptions options = sunder::stone();
    options.pieces = 40;
    options.anchors.push_back({.bounds_min = {-2, -1, -1}, .bounds_max = {2, 0.01F, 1}});
    const auto asset = sunder::bake(sunder::Part{.positions = corners, .indices = indices}, options);
    check(asset);
    return *asset;
}

void upload(const sunder::Body& wall, const std::vector<sunder::BatchId>& batches, Meshes& meshes) {
    for (const sunder::BatchId batch : batches) {
        check(wall.mesh(batch, meshes[batch]));
    }
}

/// Only the batches near a shot are made again.
void redraw(const sunder::Body& wall, const sunder::Outcome& outcome, Meshes& meshes) {
    upload(wall, outcome.batches.created, meshes);
    upload(wall, outcome.batches.changed, meshes);
    for (const sunder::BatchId batch : outcome.batches.retired) {
        meshes.erase(batch);
    }
}

/// Fires along -z. The ray is in world space, and the cut in the rest frame of the island that it hits.
void shoot(sunder::Body& wall, RigidIslands& rigid, Meshes& meshes, float x, float y) {
    std::optional<sunder::WorldHit> hit;
    check(rigid.cast_ray(wall, {x, y, 5}, {x, y, -5}, hit));
    if (!hit) {
        std::printf("The shot at x = %+.1f misses.\n", x);
        return;
    }
    sunder::Outcome outcome;
    check(wall.cut(hit->island, sunder::Burst{.at = hit->rest.point, .radius = 0.45F, .pieces = 8}, outcome));
    check(rigid.follow(wall, outcome, {.velocity = {0, 0, -6}, .reference_mass = 20, .spin = 4}));
    redraw(wall, outcome, meshes);
    std::printf("The shot at x = %+.1f frees %zu pieces.\n", x, outcome.detached.size());
}

/// The height of the highest vertex. A game would draw each batch with the same transform.
float height_of(const Meshes& meshes, const RigidIslands& rigid) {
    float height = 0;
    for (const auto& [batch, mesh] : meshes) {
        const sunder::Matrix to_world = *rigid.rest_to_world(batch.island);
        for (const Vec3 position : mesh.positions) {
            const Vec3 rest{mesh.origin.x + position.x, mesh.origin.y + position.y, mesh.origin.z + position.z};
            height = std::max(height, sunder::world_point(to_world, rest).y);
        }
    }
    return height;
}

}  // namespace

int main() {
    const game::JoltTypes types;
    game::Physics physics;
    physics.add_ground(new JPH::BoxShape({50, 1, 50}), {0, -1, 0});

    sunder::Body wall(bake_wall());
    const sunder::jolt::Options options{.layer = game::moving_layer, .held_layer = game::still_layer};
    auto rigid = RigidIslands::create(physics.system(), wall, sunder::identity_matrix, options);
    check(rigid);

    // No outcome announces the batches that a body starts with.
    std::vector<sunder::BatchId> batches;
    wall.batches(batches);
    Meshes meshes;
    upload(wall, batches, meshes);

    physics.step(60);
    const float standing_height = height_of(meshes, *rigid);
    std::printf("The wall stands %.1f m high.\n", standing_height);

    for (const float x : {0.0F, -0.4F, 0.4F, -0.8F, 0.8F}) {
        shoot(wall, *rigid, meshes, x, 0.7F);
        physics.step(10);
    }

    const bool is_at_rest = physics.settle(30);
    const float height = height_of(meshes, *rigid);
    const bool has_fallen = height < standing_height / 2;
    std::printf("The wall %s: %u pieces %s, up to %.1f m high.\n", has_fallen ? "has fallen" : "still stands",
                wall.island_count(), is_at_rest ? "lie still" : "are moving", height);
    return has_fallen ? EXIT_SUCCESS : EXIT_FAILURE;
}
