// Bores, slices, bursts, rays and merged meshes.
#include "checks/body_checks.hpp"
#include "math/hash.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace sunder::test {
namespace {

using namespace detail;

/// A square channel with no taper, whose section is 2 radius^2.
Bore square_bore(Vec3 from, Vec3 to, float radius) {
    return {.from = from, .to = to, .radius = radius, .sides = 4, .jaggedness = 0, .flare = 0};
}

std::optional<Hit> cast(const Body& body, Vec3 from, Vec3 to) {
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), from, to, hit));
    return hit;
}

/// Where the ray lands on the standing body, or far away.
Vec3 landing(const Body& body, Vec3 from, Vec3 to) {
    return cast(body, from, to).value_or(Hit{.point = {99, 99, 99}}).point;
}

double cut_area(const Body& body) {
    return surface_of(must(body.mesh(body.standing())), Surface::cut).area();
}

TEST(Bore, GoesThroughAndTellsWhere) {
    Body body(bake_shape(box(), flat(20)));
    Outcome outcome;
    must(body.cut(body.standing(), square_bore({0.1F, 0.2F, 900}, {0.1F, 0.2F, -900}, 0.1F), outcome));
    EXPECT_NEAR(volume_of(outcome.ejecta), 0.02, 1e-6);
    EXPECT_NEAR(volume_of(body, body.standing()), 0.98, 1e-5);
    EXPECT_NEAR(outcome.wall_area, 0.4 * std::numbers::sqrt2, 1e-5);
    EXPECT_GE(cut_area(body), outcome.wall_area);
    EXPECT_FALSE(cast(body, {0.1F, 0.2F, 2}, {0.1F, 0.2F, -2}));

    const Hit entry = outcome.entry.value_or(Hit{});
    const Hit exit = outcome.exit.value_or(Hit{});
    EXPECT_LT(length(entry.point - Vec3{0.1F, 0.2F, 0.5F}) + length(entry.normal - Vec3{0, 0, 1}), 1e-5);
    EXPECT_LT(length(exit.point - Vec3{0.1F, 0.2F, -0.5F}) + length(exit.normal - Vec3{0, 0, -1}), 1e-5);
    EXPECT_TRUE(body.fragment(entry.fragment) && body.fragment(exit.fragment));
    for (const Plug& plug : outcome.ejecta) {
        EXPECT_LT(plug.direction.z, -0.9F);
        EXPECT_EQ(body.fragment(plug.parent).error().code, ErrorCode::retired_id);
    }
}

TEST(Bore, ThatEndsInsideLeavesAPit) {
    Body body(bake_shape(box(), flat(8)));
    Outcome outcome;
    must(body.cut(body.standing(), square_bore({0, 0, 0.5F}, {0, 0, 0.2F}, 0.1F), outcome));
    EXPECT_NEAR(volume_of(outcome.ejecta), 0.006, 1e-6);
    EXPECT_TRUE(outcome.entry && !outcome.exit);
    EXPECT_LT(length(landing(body, {0, 0, 2}, {0, 0, -2}) - Vec3{0, 0, 0.2F}), 1e-5);
    EXPECT_EQ(body.island_count(), 1U);
}

TEST(Bore, HasNoOpeningWhereOneShellIsBuriedInAnother) {
    Shape shape = box({}, {1, 1, 1});
    shape.add(box({0, 0, 1}, {0.3F, 0.3F, 0.2F}));
    const Asset asset = bake_shape(shape, flat(4));
    Outcome outcome;
    must(Body(asset).cut(IslandId{0}, Bore{{0, 0, 3}, {0, 0, 0}, 0.05F}, outcome));
    EXPECT_TRUE(outcome.entry && !outcome.exit);
    must(Body(asset).cut(IslandId{0}, Bore{{0, 0, 0}, {0, 0, 3}, 0.05F}, outcome));
    EXPECT_FALSE(outcome.entry);
    EXPECT_NEAR(outcome.exit.value_or(Hit{}).point.z, 1.2, 1e-5);
}

