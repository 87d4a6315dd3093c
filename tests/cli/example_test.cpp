// The programs of examples/, and the way to run them.
#include "tools/shell.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sunder::cli_test {
namespace {

using testing::HasSubstr;
using tools::Finished;

#ifdef SUNDER_FRACTURE_CUBE
TEST(Example, FractureCubeShowsTheBustsFigures) {
    const Finished finished = tools::run_program({SUNDER_FRACTURE_CUBE});
    EXPECT_EQ(finished.status, 0) << finished.err;
    for (const char* figure :
         {"12 pieces, 31 bonds, volume 0.2493", "2 bonds of fragment 21 leaves islands of 11 and 1.",
          "12 of 12 cells are watertight", "2 cells become 9, with 12 leaves and volume 0.2472. 4 plugs hold 0.0022",
          "bit-identical"}) {
        EXPECT_THAT(finished.out, HasSubstr(figure));
    }
}

TEST(Example, FractureModesBarBreaksAtTheNeckFromEachEnd) {
    const Finished finished = tools::run_program({SUNDER_FRACTURE_MODES_BAR});
    EXPECT_EQ(finished.status, 0) << finished.err;
    for (const char* figure : {"energy 0.1414: +0.3162", " *====  =====\n", " =====  ====*\n"}) {
        EXPECT_THAT(finished.out, HasSubstr(figure));
    }
}

TEST(Example, CollapseStandsUntilBothColumnsOfABayHaveGone) {
    const Finished finished = tools::run_program({SUNDER_COLLAPSE});
    EXPECT_EQ(finished.status, 0) << finished.err;
    const std::string stands = "[^\n]* 0[.]0 tonnes fall[.] Bonds broken: 0";
    const std::string falls = "[^\n]* [1-9][0-9][.][0-9] tonnes fall";
    EXPECT_THAT(finished.out, testing::ContainsRegex("18 modules[^\n]*\n" + stands + ".*front column[^\n]*\n" + stands +
                                                     ".*back column[^\n]*\n" + falls));
}
#endif

TEST(Example, AnUnknownNameListsThoseThereAre) {
    const Finished finished = tools::run_program({SUNDER_SOURCE_DIR "/run", "example", "teapot"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("teapot"), HasSubstr("fracture_cube")));
}

}  // namespace
}  // namespace sunder::cli_test
