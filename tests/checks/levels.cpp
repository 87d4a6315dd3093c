#include "checks/levels.hpp"

#include "checks/dice.hpp"
#include "checks/structures.hpp"
#include "checks/walker.hpp"
#include "math/vec.hpp"

#include <stdexcept>

namespace sunder::test {

using namespace detail;

namespace {

constexpr std::uint64_t figure_tag = 4;

LevelAssets bake_level() {
    BakeOptions pane = glass();
    pane.anchors = {level_ground};
    const Walker walker;
    return {assemble_table(),
            bake_block({1, 1, 0.006F}, pane, 6),
            bake_block({0.5F, 0.5F, 0.5F}, wood(), 8),
            walker.baked(),
            {walker.pose(0), walker.pose(0.3F), walker.pose(0.6F, 0.4F)}};
}

void attack_at_random(Scene& scene, Dice& dice, BodyId body, Vec3 at) {
    const Vec3 way = dice.direction();
    const float size = 0.15F + 0.5F * dice.share();
    const AttackOptions options{.tag = dice.below(1000), .only = dice.one_in(5) ? body : BodyId::none};
    switch (dice.below(9)) {
        case 0:
            return must(scene.attack(Explosion{at + way * 0.1F, size, 1e5F * size}, options));
        case 1:
            return must(scene.attack(Slice{at, way, 2 * size}, options));
        case 2:
            return must(scene.attack(Blast{at, size, 2 * size}, options));
        case 3:
            return must(scene.attack(Bore{at - way, at + way, 0.02F}, options));
        case 4:
            return must(scene.attack(Collision{at, way, 2000}, options));
        case 5:
            return must(scene.attack(Slash{at - way * size, at + way * size, 0.1F, 0.4F}, options));
        default:
            return must(scene.attack(Bullet{at - way * 3.0F, at + way * 9.0F, 0.00285F, 1800}, options));
    }
}

void apply_at_random(Scene& scene, Dice& dice, SceneIsland id, Vec3 at_rest) {
    Body twin = scene.body(id.body)->clone();
    Outcome made;
    Outcome applied;
    for (int i = 0; i < 2 && twin.island(id.island); ++i) {
        must(twin.cut(id.island, Burst{at_rest, 0.2F + 0.1F * dice.share(), 8}, made));
        must(scene.apply(id.body, made.edit.bytes, applied, {.velocity = {0, 1, 0}}));
    }
}

void expect_same(bool is_same, const char* what) {
    if (!is_same) throw std::runtime_error(std::string(what) + " differs");
}

void expect_followed(ToyGame& game, Scene& scene) {
    if (const std::string fault = game.find_difference(scene); !fault.empty()) throw std::runtime_error(fault);
}

void expect_same_places(const Scene& scene, const Scene& other) {
    std::vector<BodyId> ids;
    scene.bodies(ids);
    for (const BodyId id : ids) {
        for (const Island& island : islands_of(*scene.body(id))) {
            const Matrix place = must(scene.motion({id, island.id})).rest_to_world;
            expect_same(place == must(other.motion({id, island.id})).rest_to_world, "an island's place");
        }
    }
}

void expect_loads(const Scene& scene, const SceneOptions& options) {
    std::vector<std::byte> save;
    must(scene.save(save));
    Scene loaded = must(Scene::load(save, options));
    expect_same(loaded.digest() == scene.digest() && loaded.blood().digest() == scene.blood().digest(),
                "a loaded save");
    expect_same_places(scene, loaded);
    ToyGame game;
    game.come_to_rest(loaded);
    expect_followed(game, loaded);
}

}  // namespace

const LevelAssets& LevelAssets::get() {
    static const LevelAssets assets = bake_level();
    return assets;
}

SceneOptions level_options() {
    return {.rubble = {.max_pieces = 40}, .streams = true, .stream_key = 0x5EED, .level = {.floor = SurfacePoint{}}};
}

void build_level(Scene& scene) {
    const LevelAssets& assets = LevelAssets::get();
    must(scene.add(assets.table, placement({-4, 0, 0}, 20), {.tag = 1}));
    must(scene.add(assets.pane, placement({0, 0, 0}, 90), {.tag = 2}));
    must(scene.add(assets.crate, placement({1.5F, 0, 0}), {.tag = 3}));
    must(scene.add(assets.figure, placement({3, 0, 0}, -45), {.is_held = true, .tag = figure_tag}));
}

void fight_at_random(Scene& scene, std::uint32_t seed) {
    Dice dice(seed);
    std::vector<BodyId> ids;
    scene.bodies(ids);
    if (ids.size() < 3) return build_level(scene);
    const BodyId id = ids[dice.below(ids.size())];
    const Body& body = *scene.body(id);
    const std::vector<FragmentId> fragments = fragments_of(body);
    if (fragments.empty()) return;
    const LiveFragment fragment = must(body.fragment(fragments[dice.below(fragments.size())]));
    const SceneIsland island{id, fragment.island};
    const Vec3 at = world_point(must(scene.motion(island)).rest_to_world, fragment.mass.center);
    const bool stands = static_cast<bool>(body.island(body.standing()));

    const std::uint32_t choice = dice.below(24);
    if (stands && must(scene.tag_of(id)) == figure_tag) must(scene.pose(id, LevelAssets::get().walk[dice.below(3)]));
    if (choice == 0) return must(dice.one_in(3) ? scene.remove(id) : scene.remove(island));
    if (choice == 1) return must(scene.push(island, at, Vec3{1, 4, 0} * fragment.mass.mass));
    if (choice == 2) return apply_at_random(scene, dice, island, fragment.mass.center);
    if (choice == 3 && stands) return must(scene.hold(id, dice.one_in(2)));
    if (choice == 4 && stands) return must(scene.place(id, placement({at.x, 0.5F * dice.share(), 0.3F}, 90)));
    if (choice == 5)
        return static_cast<void>(
            must(scene.add(LevelAssets::get().crate, placement({at.x, 1, 2}), {.velocity = {0, -18, 0}})));
    attack_at_random(scene, dice, id, at);
}

std::uint64_t play_level(std::uint32_t seed, std::uint32_t tick_count) {
    Dice dice(seed);
    SceneOptions options = level_options();
    options.work = std::array<std::uint64_t, 3>{300, 2000, 100'000}[dice.below(3)];
    options.builds_meshes = !dice.one_in(3);
    Scene scene(options);
    build_level(scene);
    ToyGame game;
    ToyGame peer_game;
    std::optional<Scene> peer;
    const auto step = [&] {
        game.step(scene);
        expect_same(scene.rubble_count() <= options.rubble.max_pieces, "the count of rubble");
        if (!peer) return;
        must(peer->receive(scene.changes().message));
        peer_game.step(*peer);
    };

    const std::uint32_t joins_at = dice.below(tick_count);
    for (std::uint32_t tick = 0; tick < tick_count; ++tick) {
        if (dice.one_in(3)) fight_at_random(scene, dice.seed());
        if (tick == joins_at) {
            std::vector<std::byte> save;
            must(scene.save(save));
            peer.emplace(must(Scene::join(save, options)));
            expect_loads(scene, options);
        }
        step();
    }
    for (int ticks = 0, quiet = 0; quiet < 16; ++ticks) {
        expect_same(ticks < 3600, "the time to come to rest");
        step();
        quiet = scene.changes().waiting == 0 && scene.changes().placed.empty() && scene.changes().message.empty()
                    ? quiet + 1
                    : 0;
    }

    expect_followed(game, scene);
    if (peer) {
        expect_followed(peer_game, *peer);
        expect_same(peer->digest() == scene.digest(), "a peer's bodies");
        expect_same_places(scene, *peer);
    }
    Digest digest;
    digest.add(scene.digest(), scene.blood().digest(), game.digest(), peer_game.digest());
    return digest.value();
}

}  // namespace sunder::test
