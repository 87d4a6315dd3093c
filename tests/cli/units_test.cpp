// The warning for a model that is not in metres.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Units : public CommandTest {
protected:
    Words warnings(Words arguments) const {
        arguments.insert(arguments.begin(), {"inspect", "--pieces", "1"});
        return report(arguments).at("warnings");
    }

    void write_cube(double size) const {
        write_cubes("cube.gltf", Json::array({{{"mesh", 0}, {"scale", {size, size, size}}}}).dump());
    }
};

TEST_F(Units, AModelInCentimetresIsWarnedOfUntilItIsScaled) {
    write_cube(100);
    EXPECT_THAT(warnings({"cube.gltf"}),
                ElementsAre(AllOf(HasSubstr("100 across"), HasSubstr("--scale, such as 0.01"))));
    EXPECT_THAT(run({"shatter", "cube.gltf", "-o", "out.glb"}).err, HasSubstr("cube.gltf: warning: it is 100 across"));
    EXPECT_THAT(warnings({"cube.gltf", "--scale", "0.01"}), IsEmpty());
    EXPECT_THAT(warnings({"cube.gltf", "--scale", "1"}), IsEmpty());
    EXPECT_THAT(warnings({"cube.gltf", "--scale", "100"}), ElementsAre(HasSubstr("is --scale 100 right?")));

    write("script.json", R"({"model": "cube.gltf", "events": []})");
    EXPECT_THAT(report({"play", "script.json"})["warnings"].get<Words>(), ElementsAre(HasSubstr("--scale")));
}

TEST_F(Units, ASpeckIsWarnedOfButNotABeadOrABuilding) {
    write_cube(0.002);
    EXPECT_THAT(warnings({"cube.gltf"}), ElementsAre(AllOf(HasSubstr("very small"), HasSubstr("--scale"))));
    for (const double size : {0.005, 80.0}) {
        write_cube(size);
        EXPECT_THAT(warnings({"cube.gltf"}), IsEmpty()) << size;
    }
}

TEST_F(Units, ACharacterInInchesIsWarnedOf) {
    EXPECT_THAT(warnings({"builtin:mannequin", "--scale", "39.37"}), ElementsAre(HasSubstr("very large")));
}

TEST_F(Units, OfTheRealModelsOnlyThoseInCentimetresAreWarnedOf) {
    if (!std::filesystem::exists(shared_models)) GTEST_SKIP() << "there are no models in " << shared_models;
    Words doubted;
    for (const char* kind : {"characters", "props"}) {
        for (const auto& entry : std::filesystem::directory_iterator(shared_models / kind)) {
            const std::filesystem::path extension = entry.path().extension();
            if (extension != ".glb" && extension != ".obj" && extension != ".fbx") continue;
            const Finished finished = run({"inspect", entry.path().string(), "--pieces", "1"});
            if (finished.err.find("--scale") != std::string::npos) doubted.push_back(entry.path().filename().string());
        }
    }
    EXPECT_THAT(doubted, ElementsAre("fox.glb", "tree.glb"));
}

}  // namespace
}  // namespace sunder::cli_test
