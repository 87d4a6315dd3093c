// A headless game in Bullet. Forty enemies are shot and sliced. Halfway through it is saved, and a peer joins.
#include "check.hpp"
#include "figure.hpp"
#include "physics.hpp"
#include "renderer.hpp"

#include <sunder/bullet.hpp>
#include <sunder/sunder.hpp>

#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <utility>
#include <vector>

namespace {

constexpr std::uint32_t enemy_count = 40;
constexpr float enemy_spacing = 2;
constexpr int half_time = 5 * 60;  // In ticks.

const sunder::SceneOptions options{
    .streams = true,
    .stream_key = 7,  // A real game chooses it at random for each match.
    .level = {.floor = sunder::SurfacePoint{}},
    .blood = {.amount = 0.1F},  // Dozens of wounds bleed at once.
};

sunder::Scene row_of_enemies() {
    const sunder::Asset figure = bake_figure();
    sunder::Scene scene(options);
    for (std::uint32_t enemy = 0; enemy < enemy_count; ++enemy) {
        check(scene.add(figure, sunder::placement({enemy_spacing * static_cast<float>(enemy), 0, 0})));
    }
    return scene;
}

/// The player shoots at some enemy 15 times a second, and swings a sword 4 times.
void attack(sunder::Scene& scene) {
    std::mt19937 random(static_cast<std::uint32_t>(scene.tick()));
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    const float x = enemy_spacing * static_cast<float>(random() % enemy_count);
    const float across = between(-0.3F, 0.3F);
    const float height = between(0.5F, 1.7F);

    if (scene.tick() % 15 == 0) {
        check(scene.attack(sunder::Slice{.at = {x, height, 0}, .normal = {across, 1, 0}, .radius = 0.6F}));
    } else if (scene.tick() % 4 == 0) {
        check(scene.attack(
            sunder::Bullet{.from = {x, 1.5F, 5}, .to = {x + across, height, -1}, .radius = 0.0045F, .energy = 3000}));
    }
}

struct Game {
    explicit Game(sunder::Scene level) : scene(std::move(level)) {}

    void tick() {
        attack(scene);
        bullet.world.stepSimulation(1.0F / 60, 0);
        check(physics.step());
        renderer.follow(scene);
    }

    // In this order, because the scene and the world must outlive what joins them.
    sunder::Scene scene;
    Physics bullet;
    sunder::bullet::ScenePhysics physics = check(sunder::bullet::ScenePhysics::create(bullet.world, scene));
    Renderer renderer;
};

/// It needs no physics, no aim and no asset: only a save, and every message after that.
struct Peer {
    void tick(const std::vector<std::byte>& message) {
        bytes_received += message.size();
        check(scene.receive(message));
        check(scene.step());
        renderer.follow(scene);
    }

    sunder::Scene scene;
    Renderer renderer{};
    std::size_t bytes_received = 0;
};

void print_summary(const char* name, const sunder::Scene& scene, const Renderer& renderer) {
    std::cout << name << ": " << scene.rubble_count() << " pieces of rubble, " << scene.blood().pools().all().size()
              << " pools of blood, and " << renderer.draws().size() << " batches to draw after " << renderer.uploads()
              << " uploads.\n";
}

bool play_and_compare() {
    Game game(row_of_enemies());
    for (int tick = 0; tick < half_time; ++tick)
        game.tick();

    std::vector<std::byte> save;
    check(game.scene.save(save));
    Peer peer{check(sunder::Scene::join(save, options))};
    Game loaded(check(sunder::Scene::load(save, options)));
    const bool save_agrees = loaded.scene.digest() == game.scene.digest();

    // No save holds all of Bullet's state, so from here the loaded game's rubble falls a little differently.
    for (int tick = 0; tick < half_time; ++tick) {
        game.tick();
        peer.tick(game.scene.changes().message);
        loaded.tick();
    }
    const bool peer_agrees =
        peer.scene.digest() == game.scene.digest() && peer.renderer.draws().size() == game.renderer.draws().size();

    print_summary("The game", game.scene, game.renderer);
    print_summary("Its peer", peer.scene, peer.renderer);
    print_summary("Played on from its save", loaded.scene, loaded.renderer);
    std::cout << "The save of " << save.size() << " bytes " << (save_agrees ? "agreed" : "DIFFERED") << ".\n";
    std::cout << "The peer got " << peer.bytes_received << " more, and " << (peer_agrees ? "agrees" : "DIFFERS")
              << ".\n";
    return save_agrees && peer_agrees && game.scene.rubble_count() > 0;
}

}  // namespace

int main() {
    try {
        return play_and_compare() ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception& error) {
        std::cerr << "game: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
