// A scene's saves, and the messages by which peers follow it.
#include "checks/levels.hpp"
#include "checks/stored.hpp"
#include "math/vec.hpp"
#include "scene/stream.hpp"
#include "serial/keyed_hash.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace sunder::test {
namespace {

using namespace detail;

Bytes scene_save_of(const Scene& scene) {
    Bytes save;
    must(scene.save(save));
    return save;
}

/// Takes three of the table's columns, shoots the pane and cuts the figure.
void wreck_level(Scene& scene) {
    const Matrix table = must(scene.motion({BodyId{0}, IslandId{0}})).rest_to_world;
    for (const Vec3 column : {Vec3{1.75F, 1, 1.75F}, Vec3{-1.75F, 1, 1.75F}, Vec3{-1.75F, 1, -1.75F}}) {
        must(scene.attack(Explosion{world_point(table, column), 0.5F, 2e5F}));
    }
    must(scene.attack(Bullet{{-1, 0.5F, 0}, {1, 0.5F, 0}, 0.00285F, 1800}, {.tag = 5}));
    must(scene.attack(Bullet{{1.5F, 0.3F, 2}, {1.5F, 0.3F, 0}, 0.00285F, 3}));
    must(scene.pose(BodyId{3}, LevelAssets::get().walk[1]));
    must(scene.attack(Slice{{3, 1.55F, 0}, {0, 1, 0}, 0.4F}));
}

/// The farthest that the centre of any island is from its twin's.
float worst_stray(const Scene& server, const Scene& peer) {
    std::vector<BodyId> ids;
    server.bodies(ids);
    float worst = 0;
    for (const BodyId id : ids) {
        for (const Island& island : islands_of(*server.body(id))) {
            const Vec3 center = must(server.body(id)->mass(island.id)).center;
            const auto center_in = [&](const Scene& scene) {
                return world_point(must(scene.motion({id, island.id})).rest_to_world, center);
            };
            worst = std::max(worst, length(center_in(server) - center_in(peer)));
        }
    }
    return worst;
}

bool is_same_event(const SceneEvent& a, const SceneEvent& b) {
    return std::tie(a.kind, a.island, a.at, a.direction, a.energy, a.size, a.material, a.part_tag, a.tag, a.body_tag) ==
           std::tie(b.kind, b.island, b.at, b.direction, b.energy, b.size, b.material, b.part_tag, b.tag, b.body_tag);
}

struct Peer {
    explicit Peer(const Scene& server) : scene(must(Scene::join(scene_save_of(server), level_options()))) {}

    void follow(const Scene& server) {
        must(scene.receive(server.changes().message));
        game.step(scene);
    }