TEST(Bore, GivesTheNextIdsByRisingParentAndKeepsAllEarlierDamage) {
    Body body(bake_builtin("humanoid", 6));
    Outcome outcome;
    must(body.damage(std::array{BondDamage{BondId{0}}, BondDamage{BondId{1}, 0.104F * 1.5F / 2}}, outcome));
    Bore bore = square_bore({-1, 0.1F, 0}, {0, 0.1F, 0}, 0.05F);
    bore.split = Split::always;
    must(body.cut(body.standing(), bore, outcome));

    std::uint32_t next = 6;
    for (const FragmentChange& shard : outcome.fragments.created) {
        EXPECT_EQ(shard.parent, FragmentId{next < 11 ? 0U : 2U});
        EXPECT_EQ(shard.id, FragmentId{next++});
    }
    EXPECT_EQ(next, 15U);
    EXPECT_EQ(body.island_count(), 2U);
    double lost = 0;
    for (const LiveBond& bond : bonds_of(body)) {
        lost += bond.area - bond.health / 1.5;
    }
    EXPECT_NEAR(lost, 0.0676 + (0.104 - 0.005) / 2, 1e-5);
}

TEST(Bore, AMissOrTheSameShotAgainChangesNothing) {
    Body body(bake_shape(torus(0.3F), flat(12)));
    Outcome outcome;
    const Bore shot{{1, 2, 0.1F}, {0.9F, -2, 0}, 0.08F};
    must(body.cut(body.standing(), shot, outcome));
    ASSERT_FALSE(outcome.ejecta.empty());
    const std::vector<std::byte> before = snapshot_of(body);
    for (const Bore& again : {shot, Bore{{0, 2, 0}, {0, -2, 0}, 0.3F}, Bore{{9, 9, 9}, {9, 9, 0}, 1}}) {
        must(body.cut(body.standing(), again, outcome));
        EXPECT_TRUE(outcome.ejecta.empty() && !outcome.entry && snapshot_of(body) == before);
    }
}

TEST(Bore, JustBesideAHoleThrowsOutPlugsThatAreEachInOnePart) {
    const Asset asset = bake_shape(box(), flat(1));
    Outcome outcome;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Body body(asset);
        Bore shot{.from = {0, 0, 1}, .to = {0, 0, 0.4F}, .radius = 0.03F, .jaggedness = 0.7F, .shatter = 2};
        must(body.cut(body.standing(), shot, outcome));
        shot.from = shot.from + hash_direction(seed) * 0.002F;
        shot.to = shot.to + hash_direction(seed + 100) * 0.006F;
        must(body.cut(body.standing(), shot, outcome));
        for (const Plug& plug : outcome.ejecta) {
            EXPECT_TRUE(must(audit(Hull{.points = plug.mesh.positions, .indices = plug.mesh.indices})).sphere) << seed;
        }
    }
}

TEST(Bore, OfAnyCalibreWorksAtAnySizeAndPlace) {
    for (const auto& [size, place] : {std::pair{0.001F, 0.0F}, {1, 0}, {1000, 0}, {64, 100000}}) {
        for (const float calibre : {2e-5F, 1e-3F, 0.2F}) {
            Body body(bake_shape(box().scaled({size, size, size}).moved({place, 0, 0}), flat(8)));
            Outcome outcome;
            must(body.cut(body.standing(), square_bore({place, 0, size}, {place, 0, -size}, calibre * size), outcome));
            EXPECT_NEAR(volume_of(outcome.ejecta) / (2.0 * calibre * calibre * size * size * size), 1, 0.02);
            EXPECT_EQ(body.island_count(), 1U);
            EXPECT_EQ(find_fault(body), "");
        }
    }
}

