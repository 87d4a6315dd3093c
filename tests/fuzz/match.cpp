#include "fuzz/match.hpp"

#include "checks/structures.hpp"

namespace sunder::test {
namespace {

constexpr BodyId figure{0};
constexpr BodyId crate{1};
constexpr BodyId post{2};
/// Room for holes, but not for so many pieces that a run is slow.
constexpr std::uint32_t few_shards = 80;

void play_turn(Scene& scene, std::uint32_t turn) {
    switch (turn) {
        case 0:
            must(scene.add(bake_sampler(), placement({0, 1, 0}),
                           {.is_held = true, .tag = 7, .frontier = 6, .max_shards = few_shards}));
            return must(scene.set_viewers(std::array{Vec3{0, 2, 5}}));
        case 1: {
            BakeOptions anchored = wood();
            anchored.anchors = {level_ground};
            must(scene.add(bake_block({1, 1, 1}, stone(), 3), placement({4, 0, 0}, 30),
                           {.velocity = {0, -20, 0}, .max_shards = few_shards}));
            must(scene.add(bake_block({0.2F, 2, 0.2F}, anchored, 3), placement({8, 0, 0}), {.max_shards = few_shards}));
            return;
        }
        case 2:
            must(scene.pose(figure, std::vector(10, placement({0.1F, 0, 0}, 5))));
            must(scene.place(figure, placement({0, 1, 0.1F}, 3)));
            return must(scene.attack(Bullet{{0, 1, 5}, {0, 1, -5}, 0.01F, 3000}, {.tag = 1}));
        case 3:
            must(scene.attack(Bullet{{0.85F, 1, 5}, {0.85F, 1, -5}, 0.01F, 100}));  // It marks the kept part.
            return must(scene.attack(Bullet{{4, 0.5F, 5}, {4, 0.5F, -5}, 0.005F, 500}, {.ignored = figure}));
        case 4:
            must(scene.attack(Slice{{8, 1, 0}, {0, 1, 0.2F}}, {.only = post, .thrown = Throw{.velocity = {1, 0, 0}}}));
            return must(scene.attack(Blast{{4, 0.5F, 0}, 1, 2}, {.only = crate}));
        case 5:
            must(scene.hold(figure, false));
            must(scene.attack(Bullet{{8, 0.3F, 5}, {8, 0.3F, -5}, 0.005F, 500}));
            return must(scene.push({crate, IslandId{0}}, {4, 1, 0}, {0, -3e4F, 0}));
        case 6:
            return must(scene.attack(Explosion{{8, 0.7F, 0.1F}, 0.1F, 300}));
        case 7:
            return must(scene.remove(SceneIsland{post, islands_of(*scene.body(post)).back().id}));
        case 8:
            return must(scene.remove(crate));
        default:
            return;
    }
}

std::vector<MatchTurn> play_match() {
    std::set<std::size_t> record_kinds;
    Scene scene(match_options());
    detail::Stream follower(true, match_options().stream_key);
    std::vector<MatchTurn> turns;
    for (std::uint32_t turn = 0; turn < 11; ++turn) {
        Bytes before = save_of(scene);
        play_turn(scene, turn);
        Bytes busy = save_of(scene);
        must(step_adrift(scene, turn >= 9));
        const Bytes& message = scene.changes().message;
        if (message.empty()) continue;
        turns.push_back({std::move(before), follower.position(), message, scene.digest(), std::move(busy)});
        for (const detail::Record& record : must(follower.open(message)).records) {
            record_kinds.insert(record.index());
        }
        follower.pass(message);
    }
    // A change to how scenes play must not leave the seeds bare. Only the record that forgets an asset is missing.
    expect_no(record_kinds.size() + 1 == std::variant_size_v<detail::Record> ? "" : "the match lacks a kind of record");
    expect_no(scene.blood().totals().stains > 0 ? "" : "the match has no blood");
    return turns;
}

}  // namespace

Bytes save_of(const Scene& scene) {
    Bytes bytes;
    must(scene.save(bytes));
    return bytes;
}

SceneOptions match_options() {
    return {.tick_rate = 10,
            .work = 1500,
            .rubble = {.max_pieces = 6},
            .streams = true,
            .stream_key = 1,
            .level = {.floor = SurfacePoint{}},
            .blood = {.speed_scale = 0.05F, .amount = 3, .max_wounds = 8, .max_stains = 16, .max_pools = 4},
            .marks = {.slots = 4}};
}

const std::vector<MatchTurn>& match() {
    static const std::vector<MatchTurn> turns = play_match();
    return turns;
}

Status step_adrift(Scene& scene, bool all_sleep) {
    std::vector<BodyId> bodies;
    scene.bodies(bodies);
    std::vector<IslandMotion> motions;
    std::vector<Contact> contacts;
    for (const BodyId body : bodies) {
        for (const Island& island : islands_of(*scene.body(body))) {
            IslandMotion motion = must(scene.motion({body, island.id}));
            const SceneIsland under = motions.size() % 2 == 1 ? motions.back().island : SceneIsland{};
            const Vec3 center = must(scene.body(body)->mass(island.id)).center;
            contacts.push_back({motion.island, under, {}, world_point(motion.rest_to_world, center), {0, 1, 0}});
            motion.rest_to_world[12] += 0.01F;
            motion.velocity = {0.1F, 0, 0};
            motion.is_asleep = all_sleep;
            motions.push_back(motion);
        }
    }
    return scene.step({motions, contacts});
}

}  // namespace sunder::test