    Scene scene;
    ToyGame game;
};

TEST(SceneStream, AServerAndTwoPeersAgreeThoughOneJoinsInMidCollapse) {
    Scene server(level_options());
    ToyGame game;
    // It has nothing but the stream, not even an asset.
    Peer early(server);
    std::optional<Peer> late;
    build_level(server);
    wreck_level(server);
    for (int tick = 0; tick < 400; ++tick) {
        game.step(server);
        early.follow(server);
        if (late) late->follow(server);
        const bool has_given_way = !must(server.body(BodyId{0})->island(IslandId{0})).anchored ||
                                   std::ranges::any_of(server.changes().physics.made, [](const auto& made) {
                                       return made.mass.mass > 1000 && !made.is_held;
                                   });
        if (!late && has_given_way) late.emplace(server);
        if (tick % 20 == 0) {
            ASSERT_EQ(early.scene.digest(), server.digest());
            // A chip at 30 m/s may be four ticks on before its landing is sent.
            EXPECT_LT(worst_stray(server, early.scene), 2.1F);
        }
    }
    if (!late) FAIL() << "the table did not fall";
    for (Peer* peer : {&early, &*late}) {
        EXPECT_EQ(peer->scene.digest(), server.digest());
        EXPECT_EQ(worst_stray(server, peer->scene), 0);
        EXPECT_EQ(peer->game.find_difference(peer->scene), "");
        EXPECT_EQ(must(peer->scene.tag_of(BodyId{2})), 3U);
        EXPECT_EQ(peer->scene.marks().count(), server.marks().count());
        EXPECT_GT(peer->scene.blood().totals().stains, 0U);
    }
    EXPECT_GT(server.marks().count(), 0U);
    EXPECT_TRUE(std::ranges::equal(early.game.events(), game.events(), is_same_event));
    EXPECT_TRUE(server.changes().message.empty());
}

TEST(SceneStream, APeerKeepsAMarkWhoseFragmentIsCutInTheSameTick) {
    Scene server(level_options());
    must(server.add(LevelAssets::get().crate, identity_matrix, {.is_held = true}));
    Peer peer(server);
    for (const float x : {-0.1F, 0.0F, 0.1F}) {
        must(server.attack(Bullet{{x, 0.2F, -3}, {x, 0.2F, 3}, 0.00285F, 1}));
        must(server.attack(Bullet{{x, 0.23F, -3}, {x, 0.23F, 3}, 0.00285F, 1800}));
        must(server.step());
        peer.follow(server);
    }
    EXPECT_EQ(server.marks().count(), 3U);
    EXPECT_EQ(peer.scene.marks().count(), 3U);
}

TEST(SceneStream, WhatComesOffACharacterHasTheServersPoseAndNotThePeers) {
    Scene server(level_options());
    const BodyId figure = must(server.add(LevelAssets::get().figure, identity_matrix, {.is_held = true}));
    Peer peer(server);
    must(peer.scene.pose(figure, std::vector(LevelAssets::get().walk[0].size(), placement({0, 0.4F, 0}))));
    must(server.attack(Slice{{0, 1.2F, 0}, {0, 1, 0}, 1}));
    must(server.step());
    peer.follow(server);
    ASSERT_GT(server.body(figure)->island_count(), 1U);
    for (const Island& island : islands_of(*server.body(figure))) {
        EXPECT_EQ(must(peer.scene.body(figure)->mass(island.id)).center,
                  must(server.body(figure)->mass(island.id)).center);
    }
}

TEST(SceneStream, WhatFliesFreelyIsSentTwiceASecondAndIsStillInItsPlace) {
    Scene server(level_options());
    must(server.add(LevelAssets::get().crate, placement({0, 100, 0}), {.velocity = {3, 10, 0}}));
    ToyGame game;
    game.step(server);
    Peer peer(server);
    int messages = 0;
    for (int tick = 0; tick < 120; ++tick) {
        game.step(server);
        peer.follow(server);
        messages += server.changes().message.empty() ? 0 : 1;
        EXPECT_LT(worst_stray(server, peer.scene), 0.01F);
    }
    EXPECT_EQ(messages, 4);
}

class SceneMessages : public ::testing::Test {
protected:
    SceneMessages() {
        Scene server(level_options());
        must(server.add(LevelAssets::get().pane));
        ToyGame game;
        game.step(server);
        save = scene_save_of(server);
        for (const float height : {0.8F, 0.6F, 0.4F}) {
            must(server.attack(Slice{{0, height, 0}, {0.2F, 1, 0}, 1}));
            game.step(server);
            messages.push_back(server.changes().message);
        }
        digest = server.digest();
    }

    Scene join() const { return must(Scene::join(save, level_options())); }