TEST(Bore, WiderThanARodShootsItOffAndWiderThanAnIslandRetiresIt) {
    Body body(bake_shape(box({}, {2, 0.1F, 0.1F}), flat(1)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{1, 0, 1}, {1, 0, -1}, 0.3F}, outcome));
    ASSERT_EQ(outcome.detached.size(), 1U);
    const IslandId tip = outcome.detached[0];
    EXPECT_GT(must(body.mass(tip)).center.x, 1.2F);
    must(body.cut(tip, Bore{{1, 0, 1}, {1, 0, -1}, 9}, outcome));
    EXPECT_EQ(outcome.islands.retired.at(0).id, tip);
}

TEST(Bore, LeavesLoosePartsTiedAndKeptPartsWhole) {
    const std::array shapes{box(), box({0.8F, 0, 0}, {0.05F, 0.05F, 0.05F}), box({0, 0, 0.6F}, {0.2F, 0.2F, 0.1F})};
    std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[2].role = Role::kept;
    Body body(must(bake(parts, flat(2))));
    Outcome outcome;
    must(body.cut(body.standing(), square_bore({0.1F, 0, 2}, {0.1F, 0, -2}, 0.6F / 4), outcome));
    EXPECT_NEAR(volume_of(outcome.ejecta), 0.045, 1e-6);
    must(body.cut(body.standing(), square_bore({0.5F, 0, 2}, {0.5F, 0, -2}, 0.1F), outcome));
    EXPECT_EQ(body.island_count(), 1U);
    EXPECT_TRUE(must(body.fragment(FragmentId{1})).kept);
}

TEST(Bore, DropsAPartThatTouchedOnlyThePlug) {
    Shape shape = box();
    shape.add(box({0.5505F, 0, 0}, {0.05F, 0.05F, 0.05F}));
    Body body(bake_shape(shape, flat(1)));
    Outcome outcome;
    must(body.cut(body.standing(), square_bore({-1, 0, 0}, {0.5002F, 0, 0}, 0.2F), outcome));
    ASSERT_EQ(outcome.detached.size(), 1U);
    EXPECT_NEAR(volume_of(body, outcome.detached[0]), 0.001, 1e-6);
}

TEST(Bore, HasFlatWallsWhateverTheRelief) {
    BakeOptions options = flat(1);
    options.relief = 1;
    Body body(bake_shape(box(), options));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0, 0, 1}, {0, 0, -1}, 0.1F}, outcome));
    EXPECT_NEAR(totals_of(body).volume + volume_of(outcome.ejecta), 1, 1e-5);
}

TEST(Bore, ThreeHundredShotsInAPlankAndOneAlongACutLeaveClosedFragments) {
    Body body(bake_shape(box({}, {1, 0.15F, 0.02F}), flat(8)));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0.5F, 0, 0}, {1, 0, 0}, 0.02F}, outcome));
    double removed = 0;
    for (std::uint32_t shot = 0; shot < 300; ++shot) {
        const float x = shot == 0 ? 0.5F : 1.9F * random_unit(shot, 0) - 0.95F;
        const float y = 0.26F * random_unit(shot, 1) - 0.13F;
        must(body.cut(body.standing(), Bore{.from = {x, y, 1}, .to = {x, y, -1}, .radius = 0.0045F, .shatter = 1},
                      outcome));
        removed += volume_of(outcome.ejecta);
        EXPECT_LE(outcome.fragments.created.size(), 48U);
    }
    EXPECT_EQ(find_fault(body), "");
    EXPECT_NEAR((totals_of(body).volume + removed) / 0.024, 1, 1e-5);
    EXPECT_GT(volume_of(body, body.standing()), 0.97 * 0.024);
}

TEST(Slice, SeversExactlyThereAndItsBondsAreItsCaps) {
    Body body(bake_shape(box(), flat(30)));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 0.2F, 0}, {0, 3, 0}}, outcome));
    ASSERT_EQ(outcome.detached.size(), 1U);
    EXPECT_NEAR(volume_of(body, outcome.detached[0]), 0.3, 1e-5);
    double area = 0;
    for (const LiveBond& bond : outcome.broken) {
        area += bond.area;
    }
    EXPECT_NEAR(area, 1, 1e-5);
    EXPECT_NEAR(cut_area(body), 1, 1e-5);
}

