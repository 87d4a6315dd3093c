#include "bench/town/town.hpp"

#include "bench/workloads.hpp"
#include "script/building_bake.hpp"
#include "script/stopwatch.hpp"

#include <sunder/assembly.hpp>
#include <sunder/bake.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <array>
#include <cmath>
#include <numbers>

namespace sunder::bench {
namespace {

constexpr std::uint32_t block_houses = 10;
constexpr std::uint32_t walkers_per_house = 3;
constexpr std::uint32_t block_walkers = block_houses * walkers_per_house;
constexpr std::uint32_t bullet_ticks = town_tick_rate / 10;
constexpr std::uint32_t explosion_ticks = 3 * town_tick_rate;

constexpr float walk_radius = 1.5F;
constexpr float degrees_per_tick = 0.8F;  ///< Which is 1.26 m/s.
constexpr std::uint32_t deadly_hits = 9;
constexpr std::uint32_t corpse_ticks = 10 * town_tick_rate;

/// Each house in turn takes these: at the three columns of its porch, and at the two corners of the wall behind them.
constexpr std::array<Explosion, 5> charges{{{{-3.8F, 1.2F, 3.2F}, 1.4F, 250e3F},
                                            {{0, 1.2F, 3.2F}, 1.4F, 250e3F},
                                            {{3.8F, 1.2F, 3.2F}, 1.4F, 250e3F},
                                            {{-3.2F, 1.4F, -0.5F}, 2, 1e6F},
                                            {{3.2F, 1.4F, -0.5F}, 2, 1e6F}}};
constexpr std::uint32_t siege_ticks = charges.size() * explosion_ticks;

Vec3 shifted(Vec3 point, Vec3 shift) {
    return {point.x + shift.x, point.y + shift.y, point.z + shift.z};
}

/// A block is two rows of five. The first is about the origin, and the others are around it.
Vec3 lot_of(std::uint32_t house) {
    const auto around = [](std::uint32_t index) {
        const std::uint32_t steps = (index + 1) / 2;
        return static_cast<float>(steps) * (index % 2 == 0 ? -1.0F : 1.0F);
    };
    const std::uint32_t block = house / block_houses;
    const std::uint32_t row = house % block_houses / 5;
    return {100 * around(block % 3) + 20 * static_cast<float>(house % 5) - 40, 0,
            60 * around(block / 3) + 30 * static_cast<float>(row) - 15};
}

/// From -1 to 1: a hash of the two numbers.
float scatter(std::uint32_t shot, std::uint32_t draw) {
    std::uint64_t bits = (std::uint64_t{shot} * 16 + draw + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return static_cast<float>(bits >> 40) / (1 << 23) - 1;
}

std::uint32_t one_of(std::uint32_t count, float scattered) {
    return std::min(count - 1, static_cast<std::uint32_t>((scattered + 1) / 2 * static_cast<float>(count)));
}

SceneOptions scene_options(const TownOptions& options) {
    return {.tick_rate = town_tick_rate,
            .work = options.work,
            .streams = options.streams,
            .level = {.floor = SurfacePoint{}},
            .profiler = options.profiler};
}

template <class Action>
double milliseconds_of(const Action& action) {
    const script::Stopwatch stopwatch;
    action();
    return stopwatch.milliseconds();
}

}  // namespace

TownAssets TownAssets::bake() {
    register_jolt_types();
    const script::Building building = script::house_building();
    script::Subject figure = value_of(script::builtin_subject("mannequin"));
    figure.options.joint_parents = io::joint_parents(*figure.rig);

    const io::Animation& stride = figure.rig->animations.front();
    std::vector<std::vector<Matrix>> poses(static_cast<std::size_t>(io::duration_of(stride) * town_tick_rate));
    for (std::size_t tick = 0; tick < poses.size(); ++tick) {
        io::animated_pose(*figure.rig, stride, static_cast<float>(tick) / town_tick_rate, poses[tick]);
    }
    return {value_of(script::bake_building(building, script::joint_subject(building), {})).asset,
            value_of(sunder::bake(figure.parts, figure.options)), std::move(poses)};
}

Town::World::World() : pairs(2), trees(2, 2), scratch(64 << 20), jobs(JPH::cMaxPhysicsJobs) {
    constexpr JPH::uint max_bodies = 4096;
    constexpr JPH::uint max_contacts = 32768;
    pairs.EnableCollision(game::moving_layer, game::still_layer);
    pairs.EnableCollision(game::moving_layer, game::moving_layer);
    trees.MapObjectToBroadPhaseLayer(game::still_layer, JPH::BroadPhaseLayer(0));
    trees.MapObjectToBroadPhaseLayer(game::moving_layer, JPH::BroadPhaseLayer(1));
    system.Init(max_bodies, 0, max_contacts, max_contacts, trees, tree_filter.emplace(trees, 2, pairs, 2), pairs);

    JPH::BodyCreationSettings ground(new JPH::BoxShape({200, 0.5F, 200}), {0, -0.5F, 0}, JPH::Quat::sIdentity(),
                                     JPH::EMotionType::Static, game::still_layer);
    ground.mFriction = 0.8F;
    system.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
}

void Town::World::update() {
    if (system.Update(1.0F / town_tick_rate, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) {
        throw std::runtime_error("Jolt had no room for the town's contacts");
    }
}

Town::Town(const TownAssets& assets, const TownOptions& options)
    : assets_(assets),
      renews_(options.renews),
      scene_(scene_options(options)),
      physics_(value_of(jolt::ScenePhysics::create(world_.system, scene_,
                                                   {.layer = game::moving_layer, .held_layer = game::still_layer}))),
      house_mass_(value_of(Body(assets.house).mass(IslandId{0})).mass) {
    for (std::uint32_t house = 0; house < options.blocks * block_houses; ++house) {
        const Vec3 at = lot_of(house);
        houses_.push_back({value_of(scene_.add(assets.house, placement(at))), at});
        for (std::uint32_t i = 0; i < walkers_per_house; ++i) {
            walkers_.push_back({.center = shifted(at, {6 * static_cast<float>(i) - 6, 0, 14})});
        }
    }
    walk();
    for (Walker& walker : walkers_) {
        walker.body = value_of(scene_.add(assets.character, walker.place, {.is_held = true}));
    }
    require(scene_.set_viewers(std::array{Vec3{0, 1.7F, 0}}));
    animate();
    require(physics_.step());
    world_.system.OptimizeBroadPhase();
}

TickTimes Town::tick() {
    ++tick_;
    walk();
    const std::optional<Attack> attack = aim();
    TickTimes times;
    times.calls = milliseconds_of([&] {
        if (renews_) renew();
        animate();
        if (attack) require(scene_.attack(attack->harm, {.tag = attack->tag}));
    });
    times.jolt = milliseconds_of([&] { world_.update(); });
    times.step = milliseconds_of([&] { require(physics_.step()); });
    times.meshes = milliseconds_of([&] { build_meshes(); });
    take_stock();
    return times;
}

std::vector<float> Town::standing_shares() const {
    std::vector<float> shares;
    shares.reserve(block_houses);
    for (std::uint32_t house = 0; house < block_houses; ++house) {
        shares.push_back(standing_share(houses_[house]));
    }
    return shares;
}

void Town::walk() {
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const float heading = degrees_per_tick * static_cast<float>((tick_ + 67 * i) % 450);
        const float angle = heading * std::numbers::pi_v<float> / 180;
        const Vec3 offset{-walk_radius * std::cos(angle), 0, walk_radius * std::sin(angle)};
        walkers_[i].place = placement(shifted(walkers_[i].center, offset), heading);
    }
}

std::optional<Town::Attack> Town::aim() {
    if (tick_ % bullet_ticks == 0) {
        ++tally_.bullets;
        return Attack{aim_bullet(tally_.bullets), tally_.bullets};
    }
    if (tick_ % explosion_ticks != explosion_ticks / 2 + 1) return std::nullopt;
    Explosion charge = charges.at(tally_.explosions++ % charges.size());
    charge.at = shifted(charge.at, houses_[tick_ / siege_ticks % block_houses].at);
    return Attack{charge};
}

/// A rifle's. Three in ten are at a character's trunk, and the rest at the front of a house.
Bullet Town::aim_bullet(std::uint32_t shot) const {
    const Walker& walker = walkers_[one_of(block_walkers, scatter(shot, 0))];
    Vec3 target = shifted(houses_[one_of(block_houses, scatter(shot, 1))].at,
                          {3.8F * scatter(shot, 2), 3 + 2.6F * scatter(shot, 3), 1});
    if (shot % 10 % 3 == 1 && !walker.died_at) {
        target = world_point(walker.place, {0.1F * scatter(shot, 2), 1.15F + 0.3F * scatter(shot, 3), 0});
    }
    const Vec3 back{3 * scatter(shot, 4), 1.6F - target.y, 10};
    return {shifted(target, back), shifted(target, {-2 * back.x, -2 * back.y, -2 * back.z}), 0.00285F, 1800};
}

void Town::take_stock() {
    for (const SceneEvent& event : scene_.changes().events) {
        if (event.kind != SceneEventKind::struck || event.tag <= last_struck_) continue;
        last_struck_ = event.tag;
        ++tally_.bullets_that_struck;
        for (std::uint32_t i = 0; i < block_walkers; ++i) {
            if (walkers_[i].body == event.island.body) ++walkers_[i].hits;
        }
    }
    if (tick_ % town_tick_rate != 0) return;
    for (std::uint32_t i = 0; i < block_houses; ++i) {
        House& house = houses_[i];
        if (house.has_fallen || standing_share(house) >= 0.5F) continue;
        house.has_fallen = true;
        ++tally_.fallen_houses;
    }
}

float Town::standing_share(const House& house) const {
    const Body* body = scene_.body(house.body);
    if (body == nullptr) return 0;
    std::vector<Island> islands;
    body->islands(islands);
    float mass = 0;
    for (const Island& island : islands) {
        if (island.anchored) mass += value_of(body->mass(island.id)).mass;
    }
    return mass / house_mass_;
}

/// A house is built again half a round after its siege.
void Town::renew() {
    const auto replace = [&](BodyId& body, const Asset& asset, const Matrix& place, bool is_held) {
        if (scene_.body(body) != nullptr) require(scene_.remove(body));
        body = value_of(scene_.add(asset, place, {.is_held = is_held}));
    };
    if (tick_ % siege_ticks == 0) {
        House& house = houses_[(tick_ / siege_ticks + block_houses / 2) % block_houses];
        replace(house.body, assets_.house, placement(house.at), false);
        house.has_fallen = false;
    }
    for (Walker& walker : walkers_) {
        if (!walker.died_at || tick_ < *walker.died_at + corpse_ticks) continue;
        replace(walker.body, assets_.character, walker.place, true);
        walker.hits = 0;
        walker.died_at.reset();
    }
}

void Town::animate() {
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        Walker& walker = walkers_[i];
        if (walker.died_at) continue;
        const Status placed = scene_.place(walker.body, walker.place);
        const bool is_gone = !placed && placed.error().code == ErrorCode::retired_id;
        if (!is_gone) {
            require(placed);
            require(scene_.pose(walker.body, assets_.walk[(tick_ + 7 * i) % assets_.walk.size()]));
            if (walker.hits < deadly_hits) continue;
            require(scene_.hold(walker.body, false));
        }
        walker.died_at = tick_;
        ++tally_.deaths;
    }
}

void Town::build_meshes() {
    const Changes<SceneBatch>& batches = scene_.changes().batches;
    for (const std::vector<SceneBatch>* list : {&batches.created, &batches.changed}) {
        for (const SceneBatch batch : *list) {
            require(scene_.mesh(batch, mesh_));
        }
        tally_.meshes += list->size();
    }
}

}  // namespace sunder::bench