    Bytes save;
    std::vector<Bytes> messages;
    std::uint64_t digest = 0;
};

TEST_F(SceneMessages, ThatAreLateRepeatedEarlyCutShortOrForgedAreRefusedAndChangeNothing) {
    Scene peer = join();
    must(peer.receive(messages[0]));
    const Bytes before = scene_save_of(peer);
    EXPECT_EQ(peer.receive(messages[0]).error().code, ErrorCode::mismatch);
    EXPECT_EQ(peer.receive(messages[2]).error().code, ErrorCode::mismatch);
    for (std::size_t at = 1; at < messages[1].size(); ++at) {
        EXPECT_FALSE(peer.receive(std::span(messages[1]).first(at)));
        Bytes forged = messages[1];
        forged[at] ^= static_cast<std::byte>(1U << (at % 8));
        EXPECT_FALSE(peer.receive(forged));
        seal_message(forged, level_options().stream_key + 1);
        EXPECT_FALSE(peer.receive(forged));
    }
    EXPECT_EQ(scene_save_of(peer), before);

    must(peer.receive(messages[1]));
    must(peer.receive(messages[2]));
    EXPECT_EQ(peer.receive(messages[1]).error().code, ErrorCode::mismatch);
    EXPECT_EQ(peer.digest(), digest);
}

TEST_F(SceneMessages, ThatAreForgedWithTheKeyAreTakenWholeOrNotAtAll) {
    std::size_t refused = 0;
    for (std::size_t at = 0; at + seal_size < messages[0].size(); at += 3) {
        Scene peer = join();
        const Bytes before = scene_save_of(peer);
        Bytes forged = messages[0];
        forged[at] ^= static_cast<std::byte>(1U << (at % 8));
        seal_message(forged, level_options().stream_key);
        if (peer.receive(forged)) {
            ToyGame().step(peer, 2);
            EXPECT_EQ(peer.receive(messages[1]).error().code, ErrorCode::mismatch);
        } else {
            ++refused;
            EXPECT_EQ(scene_save_of(peer), before) << at;
        }
    }
    EXPECT_GT(refused, 10U);
}

TEST_F(SceneMessages, AreAllThatChangesAPeer) {
    Scene peer = join();
    Outcome outcome;
    for (const Status& status : {peer.attack(Blast{{}, 1, 2}), peer.remove(BodyId{0}), peer.hold(BodyId{0}, true),
                                 peer.place(BodyId{0}, identity_matrix), peer.apply(BodyId{0}, {}, outcome)}) {
        EXPECT_EQ(status.error().code, ErrorCode::unsupported);
    }
    EXPECT_EQ(peer.add(LevelAssets::get().crate).error().code, ErrorCode::unsupported);
}

TEST(SceneStream, TheSealIsSipHash) {
    // The example in the appendix of its paper.
    std::array<std::uint8_t, 15> message{};
    std::iota(message.begin(), message.end(), 0);
    EXPECT_EQ(keyed_hash(std::as_bytes(std::span(message)), 0x0706050403020100, 0x0F0E0D0C0B0A0908),
              0xA129CA6149BE45E5);
}

TEST(SceneSave, HoldsBodiesMotionBloodMarksAndWhatWaits) {
    SceneOptions options = level_options();
    options.work = 1000;
    Scene scene(options);
    build_level(scene);
    wreck_level(scene);
    ToyGame game;
    game.step(scene, 25);
    must(scene.attack(Burst{{1.5F, 0.5F, 0}, 0.3F}, {.tag = 66}));
    const Bytes save = scene_save_of(scene);

    Scene loaded = must(Scene::load(save, options));
    EXPECT_EQ(loaded.tick(), 25U);
    EXPECT_EQ(loaded.digest(), scene.digest());
    EXPECT_EQ(loaded.rubble_count(), scene.rubble_count());
    EXPECT_EQ(worst_stray(scene, loaded), 0);
    EXPECT_EQ(must(loaded.motion({BodyId{3}, IslandId{1}})).velocity,
              must(scene.motion({BodyId{3}, IslandId{1}})).velocity);
    EXPECT_GT(loaded.blood().totals().wounds, 0U);
    EXPECT_EQ(loaded.blood().digest(), scene.blood().digest());
    EXPECT_EQ(loaded.marks().count(), 1U);
    EXPECT_EQ(loaded.marks().vertices()[0].position, scene.marks().vertices()[0].position);

    ToyGame loaded_game;
    loaded_game.come_to_rest(loaded);
    EXPECT_EQ(loaded_game.find_difference(loaded), "");
    EXPECT_GT(std::ranges::count(loaded_game.events(), 66U, &SceneEvent::tag), 0);
}

TEST(SceneSave, HasEachAssetOnceAndDropsThoseThatAreLongUnused) {
    Scene scene;
    must(scene.add(LevelAssets::get().table));
    const std::size_t one = scene_save_of(scene).size();
    must(scene.add(LevelAssets::get().table, placement({9, 0, 0})));
    EXPECT_LT(scene_save_of(scene).size(), one * 5 / 4);

    std::vector<std::size_t> sizes;
    for (int i = 0; i < 40; ++i) {
        must(scene.remove(must(scene.add(bake_shape(box(), flat(1))))));
        sizes.push_back(scene_save_of(scene).size());
    }
    EXPECT_EQ(sizes[39], sizes[20]);
}

TEST(SceneSave, ThatIsDamagedOrOfAnotherKindIsRefused) {
    Scene scene;
    must(scene.add(LevelAssets::get().crate));
    const Bytes save = scene_save_of(scene);
    for (std::size_t at = 0; at < save.size(); at += 97) {
        EXPECT_FALSE(Scene::load(std::span(save).first(at)));
        Bytes damaged = save;
        damaged[at] ^= std::byte{4};
        EXPECT_FALSE(Scene::join(damaged));
    }
    EXPECT_EQ(Scene::load(save_of(Body(LevelAssets::get().crate))).error().code, ErrorCode::invalid_input);
}

}  // namespace
}  // namespace sunder::test