TEST(Slice, AlongAJointCutsNothingAndAlongAnOuterFaceChangesNothing) {
    Body body(bake_builtin("humanoid", 12));
    Outcome outcome;
    const std::uint64_t digest = body.digest();
    must(body.cut(body.standing(), Slice{{0, -0.92F, 0}, {0, 1, 0}}, outcome));
    EXPECT_EQ(body.digest(), digest);
    must(body.cut(body.standing(), Slice{{0, 0.32F, 0}, {0, 1, 0}}, outcome));
    EXPECT_TRUE(outcome.fragments.created.empty());
    EXPECT_NEAR(volume_of(body, outcome.detached.at(0)), 0.26 * 0.28 * 0.26, 1e-6);
}

TEST(Slice, WithARadiusTakesOneLegAndOnlyNicksTheOther) {
    for (const std::uint32_t pieces : {6U, 34U}) {
        Body body(bake_builtin("humanoid", pieces));
        Outcome outcome;
        must(body.cut(body.standing(), Slice{{-0.13F, -0.6F, 0}, {0, 1, 0}, 0.18F}, outcome));
        ASSERT_EQ(outcome.detached.size(), 1U);
        EXPECT_NEAR(volume_of(body, outcome.detached[0]), 0.22 * 0.32 * 0.24, 1e-6);
    }
}

TEST(Slice, WithARadiusWearsAThinSectionByWhatItCovers) {
    for (const Shape& shape : {square(), box({0.5F, 0.5F, 0}, {0.5F, 0.5F, 0.002F})}) {
        for (const auto& [x, radius, left] :
             {std::tuple{0.5F, 0.05F, 0.9F}, {0.85F, 0.3F, 0.55F}, {0.5F, 0.3F, 0.0F}}) {
            Body body(bake_shape(shape, flat(1)));
            Outcome outcome;
            must(body.cut(body.standing(), Slice{{x, 0.4F, 0}, {0, 1, 0}, radius}, outcome));
            const LiveBond bond = bonds_of(body).at(0);
            EXPECT_NEAR(bond.health / bond.area, left, 0.005);
        }
    }
}

TEST(Slice, LeavesFragmentsSeatedUntilTheyAreLooseAndTheirMeshesFollow) {
    BakeOptions options = flesh();
    options.pieces = 2;
    options.cells = {Cell::from_box({-0.25F, 0, 0}, {0.25F, 0.5F, 0.5F}),
                     Cell::from_box({0.25F, 0, 0}, {0.25F, 0.5F, 0.5F})};
    Body body(bake_shape(box(), options));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0.4F, 0, 0}, {1, 0, 0}}, outcome));
    ASSERT_EQ(body.fragment_count(), 3U);
    for (const FragmentId id : fragments_of(body)) {
        const LiveFragment fragment = must(body.fragment(id));
        const Form form = fragment.island == body.standing() ? Form::seated : Form::loose;
        EXPECT_EQ(fragment.form, form);
        Mesh mesh;
        must(body.mesh(id, mesh));
        EXPECT_EQ(mesh.key, must(body.mesh_key(id, {form})));
        EXPECT_EQ(mesh.key, must(body.mesh_key(id)));
        EXPECT_NE(must(body.mesh_key(id, {Form::seated})), must(body.mesh_key(id, {Form::loose})));
    }
}

