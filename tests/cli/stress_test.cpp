// `sunder stress`, against what an engineer would compute.
#include "cli/command_test.hpp"
#include "script/stress_colors.hpp"

#include <cmath>
#include <cstring>

namespace sunder::cli_test {
namespace {

using testing::HasSubstr;

class Stress : public CommandTest {
protected:
    static constexpr double weight = 2400 * 9.81;  ///< Of a cubic metre.
    static constexpr double tension = 3e6;

    Stress() { write("cube.obj", cube_obj); }

    /// Whole cubes along x, from an anchor at x = 0.
    void write_cantilever(int length) const {
        Json script = {{"bake", {{"pieces", 1}, {"anchor", {-1, -1, -1, 0, 2, 2}}}}};
        for (int x = 0; x < length; ++x) {
            script["assembly"].push_back({{"model", "cube.obj"}, {"at", {x, 0, 0}}});
        }
        write("beam.json", script.dump());
    }

    /// That of the first vertex of a fragment.
    Vec3 color_in(const std::string& name, const Json& glb, const Json& fragment) const {
        const Json& accessor =
            glb["accessors"][primitives_of(glb, fragment)[0]["attributes"]["COLOR_0"].get<std::size_t>()];
        const Json& view = glb["bufferViews"][accessor["bufferView"].get<std::size_t>()];
        const std::string bytes = read(name);
        const std::size_t buffer = bytes.size() - glb["buffers"][0]["byteLength"].get<std::size_t>();
        Vec3 color;
        std::memcpy(&color, &bytes.at(buffer + view.value("byteOffset", 0U) + accessor.value("byteOffset", 0U)),
                    sizeof(color));
        return color;
    }
};

TEST_F(Stress, ACantileverHasTheStressOfBeamTheory) {
    write_cantilever(4);
    const Json found = report({"stress", "beam.json"});
    const double root = 3 * weight * 4 * 4;
    EXPECT_NEAR(found["peak"]["tension"], root, 0.002 * root);
    EXPECT_NEAR(found["peak"]["compression"], root, 0.002 * root);
    EXPECT_NEAR(found["peak"]["shear"], 4 * weight, 0.002 * 4 * weight);
    EXPECT_NEAR(found["peak"]["use"], root / tension, 0.001);
    EXPECT_NEAR(found["at"][0], 0, 1e-3);
    EXPECT_NEAR(found["at"][1], 0.5, 1e-3);
    EXPECT_EQ(found["strengthened"], 0);
    EXPECT_GE(found["ms"], 0);
    EXPECT_THAT(run({"stress", "beam.json"}).out, testing::ContainsRegex("tension +1.13 MPa .*'cube' and its anchor"));
}

TEST_F(Stress, UseIsAsAuthoredWhateverTheRestMargin) {
    // With n cubes beyond it, a joint's use is 0.0235 n squared: over a half from 5, and over 1 from 7.
    write_cantilever(8);
    const double use = 3 * weight * 8 * 8 / tension;
    const Json raised = report({"stress", "beam.json"});
    EXPECT_NEAR(raised["peak"]["use"], use, 0.005);
    EXPECT_EQ(raised["strengthened"], 4);
    EXPECT_EQ(raised["overloaded"], 0);
    EXPECT_EQ(report({"stress", "beam.json", "--rest-margin", "3"})["strengthened"], 5);

    const Json plain = report({"stress", "beam.json", "--rest-margin", "0"});
    EXPECT_NEAR(plain["peak"]["use"], use, 0.005);
    EXPECT_EQ(plain["strengthened"], 0);
    EXPECT_EQ(plain["overloaded"], 2);
    EXPECT_THAT(run({"stress", "beam.json", "--rest-margin", "0"}).out, HasSubstr("It gives way, with 2 bonds"));
    expect_failure({"stress", "beam.json", "--rest-margin", "0.5"}, 2, {"--rest-margin takes 0, or a number from 1"});
}

TEST_F(Stress, ItNeedsAnAnchorWhichAStoredAssetMayBeGiven) {
    expect_failure({"stress", "cube.obj", "-o", "out.glb"}, 1, {"cube.obj: nothing is anchored", "--anchor ground"});
    EXPECT_THAT(files(), testing::ElementsAre("cube.obj"));
    const Json fresh = report({"stress", "cube.obj", "--pieces", "1", "--anchor", "ground"});
    EXPECT_NEAR(fresh["peak"]["compression"], weight, 0.005 * weight);

    report({"bake", "cube.obj", "--pieces", "1", "-o", "cube.sunder"});
    EXPECT_EQ(report({"stress", "cube.sunder", "--anchor", "ground"})["peak"], fresh["peak"]);
    expect_failure({"stress", "cube.sunder", "--anchor", "5,5,5,6,6,6"}, 1, {"touches nothing"});
    expect_failure({"stress", "cube.sunder", "--rest-margin", "3"}, 2, {"baked already"});
    expect_failure({"stress", "cube.obj", "--anchor", "ground", "-o", "out.obj"}, 2, {"name it .glb"});
}

TEST_F(Stress, EachFragmentHasTheColourOfItsWorstBond) {
    write_cantilever(8);
    EXPECT_EQ(report({"stress", "beam.json", "-o", "use.glb"})["output"], "use.glb");
    const Json glb = read_glb("use.glb");
    const std::vector<Json> fragments = fragment_nodes(glb);
    ASSERT_EQ(fragments.size(), 8U);
    for (std::size_t x = 0; x < fragments.size(); ++x) {
        const auto length = static_cast<double>(8 - x);
        const Vec3 expected = script::use_color(static_cast<float>(3 * weight * length * length / tension));
        const Vec3 found = color_in("use.glb", glb, fragments[x]);
        EXPECT_NEAR(found.x, expected.x, 0.01) << x;
        EXPECT_NEAR(found.y, expected.y, 0.01) << x;
        EXPECT_NEAR(found.z, expected.z, 0.01) << x;
    }
}

TEST(UseColor, GetsLighterWithUseAndIsAlwaysAColour) {
    const auto luminance = [](float use) {
        const auto [red, green, blue] = script::use_color(use);
        return 0.2126F * red + 0.7152F * green + 0.0722F * blue;
    };
    for (int step = 0; step < 30; ++step) {
        const float use = std::pow(10.0F, static_cast<float>(step) / 10 - 3);
        EXPECT_LT(luminance(use), luminance(1.25F * use)) << use;
    }
    EXPECT_EQ(script::use_color(std::nanf("")), script::use_color(0));
    EXPECT_EQ(script::use_color(HUGE_VALF), script::use_color(1));
}

}  // namespace
}  // namespace sunder::cli_test
