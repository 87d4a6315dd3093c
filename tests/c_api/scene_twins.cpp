#include "c_api/scene_twins.hpp"

namespace sunder::test {
namespace {

/// For ids, which have the same bytes on both sides.
constexpr auto is_same_id = []<class Id>(const auto& given, const Id& id) { return recast<Id>(given) == id; };

constexpr auto is_same_island_motion = [](const sunder_island_motion& given, const IslandMotion& motion) {
    return is_same_motion(given, motion);
};

bool is_same_new_shape(const sunder_new_shape& given, const NewShape& shape) {
    return ShapeId{given.id} == shape.id && from_c(given.origin) == shape.hull.origin &&
           recast<Matrix>(given.frame_to_rest) == shape.frame_to_rest &&
           same_bytes(given.points, given.point_count, shape.hull.points) &&
           same_bytes(given.indices, given.index_count, shape.hull.indices);
}

bool is_same_placed_shape(const sunder_placed_shape& given, const PlacedShape& shape) {
    return ShapeId{given.id} == shape.id && recast<Matrix>(given.move) == shape.move;
}

bool is_same_event(const sunder_scene_event& given, const SceneEvent& event) {
    return given.kind == static_cast<std::uint32_t>(event.kind) && is_same_id(given.island, event.island) &&
           from_c(given.at) == event.at && from_c(given.direction) == event.direction && given.energy == event.energy &&
           given.width == event.size && given.part_tag == event.part_tag && given.tag == event.tag &&
           given.body_tag == event.body_tag;
}

}  // namespace

const sunder_asset* CSceneTwins::twin_of(const Asset& asset) {
    return twins_.try_emplace(asset.digest(), c_twin(asset)).first->second.get();
}

BodyId CSceneTwins::add_both(const Asset& asset, Vec3 at, bool is_held) {
    const Matrix transform = placement(at);
    const std::uint64_t tag = asset.digest();
    const BodyId id = must(scene.add(asset, transform, {.is_held = is_held, .tag = tag}));
    auto options = got<sunder_place_options>(sunder_place_options_defaults);
    options.is_held = is_held ? 1 : 0;
    options.tag = tag;
    const auto matrix = recast<sunder_matrix>(transform);
    EXPECT_EQ(BodyId{got<sunder_body_id>(sunder_scene_add, c_scene.get(), twin_of(asset), &matrix, &options)}, id);
    return id;
}

void CSceneTwins::shoot_both(Vec3 from, Vec3 to, std::uint64_t tag) {
    must(scene.attack(Bullet{from, to, 0.01F, 4000}, {.tag = tag}));
    auto bullet = sized<sunder_harm>();
    bullet.kind = SUNDER_HARM_BULLET;
    bullet.from = recast<sunder_vec3>(from);
    bullet.to = recast<sunder_vec3>(to);
    bullet.radius = 0.01F;
    bullet.energy = 4000;
    auto options = got<sunder_attack_options>(sunder_attack_options_defaults);
    options.tag = tag;
    ok(sunder_scene_harm(c_scene.get(), &bullet, &options));
}

void CSceneTwins::blast_both(Vec3 at, float radius, float energy) {
    must(scene.attack(Explosion{at, radius, energy}));
    auto explosion = sized<sunder_harm>();
    explosion.kind = SUNDER_HARM_EXPLOSION;
    explosion.at = recast<sunder_vec3>(at);
    explosion.radius = radius;
    explosion.energy = energy;
    ok(sunder_scene_harm(c_scene.get(), &explosion, nullptr));
}

void CSceneTwins::step_both(const PhysicsReport& report) {
    std::vector<sunder_island_motion> motions(report.motions.size());
    std::vector<sunder_contact> contacts(report.contacts.size());
    std::ranges::transform(report.motions, motions.begin(), c_motion);
    std::ranges::transform(report.contacts, contacts.begin(), c_contact);
    must(scene.step(report));
    ok(sunder_scene_step(c_scene.get(), motions.data(), motions.size(), contacts.data(), contacts.size()));

    const auto counts = got<sunder_scene_changes>(sunder_scene_read_changes, c_scene.get());
    EXPECT_EQ(counts.steps, scene.changes().steps);
    EXPECT_EQ(counts.work, scene.changes().work);
    EXPECT_EQ(counts.waiting, scene.changes().waiting);
    EXPECT_TRUE(same_bytes(counts.message, counts.message_size, scene.changes().message));
    expect_same_drawing(counts);
    expect_same_rigid_bodies(counts);
    expect_same_physics(counts);
    expect_same_events(counts);

    const auto data = got<sunder_scene_data>(sunder_scene_read, c_scene.get());
    EXPECT_EQ(data.tick, scene.tick());
    EXPECT_EQ(data.rubble_count, scene.rubble_count());
    EXPECT_EQ(got<std::uint64_t>(sunder_scene_digest, c_scene.get()), scene.digest());
}

void CSceneTwins::expect_same_drawing(const sunder_scene_changes& counts) {
    const auto batches = [&](sunder_change change) {
        return listed<sunder_scene_batch>(sunder_scene_batches, c_scene.get(), change);
    };
    const Changes<SceneBatch>& expected = scene.changes().batches;
    expect_list("created", batches(SUNDER_CHANGE_CREATED), counts.created_batch_count, expected.created, is_same_id);
    expect_list("changed", batches(SUNDER_CHANGE_CHANGED), counts.changed_batch_count, expected.changed, is_same_id);
    expect_list("retired", batches(SUNDER_CHANGE_RETIRED), counts.retired_batch_count, expected.retired, is_same_id);
    expect_list("placed batches", listed<sunder_placed_batch>(sunder_scene_placed_batches, c_scene.get()),
                counts.placed_batch_count, scene.changes().placed,
                [](const sunder_placed_batch& given, const PlacedBatch& placed) {
                    return is_same_id(given.batch, placed.batch) &&
                           recast<Matrix>(given.rest_to_world) == placed.rest_to_world;
                });
}

void CSceneTwins::expect_same_rigid_bodies(const sunder_scene_changes& counts) {
    const auto lost = listed<sunder_shape_id>(sunder_scene_lost_shapes, c_scene.get());
    const auto gained = listed<sunder_placed_shape>(sunder_scene_gained_shapes, c_scene.get());
    EXPECT_EQ(counts.lost_shape_count, lost.size());
    EXPECT_EQ(counts.gained_shape_count, gained.size());
    compared["lost shapes"] += lost.size();
    compared["gained shapes"] += gained.size();

    const auto is_same = [&](const sunder_rigid_body_change& given, const RigidBodyChange& body) {
        if (given.first_lost + given.lost_count > lost.size()) return false;
        if (given.first_gained + given.gained_count > gained.size()) return false;
        return is_same_motion(given, body.motion) && (given.is_held != 0) == body.is_held &&
               same_bytes(&given.mass, 1, std::span(&body.mass, 1)) &&
               same_bytes(lost.data() + given.first_lost, given.lost_count, body.removed) &&
               std::ranges::equal(std::span(gained).subspan(given.first_gained, given.gained_count), body.added,
                                  is_same_placed_shape);
    };
    const PhysicsChanges& physics = scene.changes().physics;
    expect_list("reshaped", listed<sunder_rigid_body_change>(sunder_scene_reshaped_islands, c_scene.get()),
                counts.reshaped_island_count, physics.reshaped, is_same);
    expect_list("made", listed<sunder_rigid_body_change>(sunder_scene_made_islands, c_scene.get()),
                counts.made_island_count, physics.made, is_same);
}

void CSceneTwins::expect_same_physics(const sunder_scene_changes& counts) {
    const sunder_scene* const asked = c_scene.get();
    const PhysicsChanges& physics = scene.changes().physics;
    expect_list("removed islands", listed<sunder_scene_island>(sunder_scene_removed_islands, asked),
                counts.removed_island_count, physics.removed, is_same_id);
    expect_list("new shapes", listed<sunder_new_shape>(sunder_scene_new_shapes, asked), counts.new_shape_count,
                physics.new_shapes, is_same_new_shape);
    expect_list("placed islands", listed<sunder_island_motion>(sunder_scene_placed_islands, asked),
                counts.placed_island_count, physics.placed, is_same_island_motion);
    expect_list("thrown", listed<sunder_island_motion>(sunder_scene_thrown_islands, asked), counts.thrown_island_count,
                physics.thrown, is_same_island_motion);
    expect_list("asleep", listed<sunder_scene_island>(sunder_scene_asleep_islands, asked), counts.asleep_island_count,
                physics.asleep, is_same_id);
    expect_list("pairs", listed<sunder_passing_pair>(sunder_scene_passing_pairs, asked), counts.passing_pair_count,
                physics.pairs, [](const sunder_passing_pair& given, const PassingPair& pair) {
                    return is_same_id(given.island, pair.island) && is_same_id(given.other, pair.other) &&
                           given.prop == pair.prop && (given.passes != 0) == pair.passes;
                });
    expect_list("props", listed<sunder_prop_push>(sunder_scene_prop_pushes, asked), counts.prop_push_count,
                physics.props, [](const sunder_prop_push& given, const PropPush& push) {
                    return given.prop == push.prop && from_c(given.velocity) == push.velocity;
                });
    expect_list("retired shapes", listed<sunder_shape_id>(sunder_scene_retired_shapes, asked),
                counts.retired_shape_count, physics.retired_shapes, is_same_id);
}

void CSceneTwins::expect_same_events(const sunder_scene_changes& counts) {
    const sunder_scene* const asked = c_scene.get();
    const SceneChanges& changes = scene.changes();
    expect_list("events", listed<sunder_scene_event>(sunder_scene_events, asked), counts.event_count, changes.events,
                is_same_event);
    for (std::uint32_t i = 0; i < changes.events.size(); ++i) {
        EXPECT_EQ(from_c(got<sunder_material>(sunder_scene_event_material, asked, i)), changes.events[i].material);
    }
    expect_list("added bodies", listed<sunder_body_id>(sunder_scene_added_bodies, asked), counts.added_body_count,
                changes.added_bodies, is_same_id);
    expect_list("removed bodies", listed<sunder_body_id>(sunder_scene_removed_bodies, asked), counts.removed_body_count,
                changes.removed_bodies, is_same_id);
    expect_list("outcomes", listed<sunder_scene_outcome>(sunder_scene_outcomes, asked), counts.outcome_count,
                changes.outcomes, [](const sunder_scene_outcome& given, const SceneOutcome& outcome) {
                    return is_same_motion(given, outcome.before) && given.tag == outcome.tag;
                });
}

}  // namespace sunder::test