TEST(Slice, NearAKeptHatNeverLeavesItAlone) {
    const std::array shapes{box({}, {1, 1, 1}), box({0, 1.2F, 0}, {0.5F, 0.4F, 0.5F})};
    std::array parts{shapes[0].part(), shapes[1].part()};
    parts[1].role = Role::kept;
    const Asset asset = must(bake(parts, flat(32, 0xC0FFEE)));
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Body body(asset);
        Outcome outcome;
        const Slice slice{Vec3{0, 0.8F, 0} + hash_direction(seed) * 0.1F,
                          Vec3{0, 1, 0} + hash_direction(~seed) * 0.15F};
        must(body.cut(body.standing(), slice, outcome));
        EXPECT_EQ(body.island_count(), 2U) << seed;
    }
}

TEST(Slice, FreesEachRungOfALadderInItsPlace) {
    const Vec3 place{40, -7, 300};
    Shape nailed = box({0.5F, 2.5F, 0.5F}, {0.5F, 2.5F, 0.6F});
    nailed.add(box({4.5F, 2.5F, 0.5F}, {0.5F, 2.5F, 0.6F}));
    for (const float y : {0.5F, 2.5F, 4.5F}) {
        nailed.add(box({2.5F, y, 0.5F}, {2, 0.5F, 0.5F}));
    }
    for (const Shape& ladder : {blocks({{"#####", "#...#", "#####", "#...#", "#####"}}), nailed}) {
        for (const std::uint32_t pieces : {1U, 16U}) {
            Body body(bake_shape(ladder.moved(place), flat(pieces)));
            Outcome outcome;
            must(body.cut(body.standing(), Slice{place + Vec3{1, 0, 0}, {1, 0, 0}}, outcome));
            must(body.cut(body.standing(), Slice{place + Vec3{4, 0, 0}, {1, 0, 0}}, outcome));
            ASSERT_EQ(body.island_count(), 5U);
            std::set<float> heights;
            for (const Island& island : islands_of(body)) {
                const Vec3 center = must(body.mass(island.id)).center - place;
                if (std::abs(center.x - 2.5F) > 1e-3F) continue;
                EXPECT_NEAR(volume_of(body, island.id), 3, 1e-3);
                heights.insert(std::round(100 * center.y));
            }
            EXPECT_EQ(heights, (std::set<float>{50, 250, 450}));
        }
    }
}

TEST(Slice, CutsATieAndSendsAKeptPartWholeToOneSide) {
    const std::array shapes{box(), box({0, 2, 0}, {0.4F, 0.4F, 0.4F}), box({1, -0.4F, 0}, {0.55F, 0.05F, 0.05F})};
    std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[2].role = Role::kept;
    Body body(must(bake(parts, flat(3))));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 1.4F, 0}, {0, 1, 0}}, outcome));
    EXPECT_NEAR(volume_of(body, outcome.detached.at(0)), 0.512, 1e-5);
    must(body.cut(body.standing(), Slice{{0.7F, 0, 0}, {1, 0, 0}}, outcome));
    EXPECT_TRUE(outcome.detached.empty());
    must(body.cut(body.standing(), Slice{{0.3F, 0, 0}, {1, 0, 0}}, outcome));
    EXPECT_NEAR(volume_of(body, outcome.detached.at(0)), 0.2 + 0.011, 1e-5);
}

TEST(Slice, AHundredGenerationsDeepStaysClosedAndSimple) {
    Body body(bake_shape(box(), flat(1)));
    Outcome outcome;
    for (std::uint32_t generation = 1; generation <= 100; ++generation) {
        const Vec3 normal = hash_direction(generation % 5);
        const float reach = 0.45F - 0.003F * static_cast<float>(generation);
        must(body.cut(body.standing(), Slice{normal * reach, normal}, outcome));
        must(body.release(outcome.detached.at(0), outcome));
    }
    const Mesh mesh = must(body.mesh(body.standing()));
    EXPECT_EQ(must(body.fragment(fragments_of(body).at(0))).depth, 100U);
    EXPECT_EQ(find_fault(body), "");
    EXPECT_LE(mesh.primitives.size(), 2U);
    EXPECT_LE(mesh.indices.size(), 3U * 64);
}

