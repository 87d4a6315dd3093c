#include "game.hpp"

#include <optional>

namespace {

constexpr std::uint32_t rubble_lifetime = 2 * ticks_per_second;
constexpr std::uint32_t plug_lifetime = ticks_per_second;
constexpr float plug_speed = 4;

sunder::Matrix translation(sunder::Vec3 to) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, to.x, to.y, to.z, 1};
}

}  // namespace

Game::Game(const sunder::Asset& figure) {
    while (enemies_.size() < enemy_count) {
        spawn(sunder::Body(figure));
    }
}

Game::Game(const Save& saved) : tick_(saved.tick) {
    const sunder::Asset figure = check(sunder::Asset::load(saved.figure));
    for (const auto& snapshot : saved.snapshots) {
        spawn(check(sunder::Body::restore(figure, snapshot)));
    }
    for (const auto& [rubble, rest_to_world, velocity, spin] : saved.rubble) {
        auto& rigid = enemies_[rubble.enemy].rigid;
        check(rigid.place(rubble.island, rest_to_world));
        rigid.rigid_body(rubble.island)->setLinearVelocity(velocity);
        rigid.rigid_body(rubble.island)->setAngularVelocity(spin);
        rubble_.push_back(rubble);
    }
}

Save Game::save() const {
    Save saved;
    saved.tick = tick_;
    check(enemies_.front().body.asset().save(saved.figure));
    for (const Enemy& enemy : enemies_) {
        enemy.body.snapshot(saved.snapshots.emplace_back());
    }
    for (const Rubble& rubble : rubble_) {
        const auto& rigid = enemies_[rubble.enemy].rigid;
        const btRigidBody& motion = *rigid.rigid_body(rubble.island);
        saved.rubble.push_back({rubble, check(rigid.rest_to_world(rubble.island)), motion.getLinearVelocity(),
                                motion.getAngularVelocity()});
    }
    return saved;
}

void Game::spawn(sunder::Body body) {
    const std::size_t number = enemies_.size();
    const sunder::Matrix placement = translation(beside_enemy(number, {}));
    auto rigid = check(sunder::bullet::RigidIslands::create(physics_.world, body, placement));
    Enemy& enemy = enemies_.emplace_back(Enemy{std::move(body), std::move(rigid)});
    blood_.place(number, enemy.body.standing(), placement);

    // No outcome announces what a body starts with, so ask it.
    std::vector<sunder::BatchId> batches;
    enemy.body.batches(batches);
    upload(enemy, batches);
}

void Game::upload(Enemy& enemy, const std::vector<sunder::BatchId>& batches) {
    for (const sunder::BatchId batch : batches) {
        enemy.drawn[batch] = meshes_.get(enemy.body, batch);
    }
}

// Only what stands is hit. `RigidIslands::cast_ray` would find rubble too, but no save holds all of Bullet's state, so
// rubble falls a little differently in a loaded game, which `main` could then not compare with this one.
void Game::shoot(std::size_t number, sunder::Vec3 muzzle, sunder::Vec3 target) {
    Enemy& enemy = enemies_[number];
    const sunder::Matrix rest_to_world = check(enemy.rigid.rest_to_world(enemy.body.standing()));
    const sunder::Bore bore{.from = sunder::rest_point(rest_to_world, muzzle),
                            .to = sunder::rest_point(rest_to_world, target),
                            .radius = 0.025F,
                            .shatter = 1};
    std::optional<sunder::Hit> hit;
    check(enemy.body.cast_ray(enemy.body.standing(), bore.from, bore.to, hit));
    if (!hit) return;

    check(enemy.body.cut(enemy.body.standing(), bore, outcome_));
    for (const sunder::Plug& plug : outcome_.ejecta) {
        throw_plug(enemy, plug);
    }
    follow_outcome(number);
    ++tally_.holes;
}

void Game::slice(std::size_t number, sunder::Vec3 at, sunder::Vec3 normal) {
    Enemy& enemy = enemies_[number];
    const sunder::Matrix rest_to_world = check(enemy.rigid.rest_to_world(enemy.body.standing()));
    const sunder::Slice blade{.at = sunder::rest_point(rest_to_world, at),
                              .normal = sunder::rest_direction(rest_to_world, normal)};
    check(enemy.body.cut(enemy.body.standing(), blade, outcome_));
    follow_outcome(number, {.velocity = {0, 1, -2}, .reference_mass = 5, .spin = 4});
    ++tally_.slices;
}

// Every change to a body ends here, because each follower needs every outcome, once and in order.
void Game::follow_outcome(std::size_t number, const sunder::Throw& thrown) {
    Enemy& enemy = enemies_[number];
    check(enemy.rigid.follow(enemy.body, outcome_, thrown));
    blood_.follow(number, outcome_);
    outbox_.push_back({number, outcome_.edit});

    upload(enemy, outcome_.batches.created);
    upload(enemy, outcome_.batches.changed);
    for (const sunder::BatchId batch : outcome_.batches.retired) {
        enemy.drawn.erase(batch);
    }

    for (const sunder::IslandId island : outcome_.detached) {
        rubble_.push_back({number, island, tick_ + rubble_lifetime});
    }
}

void Game::throw_plug(const Enemy& enemy, const sunder::Plug& plug) {
    const sunder::Matrix rest_to_world = check(enemy.rigid.rest_to_world(plug.island));
    auto rigid = check(sunder::bullet::RigidHull::create(physics_.world, plug.cell, plug.mass, rest_to_world));
    const sunder::Vec3 heading = sunder::world_direction(rest_to_world, plug.direction);
    rigid.rigid_body().setLinearVelocity(plug_speed * btVector3(heading.x, heading.y, heading.z));
    plugs_.push_back({std::move(rigid), tick_ + plug_lifetime});
    ++tally_.plugs;
}

void Game::step() {
    physics_.world.stepSimulation(1.0F / ticks_per_second, 0);
    for (const Rubble& rubble : rubble_) {
        blood_.place(rubble.enemy, rubble.island, check(enemies_[rubble.enemy].rigid.rest_to_world(rubble.island)));
    }
    blood_.step(tick_);
    clear_old_pieces();
    ++tick_;
}

std::vector<Draw> Game::draws() const {
    std::vector<Draw> draws;
    for (const Enemy& enemy : enemies_) {
        for (const auto& [batch, mesh] : enemy.drawn) {
            draws.push_back({mesh.get(), check(enemy.rigid.rest_to_world(batch.island))});
        }
    }
    return draws;
}

void Game::clear_old_pieces() {
    while (!plugs_.empty() && plugs_.front().cleared_at <= tick_) {
        plugs_.pop_front();
    }
    while (!rubble_.empty() && rubble_.front().cleared_at <= tick_) {
        const Rubble rubble = rubble_.front();
        rubble_.pop_front();
        // A release is a change like any other, and the peer must hear of it.
        check(enemies_[rubble.enemy].body.release(rubble.island, outcome_));
        follow_outcome(rubble.enemy);
        ++tally_.cleared;
    }
    meshes_.forget_unused();
}
