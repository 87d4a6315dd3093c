// What holds of a body after any series of blows and cuts.
#include "checks/auditor.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::test {
namespace {

using detail::derive_seed;

constexpr std::uint32_t step_count = 14;

std::uint32_t any_seed() {
    return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
}

/// Clean and broken shapes, supplied cells, sheets and kept parts.
Asset random_asset(std::uint32_t seed) {
    const BakeOptions options = flat(6 + seed % 20, seed);
    switch (derive_seed(seed, 1) % 5) {
        case 0:
            return bake_builtin("humanoid", options.pieces);
        case 1:
            return bake_shape(random_broken_shape(seed), options);
        case 2: {
            const std::array shapes{box(), square().moved({0, 0, 0.6F}), box({0.7F, 0, 0}, {0.3F, 0.1F, 0.1F})};
            std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
            parts[2].role = Role::kept;
            return must(bake(parts, options));
        }
        default:
            return bake_shape(random_clean_shape(seed), options);
    }
}

BodyOptions random_frontier(std::uint32_t seed) {
    return {.frontier = 1 + derive_seed(seed, 2) % 30};
}

RC_GTEST_PROP(History, LocalIslandsEqualAFloodFill, ()) {
    const std::uint32_t seed = any_seed();
    Body body(random_asset(seed), random_frontier(seed));
    Outcome outcome;
    for (std::uint32_t step = 0; step < step_count; ++step) {
        must(act_at_random(body, derive_seed(seed, 10 + step), outcome));
        RC_ASSERT(find_island_fault(body) == "");
    }
}

RC_GTEST_PROP(History, ATwinFedOnlyTheEditsHasTheSameDigest, ()) {
    const std::uint32_t seed = any_seed();
    Body body(random_asset(seed), random_frontier(seed));
    std::vector<std::byte> stored;
    must(body.asset().save(stored));
    Body twin(must(Asset::load(stored)), random_frontier(seed));
    Outcome outcome;
    Outcome echo;
    for (std::uint32_t step = 0; step < step_count; ++step) {
        must(act_at_random(body, derive_seed(seed, 10 + step), outcome));
        must(twin.apply(outcome.edit.bytes, echo));
        RC_ASSERT(twin.digest() == body.digest());
        RC_ASSERT(echo.reached == outcome.reached && echo.gave_way == outcome.gave_way);
        RC_ASSERT(volume_of(echo.ejecta) == volume_of(outcome.ejecta));
        RC_ASSERT((echo.edit.bytes == outcome.edit.bytes));
    }
}

RC_GTEST_PROP(History, ASnapshotAtAnyPointChangesNothing, ()) {
    const std::uint32_t seed = any_seed();
    Body body(random_asset(seed), random_frontier(seed));
    Body saved(body.asset(), random_frontier(seed));
    Outcome outcome;
    Outcome echo;
    for (std::uint32_t step = 0; step < step_count; ++step) {
        must(act_at_random(body, derive_seed(seed, 10 + step), outcome));
        must(act_at_random(saved, derive_seed(seed, 10 + step), echo));
        if (derive_seed(seed, 100 + step) % 3 == 0) saved = must(Body::restore(body.asset(), snapshot_of(saved)));
        RC_ASSERT((echo.edit.bytes == outcome.edit.bytes));
        RC_ASSERT(saved.digest() == body.digest());
    }
    RC_ASSERT((snapshot_of(saved) == snapshot_of(body)));
}

RC_GTEST_PROP(History, AMirrorBuiltFromOutcomesAloneMatchesTheBody, ()) {
    const std::uint32_t seed = any_seed();
    Body body(random_asset(seed), random_frontier(seed));
    Mirror mirror(body);
    Outcome outcome;
    for (std::uint32_t step = 0; step < step_count; ++step) {
        must(act_at_random(body, derive_seed(seed, 10 + step), outcome));
        mirror.follow(outcome);
        RC_ASSERT((mirror == Mirror(body)));
    }
}

RC_GTEST_PROP(History, FragmentsStayClosedAndNoSkinOrVolumeIsLost, ()) {
    const std::uint32_t seed = any_seed();
    const bool is_clean = seed % 3 != 0;
    const Asset asset = bake_shape(is_clean ? random_clean_shape(seed) : random_broken_shape(seed), flat(12, seed));
    Body body(asset, random_frontier(seed));
    std::vector<Plug> ejecta;
    Outcome outcome;
    for (std::uint32_t step = 0; step < step_count; ++step) {
        must(act_at_random(body, derive_seed(seed, 10 + step), outcome, {.releases = false}));
        ejecta.insert(ejecta.end(), outcome.ejecta.begin(), outcome.ejecta.end());
    }
    RC_ASSERT(find_fault(body) == "");

    Totals totals = totals_of(body);
    for (const Plug& plug : ejecta) {
        RC_ASSERT(find_fault(asset, plug.mesh, plug.cell, plug.mass) == "");
        RC_ASSERT(!is_clean || must(audit(plug.mesh)).volume > 0);
        totals.add(plug.mesh, plug.cell);
    }
    Mesh mesh;
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh, {Form::loose}));
        RC_ASSERT(!is_clean || must(audit(mesh)).volume > 0);
    }
    const Totals whole = totals_of(asset);
    RC_ASSERT(std::abs(totals.volume - whole.volume) <= 1e-5 * (std::abs(whole.volume) + whole.collider_volume));
    RC_ASSERT(std::abs(totals.skin_area / whole.skin_area - 1) < 1e-5);
}

TEST(Auditor, NoticesLostSkinAMissingPlugAnOpenOneAndAnUntoldFragment) {
    const Shape shape = ball();
    Body body(bake_shape(shape, flat(4)));
    const Shape larger = shape.scaled({1, 1, 1.01F});
    EXPECT_THROW(Auditor(body, std::array{larger.part()}, flat(4)), std::runtime_error);

    const Auditor auditor(body, std::array{shape.part()}, flat(4));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0, 0, -2}, {0, 0, 2}, 0.1F}, outcome));
    EXPECT_NO_THROW(Auditor(auditor).follow(body, outcome));

    std::array spoilt{outcome, outcome, outcome};
    spoilt[0].ejecta.plugs().pop_back();
    spoilt[1].ejecta[0].mesh.primitives[0].index_count -= 3;
    spoilt[2].fragments.created.pop_back();
    for (const Outcome& wrong : spoilt) {
        EXPECT_THROW(Auditor(auditor).follow(body, wrong), std::runtime_error);
    }
}

}  // namespace
}  // namespace sunder::test