TEST(Burst, IsFineAtTheMiddleAndFreesOnlyTheInnerPart) {
    for (const Shape& shape : {square().moved({-0.5F, -0.5F, 0}), box({}, {0.5F, 0.5F, 0.005F}), box({0, 0, -0.5F})}) {
        Body body(bake_shape(shape, flat(1)));
        const Totals whole = totals_of(body);
        Outcome outcome;
        const Vec3 at{0.1F, 0.05F, 0};
        must(body.cut(body.standing(), Burst{at, 0.3F, 60}, outcome));
        EXPECT_TRUE(body.fragment_count() >= 55 && body.fragment_count() <= 90) << body.fragment_count();
        EXPECT_GT(outcome.detached.size(), 25U);

        std::map<float, float> mass_by_distance;
        for (const IslandId island : outcome.detached) {
            const MassProperties mass = must(body.mass(island));
            mass_by_distance[length(mass.center - at)] = mass.mass;
        }
        EXPECT_LT(mass_by_distance.rbegin()->first, 0.33F);
        EXPECT_LT(5 * mass_by_distance.begin()->second, mass_by_distance.rbegin()->second);
        EXPECT_EQ(find_fault(body), "");
        EXPECT_NEAR(totals_of(body).skin_area, whole.skin_area, 1e-5);
        EXPECT_NEAR(totals_of(body).volume, whole.volume, 1e-5);
    }
}

TEST(Burst, LeavesFarFragmentsTheirIds) {
    Body body(bake_shape(box({}, {4, 0.5F, 0.1F}), flat(32)));
    Outcome outcome;
    must(body.cut(body.standing(), Burst{{3, 0, 0.1F}, 0.3F}, outcome));
    ASSERT_FALSE(outcome.fragments.retired.empty());
    for (const FragmentChange& retired : outcome.fragments.retired) {
        EXPECT_LT(height_over(collider_of(body.asset(), retired.id), {3, 0, 0.1F}), 0.3F);
    }
}

TEST(Burst, TwiceInOnePlaceLeavesNoWafers) {
    const Asset asset = bake_shape(ball(16), flat(6));
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        Body body(asset);
        Outcome outcome;
        const Burst burst{hash_direction(seed), 0.4F, 12};
        must(body.cut(body.standing(), burst, outcome));
        must(body.cut(body.standing(), burst, outcome));
        Mesh mesh;
        for (const FragmentChange& made : outcome.fragments.created) {
            must(body.mesh(made.id, mesh));
            EXPECT_GT(must(audit(mesh)).volume, 1e-5 * must(audit(mesh)).area) << seed;
        }
    }
}

TEST(Ray, AimedAtASeamDoesNotSlipThrough) {
    for (const char* name : {"pane", "wall"}) {
        const Body body(bake_builtin(name, 200));
        const float front = body.asset().report().bounds_max.z;
        for (const LiveBond& bond : bonds_of(body)) {
            const Vec3 at{bond.centroid.x, bond.centroid.y, 0};
            EXPECT_NEAR(landing(body, at + Vec3{0, 0, 1}, at - Vec3{0, 0, 1}).z, front, 1e-4);
        }
    }
}

TEST(Ray, MeetsTheSkinOrAnOpenFaceButNoHiddenOne) {
    Body body(bake_shape(torus(0.3F, 40), flat(24)));
    const Hit hit = cast(body, {1e6F, 0, 0}, {0, 0, 0}).value_or(Hit{});
    EXPECT_NEAR(hit.point.x, 1.3, 1e-3);
    EXPECT_GT(hit.normal.x, 0.9F);
    EXPECT_LT(height_over(collider_of(body.asset(), hit.fragment), hit.point), 0.02F);
    EXPECT_FALSE(cast(body, {0, 2, 0}, {0, -2, 0}));
    EXPECT_FALSE(cast(body, {3, 0, 0}, {1.4F, 0, 0}));

    Body block(bake_shape(box(), flat(40)));
    EXPECT_NEAR(landing(block, {-0.4F, 0.1F, 0.2F}, {9, 0.1F, 0.2F}).x, 0.5, 1e-5);
    Outcome outcome;
    must(block.cut(block.standing(), Slice{{0.2F, 0, 0}, {1, 0, 0}}, outcome));
    EXPECT_NEAR(landing(block, {9, 0.1F, 0.2F}, {-9, 0.1F, 0.2F}).x, 0.2, 1e-5);
}

