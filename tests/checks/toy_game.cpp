#include "checks/toy_game.hpp"

#include "math/hash.hpp"
#include "math/vec.hpp"

#include <stdexcept>

namespace sunder::test {

using namespace detail;

namespace {

constexpr float toy_tick = 1.0F / 60;

void insist(bool holds, const char* fault) {
    if (!holds) throw std::runtime_error(fault);
}

}  // namespace

void ToyGame::step(Scene& scene, int count) {
    for (int i = 0; i < count; ++i) {
        simulate();
        must(scene.step({motions_, contacts_}));
        follow(scene.changes().physics);
        draw(scene);
        add_to_digest(scene.changes());
        events_.insert(events_.end(), scene.changes().events.begin(), scene.changes().events.end());
    }
}

void ToyGame::come_to_rest(Scene& scene) {
    // Meshes may be a quarter of a second behind.
    for (int ticks = 0, quiet = 0; quiet < 16; ++ticks) {
        insist(ticks < 1800, "the scene does not come to rest");
        step(scene);
        const bool is_quiet = motions_.empty() && scene.changes().waiting == 0 && scene.changes().outcomes.empty();
        quiet = is_quiet ? quiet + 1 : 0;
    }
}

Vec3 ToyGame::foot_of(const Rigid& rigid) const {
    std::optional<Vec3> foot;
    for (const auto& [id, move] : rigid.shapes) {
        const Hull& hull = shapes_.at(id);
        for (const Vec3 point : hull.points) {
            const Vec3 corner = world_point(rigid.motion.rest_to_world, world_point(move, hull.origin + point));
            if (!foot || corner.y < foot->y) foot = corner;
        }
    }
    return foot.value_or(Vec3{});
}

void ToyGame::simulate() {
    motions_.clear();
    contacts_.clear();
    for (auto& [id, rigid] : rigids_) {
        IslandMotion& motion = rigid.motion;
        if (rigid.is_held || motion.is_asleep) continue;
        const Vec3 before = std::exchange(motion.velocity, motion.velocity + Vec3{0, -9.81F * toy_tick, 0});
        Vec3 way = motion.velocity * toy_tick;
        motion.angular_velocity = {};
        if (const Vec3 foot = foot_of(rigid); has_ground && foot.y + way.y <= 0) {
            way = {0, -foot.y, 0};
            motion.velocity = {};
            motion.is_asleep = before == Vec3{};
            contacts_.push_back({.island = id, .at = foot + way, .normal = {0, 1, 0}});
        }
        motion.rest_to_world[12] += way.x;
        motion.rest_to_world[13] += way.y;
        motion.rest_to_world[14] += way.z;
        motions_.push_back(motion);
    }
}

ToyGame::Rigid& ToyGame::rigid_of(SceneIsland island) {
    insist(rigids_.contains(island), "a change names an island that has no rigid body");
    return rigids_.at(island);
}

void ToyGame::reshape(Rigid& rigid, const RigidBodyChange& change) {
    for (const ShapeId id : change.removed) {
        insist(rigid.shapes.erase(id) == 1, "a rigid body loses a shape that it lacks");
    }
    for (const auto& [id, move] : change.added) {
        insist(shapes_.contains(id) && rigid.shapes.emplace(id, move).second, "an added shape is unknown, or is there");
    }
    insist(!rigid.shapes.empty() && change.mass.mass > 0, "a rigid body has no shape or no mass");
    rigid.is_held = change.is_held;
    rigid.motion.velocity = change.motion.velocity;
    rigid.motion.is_asleep = change.motion.is_asleep;
}

void ToyGame::follow(const PhysicsChanges& changes) {
    for (const SceneIsland island : changes.removed) {
        insist(rigids_.erase(island) == 1, "a removed island has no rigid body");
        std::erase_if(passing_,
                      [&](const auto& pair) { return std::get<0>(pair) == island || std::get<1>(pair) == island; });
    }
    for (const NewShape& shape : changes.new_shapes) {
        insist(shapes_.emplace(shape.id, shape.hull).second, "a shape is announced twice");
    }
    for (const RigidBodyChange& change : changes.reshaped) {
        reshape(rigid_of(change.motion.island), change);
    }
    for (const RigidBodyChange& change : changes.made) {
        insist(rigids_.emplace(change.motion.island, Rigid{change.motion}).second, "a rigid body is made twice");
        reshape(rigid_of(change.motion.island), change);
    }
    for (const IslandMotion& motion : changes.placed) {
        rigid_of(motion.island).motion = motion;
    }
    for (const IslandMotion& motion : changes.thrown) {
        IslandMotion& own = rigid_of(motion.island).motion;
        own.velocity = motion.velocity;
        own.is_asleep = false;
    }
    for (const SceneIsland island : changes.asleep) {
        rigid_of(island).motion.is_asleep = true;
    }
    follow_pairs(changes);
    for (const ShapeId id : changes.retired_shapes) {
        insist(shapes_.erase(id) == 1, "a retired shape is unknown");
    }
}

void ToyGame::follow_pairs(const PhysicsChanges& changes) {
    for (const auto& [island, other, prop, passes] : changes.pairs) {
        rigid_of(island);
        if (other.body != BodyId::none) rigid_of(other);
        const bool is_news =
            passes ? passing_.insert({island, other, prop}).second : passing_.erase({island, other, prop}) == 1;
        insist(is_news, "a pair starts or stops passing twice");
    }
}

void ToyGame::draw(const Scene& scene) {
    const SceneChanges& changes = scene.changes();
    Mesh mesh;
    for (const SceneBatch batch : changes.batches.retired) {
        insist(drawn_.erase(batch) == 1, "a retired batch is unknown");
    }
    for (const SceneBatch batch : changes.batches.created) {
        must(scene.mesh(batch, mesh));
        insist(drawn_.emplace(batch, Drawn{mesh.key}).second, "a batch is created twice");
    }
    for (const SceneBatch batch : changes.batches.changed) {
        must(scene.mesh(batch, mesh));
        insist(drawn_.contains(batch), "a changed batch is unknown");
        drawn_.at(batch).key = mesh.key;
    }
    for (const auto& [batch, place] : changes.placed) {
        insist(drawn_.contains(batch), "a placed batch is unknown");
        drawn_.at(batch).place = place;
    }
    for (const auto& [batch, drawn] : drawn_) {
        const Result<IslandMotion> motion = scene.motion({batch.body, batch.batch.island});
        insist(motion && drawn.place == motion->rest_to_world, "a batch is not drawn where its island is");
    }
}

void ToyGame::add_to_digest(const SceneChanges& changes) {
    Digest digest;
    digest.add(digest_, changes.work, changes.waiting);
    for (const PlacedBatch& placed : changes.placed) {
        digest.add(drawn_.at(placed.batch).key);
        digest.add_all(placed.rest_to_world);
    }
    for (const PassingPair& pair : changes.physics.pairs) {
        digest.add(static_cast<std::uint32_t>(pair.island.island), static_cast<std::uint32_t>(pair.other.island));
    }
    for (const SceneEvent& event : changes.events) {
        digest.add(static_cast<std::uint32_t>(event.kind), event.at, event.energy, event.size);
    }
    digest_ = digest.value();
}

std::string ToyGame::find_difference(const Scene& scene) const {
    std::vector<BodyId> ids;
    scene.bodies(ids);
    std::size_t island_count = 0;
    std::size_t fragment_count = 0;
    std::map<SceneBatch, std::uint64_t> keys;
    for (const BodyId id : ids) {
        const Body& body = *scene.body(id);
        std::vector<Island> islands;
        body.islands(islands);
        for (const Island& island : islands) {
            const auto rigid = rigids_.find({id, island.id});
            if (rigid == rigids_.end() || rigid->second.shapes.size() != island.fragment_count)
                return "an island's shapes";
            if (rigid->second.motion.rest_to_world != must(scene.motion({id, island.id})).rest_to_world)
                return "a place";
        }
        island_count += islands.size();
        fragment_count += body.fragment_count();
        std::vector<BatchId> batches;
        body.batches(batches);
        for (const BatchId batch : batches) {
            keys[{id, batch}] = must(body.mesh_key(batch));
        }
    }
    if (island_count != rigids_.size() || fragment_count != shapes_.size())
        return "rigid bodies or shapes are left over";
    const auto is_same = [](const auto& a, const auto& b) { return a.first == b.first && a.second == b.second.key; };
    return std::ranges::equal(keys, drawn_, is_same) ? "" : "the meshes";
}

}  // namespace sunder::test
