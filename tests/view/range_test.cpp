// The guns and the grenade, on the range.
#include "script/range.hpp"

#include "view/demos/picture.hpp"
#include "view/demos/shows.hpp"
#include "view/viewer.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sunder::app::view::test {
namespace {

class Range : public testing::Test {
protected:
    /// Then it waits until the scene has made the attacks.
    void type(std::string_view keys) {
        for (const char key : keys) {
            ASSERT_TRUE(viewer.press(key)) << key;
        }
        do {
            viewer.tick();
        } while (viewer.stage().scene().changes().waiting > 0);
    }

    const Body& body(std::size_t actor = 0) const { return viewer.stage().actors()[actor]->body(); }

    Viewer viewer{find_show("range", {}), {}};
};

// Next to nothing is simulated between the shots, which keeps this quick.
TEST_F(Range, ItsScriptUsesEachWeaponOnEachMaterial) {
    std::set<std::pair<char, float>> pairs;
    for (const script::Input& input : viewer.show.script.view.inputs) {
        if (input.aim) viewer.aim = to_glm(*input.aim);
        if (guns_and_grenade.keys.find(*input.key) != std::string_view::npos) {
            const std::optional<StageHit> hit = viewer.aimed_at();
            ASSERT_TRUE(hit) << input.tick;
            pairs.emplace(*input.key, hit->rest.material.hardness + hit->rest.material.density);
        }
        type({&*input.key, 1});
    }
    EXPECT_EQ(pairs.size(), 4 * script::range_targets.size());
    EXPECT_THAT(viewer.log(), testing::Each(Not(HasSubstr("refused"))));
}

TEST_F(Range, TheSteelPlateStopsAPistolAndPassesARifle) {
    type("7u");
    EXPECT_THAT(viewer.log().back(), HasSubstr("pistol: stopped after 0.9 mm"));
    type("r7i");
    EXPECT_THAT(viewer.log().back(), HasSubstr("rifle: went through 4."));
}

TEST_F(Range, ABulletGoesOnToWhatIsBehindWithTheEnergyThatItHasLeft) {
    viewer.stage().add(viewer.subject(), {}, {.at = {0, 0, -0.3F}});
    const std::uint64_t whole = body(1).digest();
    type("2i");
    EXPECT_THAT(viewer.log().back(), HasSubstr("stopped"));
    EXPECT_EQ(body(1).digest(), whole);

    type("4i");
    const std::span<const SceneOutcome> outcomes = viewer.stage().scene().changes().outcomes;
    ASSERT_EQ(outcomes.size(), 2U);
    ASSERT_EQ(outcomes.back().before.island.body, viewer.stage().actors()[1]->id());
    const Outcome& behind = outcomes.back().outcome;
    EXPECT_THAT(viewer.log().back(), HasSubstr(fmt::format("went through {:.1f} mm", 2000 * behind.depth)));
    const float spent = wood().material.hardness * std::numbers::pi_v<float> * 0.00285F * 0.00285F * behind.depth;
    EXPECT_NEAR(behind.energy_left, 1800 - 2 * spent, 2);
    EXPECT_NE(body(1).digest(), whole);
}

TEST_F(Range, ABulletLeavesAMarkOnlyWhereItMakesNoHole) {
    type("3i");
    EXPECT_EQ(viewer.stage().scene().marks().count(), 0U);

    const std::uint64_t holed = body().digest();
    viewer.aim.x += script::range_target_width / 2 + 0.015F;
    type("u");
    EXPECT_EQ(viewer.stage().scene().marks().count(), 1U) << "on the frame";
    EXPECT_EQ(body().digest(), holed);
}

TEST_F(Range, CutFacesAreDrawnAsTheirOwnMaterial) {
    for (std::size_t target = 0; target < script::range_targets.size(); ++target) {
        type(std::string{'r', static_cast<char>('1' + target), 'i'});
        std::vector<vec3> colors;
        for (const Piece& piece : picture_of(viewer, {}).pieces) {
            for (const Primitive& primitive : piece.mesh->primitives) {
                if (primitive.surface != Surface::cut) continue;
                colors.emplace_back(to_glm(piece.look->paints[piece.look->paint_of(primitive)].material.base_color));
            }
        }
        const script::Preset& preset = *script::range_targets.at(target).preset;
        EXPECT_FALSE(colors.empty()) << preset.name;
        EXPECT_THAT(colors, testing::Each(to_glm(preset.options().material.interior_color))) << preset.name;
    }
}

TEST_F(Range, OnlyTheLatestPlugsStay) {
    for (int shot = 0; shot < 40 && viewer.stage().plugs().in_all() <= Plugs::most; ++shot) {
        type(std::string{static_cast<char>('1' + shot % 4), 'o'});
    }
    ASSERT_GT(viewer.stage().plugs().in_all(), Plugs::most);
    std::vector<Piece> pieces;
    viewer.stage().plugs().add_pieces(pieces);
    EXPECT_EQ(pieces.size(), Plugs::most);
}

}  // namespace
}  // namespace sunder::app::view::test
