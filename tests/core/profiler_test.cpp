// The zones that a game's profiler is told of.
#include "checks/body_checks.hpp"

#include <gmock/gmock.h>

#include <string>

namespace sunder::test {
namespace {

/// Writes the zones as nested brackets, less their prefix: "apply(carve()rebond())".
class ZoneLog {
public:
    Profiler profiler() {
        return {.begin =
                    [this](const char* zone) {
                        open_.push_back(zone);
                        text_ += std::string(zone).substr(std::string("sunder.").size()) + "(";
                    },
                .end =
                    [this](const char* zone) {
                        EXPECT_EQ(zone, open_.back());
                        open_.pop_back();
                        text_ += ")";
                    }};
    }

    std::string take() { return std::exchange(text_, {}); }

private:
    std::vector<const char*> open_;
    std::string text_;
};

TEST(Profiler, SeesEachStageOfABakeWhichItDoesNotChange) {
    ZoneLog log;
    const Shape shape = ball();
    const Services services{.profiler = log.profiler()};
    const Asset asset = must(bake(shape.part(), flat(8), services));
    EXPECT_EQ(log.take(), "bake(repair()roots()fracture()weigh()bonds())");
    EXPECT_EQ(asset.digest(), bake_shape(shape, flat(8)).digest());

    must(bake_modes(asset, {.count = 2}, services));
    EXPECT_EQ(log.take(), "modes()");
}

TEST(Profiler, SeesEachStageOfAShot) {
    ZoneLog log;
    Body body(bake_shape(ball(), flat(8)));
    body.set_profiler(log.profiler());
    Outcome outcome;
    std::optional<Hit> hit;

    must(body.cast_ray(body.standing(), {0, 0, 2}, {0, 0, -2}, hit));
    must(body.cut(body.standing(), Bore{{0, 0, 2}, {0, 0, -2}, 0.1F}, outcome));
    EXPECT_EQ(log.take(), "ray()resolve()apply(carve()ejecta()shards()rebond()islands())");
    must(body.strike(body.standing(), Blast{{0, 1, 0}, 0.1F, 0.2F}, outcome));
    EXPECT_EQ(log.take(), "resolve()apply(islands())");
    must(body.mesh(body.standing()));
    EXPECT_THAT(log.take(), testing::MatchesRegex(R"(mesh\((hidden_faces\(\)|t_junctions\(\))+\))"));
    must(body.mesh(body.standing()));
    must(body.hulls(body.standing()));
    snapshot_of(body);
    EXPECT_EQ(log.take(), "mesh()colliders()snapshot()");
}

TEST(Profiler, HasEveryZoneClosedByACallThatFailsAndCanBeTakenAway) {
    ZoneLog log;
    Body body(bake_shape(ball(), flat(8)), {.budget = 8});
    body.set_profiler(log.profiler());
    Outcome outcome;
    const Slice slice{{}, {1, 2, 3}};
    EXPECT_EQ(body.cut(body.standing(), slice, outcome).error().code, ErrorCode::over_budget);
    EXPECT_EQ(log.take(), "resolve()apply(carve())");

    body.set_profiler({});
    must(body.mesh(body.standing()));
    EXPECT_EQ(log.take(), "");
}

}  // namespace
}  // namespace sunder::test