TEST(IslandMesh, OfAnIntactBodyIsItsSkinWithAKeyThatBodiesShare) {
    const Shape shape = torus(0.3F);
    BakeOptions options = flesh();
    options.pieces = 20;
    Body body(bake_shape(shape, options));
    const Mesh mesh = must(body.mesh(body.standing()));
    ASSERT_EQ(mesh.primitives.size(), 1U);
    EXPECT_NEAR(must(audit(mesh)).area / shape.area(), 1, 1e-5);
    EXPECT_EQ(mesh.origin, must(body.mass(body.standing())).center);
    EXPECT_EQ(mesh.key, must(Body(body.asset()).mesh(body.standing())).key);

    Outcome outcome;
    must(body.strike(body.standing(), Blast{{1, 0, 0}, 0.6F, 0.6F}, outcome));
    const Mesh wounded = must(body.mesh(body.standing()));
    EXPECT_EQ(wounded.primitives.size(), 2U);
    EXPECT_NE(wounded.key, mesh.key);
}

TEST(BadCuts, AreRefusedAndChangeNothing) {
    Body body(bake_shape(box(), flat(4)));
    const std::uint64_t digest = body.digest();
    const Vec3 up{0, 1, 0};
    Outcome outcome;
    for (const Cut& cut : std::vector<Cut>{
             Bore{up, up, 0.1F}, Bore{up, {}, 0}, Bore{up, {}, NAN}, Bore{up, {NAN, 0, 0}, 1}, Bore{up, {}, 1, 2},
             Bore{up, {}, 1, 25}, Bore{up, {}, 1, 8, 2}, Bore{up, {}, 1, 8, 0, -1}, Bore{up, {}, 1, 8, 0, 0, 0},
             Bore{up, {}, 1, 8, 0, 0, 13}, Slice{{}, {}}, Slice{{}, up, -1}, Slice{{}, up, 0}, Slice{{NAN, 0, 0}, up},
             Burst{{}, 0}, Burst{{}, 1, 0}, Burst{{}, 1, 5000}, Burst{{}, 1, 9, {NAN, 0, 0}}}) {
        const Status status = body.cut(body.standing(), cut, outcome);
        EXPECT_TRUE(!status && status.error().code == ErrorCode::invalid_input);
    }
    EXPECT_EQ(body.digest(), digest);
}

TEST(ExtremeCuts, SucceedAndMakeEditsThatApply) {
    const Asset asset = bake_shape(box().scaled({1e-5F, 1e-5F, 1e-5F}), flat(4));
    const Vec3 far{1e15F, -1e15F, 1e15F};
    for (const Cut& cut : std::vector<Cut>{Bore{far, -far, 1e-6F}, Bore{far, {}, 1e15F, 3, 1, 100},
                                           Slice{far, {1e-30F, 0, 0}}, Slice{{}, far, 1e15F}, Burst{far, 1e15F, 4096},
                                           Burst{{}, 1e15F, 1, far}, Burst{{}, 1e-9F, 300}}) {
        Body body(asset);
        Body twin(asset);
        Outcome outcome;
        must(body.cut(body.standing(), cut, outcome));
        EXPECT_EQ(find_fault(body), "");
        must(twin.apply(outcome.edit.bytes, outcome));
        EXPECT_EQ(twin.digest(), body.digest());
    }
}

}  // namespace
}  // namespace sunder::test
