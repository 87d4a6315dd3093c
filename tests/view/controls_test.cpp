// What keys, the pointer and dropped files do to a demo, with no window.
#include "view/show/controls.hpp"

#include "view/failure.hpp"
#include "view/viewer.hpp"

#include <fstream>

namespace sunder::app::view::test {
namespace {

Request request_for(const std::string& name) {
    Request request;
    request.name = name;
    return request;
}

class Hands {
public:
    explicit Hands(const std::string& name) : request_(request_for(name)), controls_(request_) {}

    void take(const WindowEvent& event) { controls_.take(event, 1.5F); }

    void type(std::string_view keys) {
        for (const char key : keys) {
            take(KeyPress{key});
        }
    }

    void wait(std::uint32_t ticks) {
        for (std::uint32_t tick = 0; tick < ticks; ++tick) {
            controls_.tick({});
        }
    }

    Viewer& viewer() { return controls_.viewer(); }
    const Body& body() { return viewer().stage().actors().front()->body(); }
    std::string status() { return viewer().show.demo->describe(viewer()); }
    std::string last_line() { return viewer().log().back(); }

private:
    Request request_;
    Controls controls_;
};

TEST(Controls, SeverStepsThroughItsFrontiersAndSoftenings) {
    Hands hands("sever");
    for (const std::uint32_t pieces : {6U, 12U, 20U, 34U}) {
        hands.type("g");
        EXPECT_EQ(hands.body().fragment_count(), pieces);
    }
    std::set<float> softenings;
    for (int press = 0; press < 4; ++press) {
        hands.type("t");
        softenings.insert(hands.viewer().subject().options.soften);
    }
    EXPECT_THAT(softenings, testing::ElementsAre(0, 0.25F, 0.5F, 0.75F));
}

TEST(Controls, EachOfTheFiveBlowsFreesSomethingAndAResetMendsIt) {
    Hands hands("sever");
    for (const char key : std::string_view("12345")) {
        hands.type({&key, 1});
        EXPECT_GT(hands.body().island_count(), 1U) << hands.last_line();
        hands.type("r");
        EXPECT_EQ(hands.body().island_count(), 1U);
    }
}

TEST(Controls, BulletHolesHasItsOptions) {
    Hands hands("bullet_holes");
    hands.type("]]jf ");
    EXPECT_THAT(hands.status(), HasSubstr("radius 0.045   jaggedness 0.7   flare 0.6"));
    EXPECT_THAT(hands.last_line(), HasSubstr("thrown out; nothing new came loose"));
}

TEST(Controls, BulletHolesSplitsFragmentsOrLeavesThemWhole) {
    Hands hands("bullet_holes");
    const std::uint32_t baked = hands.body().fragment_count();
    hands.type("h ");
    EXPECT_THAT(hands.status(), HasSubstr("split always"));
    EXPECT_GT(hands.body().fragment_count(), baked);
    hands.type("rh ");
    EXPECT_THAT(hands.status(), HasSubstr("split never"));
    EXPECT_EQ(hands.body().fragment_count(), baked);
}

TEST(Controls, AShotgunIsOneOutcomeWithAChannelForEachPellet) {
    Hands hands("bullet_holes");
    hands.type("g ");
    const std::span<const Outcome> outcomes = hands.viewer().stage().actors().front()->player().outcomes();
    ASSERT_EQ(outcomes.size(), 1U);
    EXPECT_THAT(outcomes.front().channels, testing::SizeIs(12));
    EXPECT_THAT(outcomes.front().channels, testing::Each(testing::Field(&Channel::wall_area, testing::Gt(0))));
}

TEST(Controls, ExplodeBreaksAgainWithANewSeed) {
    Hands hands("explode");
    hands.type(" ");
    EXPECT_EQ(hands.body().island_count(), hands.body().fragment_count());
    const std::uint64_t first = hands.body().asset().digest();
    hands.type(" ");
    EXPECT_NE(hands.body().asset().digest(), first);
    hands.wait(ticks_in_second);
    EXPECT_EQ(hands.body().island_count(), hands.body().fragment_count());
}

TEST(Controls, ThreeShotsBecomeOneSlick) {
    Hands hands("pooling");
    for (int shot = 0; shot < 3; ++shot) {
        hands.type(" ");
        hands.wait(2 * ticks_in_second);
    }
    EXPECT_EQ(hands.viewer().attacks(), 3U);
    EXPECT_EQ(hands.viewer().stage().scene().blood().pools().all().size(), 1U);
}

TEST(Controls, TheSeamPartsFirstAndEachBlowIsHarder) {
    Hands hands("fracture_modes");
    hands.type(" ");
    ASSERT_EQ(hands.body().island_count(), 2U);
    for (const Island& half : hands.viewer().stage().actors().front()->islands()) {
        EXPECT_NEAR(std::abs(hands.body().mass(half.id)->center.x), 0.76F, 0.02F);
    }
    hands.type(" ");
    EXPECT_GE(hands.body().island_count(), 5U);
}

TEST(Controls, TheCharacterLosesBothArmsAndItsHeadAndWalksOn) {
    Hands hands("character");
    hands.type("p");
    hands.wait(hands.viewer().show.script.ticks);
    ASSERT_EQ(hands.body().island_count(), 4U);

    const Actor& walker = *hands.viewer().stage().actors().front();
    const auto pose_of = [&](IslandId island) {
        return std::vector<Matrix>(walker.pose_of(island).begin(), walker.pose_of(island).end());
    };
    const IslandId standing = hands.body().standing();
    const IslandId limb = walker.islands().back().id;
    const vec3 was_at = walker.center_of(standing);
    const std::vector<Matrix> stride = pose_of(standing);
    const std::vector<Matrix> frozen = pose_of(limb);
    hands.wait(ticks_in_second / 2);
    EXPECT_GT(glm::distance(walker.center_of(standing), was_at), 0.5F);
    EXPECT_NE(pose_of(standing), stride);
    EXPECT_EQ(pose_of(limb), frozen);
}

TEST(Controls, AModelPlaysItsAnimationsIfItHasAny) {
    Hands hands("builtin:mannequin");
    const Vec3 center = hands.body().mass(hands.body().standing())->center;
    hands.wait(15);
    EXPECT_NE(hands.body().mass(hands.body().standing())->center, center);
    hands.type("n");
    EXPECT_EQ(hands.last_line(), "playing walk");

    hands.take(FileDrop{"builtin:bust"});
    hands.type("n");
    EXPECT_THAT(hands.last_line(), HasSubstr("no animations"));
}

TEST(Controls, ARibbonEndsThoughItsPieceNeverLeavesTheStump) {
    Hands hands("ribbons");
    Stage& stage = hands.viewer().stage();
    Actor& actor = *stage.actors().front();
    must(actor.player_on_clone().play({.action = Slice{{0, 0.45F, 0}, {0, 1, 0}}}));
    actor.apply_played({});
    hands.wait(1);
    ASSERT_GT(stage.aftermath().ribbons().running(), 0U);
    hands.wait(10 * ticks_in_second);
    EXPECT_EQ(stage.aftermath().ribbons().running(), 0U);
}

TEST(Controls, ADragOrbitsAndFiresNothingAndAClickFires) {
    Hands hands("bullet_holes");
    const float yaw = hands.viewer().camera.yaw;
    hands.take(ButtonChange{.is_down = true});
    hands.take(PointerMove{{0.2F, 0}});
    hands.take(ButtonChange{.is_down = false});
    EXPECT_LT(hands.viewer().camera.yaw, yaw - 10);
    EXPECT_EQ(hands.viewer().attacks(), 0U);

    hands.take(PointerMove{{0, 0}});
    hands.take(ButtonChange{.is_down = true});
    hands.take(ButtonChange{.is_down = false});
    EXPECT_EQ(hands.viewer().attacks(), 1U);

    const float height = hands.viewer().aim.y;
    hands.type("ww");
    EXPECT_GT(hands.viewer().aim.y, height + 0.03F);
}

TEST(Controls, AHeldButtonKeepsFiringAtTheCrate) {
    Hands hands("decals");
    hands.take(ButtonChange{.is_down = true});
    hands.wait(ticks_in_second);
    hands.take(ButtonChange{.is_down = false});
    const std::size_t marks = hands.viewer().stage().scene().marks().count();
    EXPECT_GE(marks, 10U);
    hands.wait(ticks_in_second);
    EXPECT_EQ(hands.viewer().stage().scene().marks().count(), marks);
}

TEST(Controls, ADroppedModelTakesEveryWeaponAndABadOneLosesNothing) {
    const tools::ScratchFolder folder;
    std::ofstream(folder / "wedge.obj") << "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    std::ofstream(folder / "junk.glb") << "junk";
    Hands hands("");
    hands.take(FileDrop{folder / "wedge.obj"});
    for (const char key : weapon_keys) {
        hands.type("r");
        const std::uint64_t whole = hands.body().digest();
        hands.type({&key, 1});
        hands.wait(1);
        EXPECT_NE(hands.body().digest(), whole) << hands.last_line();
    }

    const std::uint64_t damaged = hands.body().digest();
    hands.take(FileDrop{folder / "junk.glb"});
    EXPECT_THAT(hands.last_line(), HasSubstr("junk.glb"));
    EXPECT_EQ(hands.body().digest(), damaged);
}

}  // namespace
}  // namespace sunder::app::view::test
