// A headless game: forty enemies are shot and sliced, while a peer and a loaded save are checked against it.
#include "figure.hpp"
#include "game.hpp"

#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>

namespace {

constexpr std::uint32_t save_tick = 5 * ticks_per_second;
constexpr std::uint32_t last_tick = 10 * ticks_per_second;

/// The player's moves depend on the tick alone, so a loaded game gets the same ones.
void play_until(Game& game, std::uint32_t end) {
    while (game.tick() < end) {
        std::mt19937 random(game.tick());
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
        };
        const std::size_t enemy = random() % enemy_count;
        const float across = between(-0.3F, 0.3F);
        const float height = between(0.5F, 1.7F);

        if (game.tick() % 15 == 0) {
            game.slice(enemy, beside_enemy(enemy, {0, height, 0}), {across, 1, 0});
        } else if (game.tick() % 4 == 0) {
            game.shoot(enemy, beside_enemy(enemy, {0, 1.5F, 5}), beside_enemy(enemy, {across, height, -1}));
        }
        game.step();
    }
}

/// A peer needs no physics and no aim: only the same asset, and every edit in order.
std::vector<sunder::Body> peer_fed_by(const sunder::Asset& figure, const std::vector<Message>& messages) {
    std::vector<sunder::Body> bodies;
    while (bodies.size() < enemy_count) {
        bodies.emplace_back(figure);
    }
    sunder::Outcome outcome;
    for (const Message& message : messages) {
        check(bodies[message.enemy].apply(message.edit.bytes, outcome));
    }
    return bodies;
}

void print_summary(const Game& game) {
    const Tally& tally = game.tally();
    const sunder::BloodTotals blood = game.blood().totals();
    std::cout << enemy_count << " enemies took " << tally.holes << " bullets and " << tally.slices << " slices.\n";
    std::cout << tally.plugs << " plugs flew, and " << tally.cleared << " pieces of rubble were cleared.\n";
    std::cout << blood.wounds << " wounds left " << blood.stains << " stains in " << game.blood().pools().all().size()
              << " pools.\n";
    std::cout << game.meshes().uploads() << " meshes were uploaded, and reused " << game.meshes().reuses()
              << " times. The last frame draws " << game.draws().size() << " batches.\n";
}

bool play_and_compare() {
    const sunder::Asset figure = bake_figure();
    Game game(figure);
    play_until(game, save_tick);
    const Save saved = game.save();
    play_until(game, last_tick);
    print_summary(game);

    Game loaded(saved);
    play_until(loaded, last_tick);
    const std::vector<Message> messages = game.take_messages();
    const std::vector<sunder::Body> peer = peer_fed_by(figure, messages);

    std::size_t same_after_load = 0;
    std::size_t same_on_peer = 0;
    for (std::size_t enemy = 0; enemy < enemy_count; ++enemy) {
        const std::uint64_t digest = game.body(enemy).digest();
        if (loaded.body(enemy).digest() == digest) ++same_after_load;
        if (peer[enemy].digest() == digest) ++same_on_peer;
    }
    std::cout << "Played on from the save of tick " << saved.tick << ", " << same_after_load << " enemies agree.\n";
    std::cout << "On a peer fed " << messages.size() << " edits, " << same_on_peer << " enemies agree.\n";
    return same_after_load == enemy_count && same_on_peer == enemy_count;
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
