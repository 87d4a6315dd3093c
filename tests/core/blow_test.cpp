// Reach, health, islands, anchors and release.
#include "checks/body_checks.hpp"
#include "math/hash.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace sunder::test {
namespace {

using namespace detail;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// Boxes of these lengths along x from 0, each a fragment. Bond i joins fragments i and i + 1, and has area 1.
Asset row_of(const std::vector<float>& lengths, BakeOptions options = flat(1)) {
    float end = 0;
    for (const float length : lengths) {
        options.cells.push_back(Cell::from_box({end + length / 2, 0, 0}, {length / 2, 0.5F, 0.5F}));
        end += length;
    }
    return bake_shape(box({end / 2, 0, 0}, {end / 2, 0.5F, 0.5F}), options);
}

std::vector<FragmentId> ids(std::initializer_list<std::uint32_t> numbers) {
    std::vector<FragmentId> list;
    for (const std::uint32_t number : numbers) {
        list.push_back(FragmentId{number});
    }
    return list;
}

void break_bond(Body& body, std::uint32_t bond, Outcome& outcome, FragmentId keeper = FragmentId::none) {
    must(body.damage(std::array{BondDamage{BondId{bond}}}, outcome, {keeper}));
}

/// The table of severities, worked out for every bond with no index and no cleverness.
class PlainReach {
public:
    PlainReach(const Body& body, IslandId island, Scope scope) : bonds_(bonds_of(body)) {
        for (const FragmentId id : scope == Scope::graph ? fragments_of(body) : fragments_of(body, island)) {
            centers_[id] = must(body.fragment(id)).cell_center;
        }
        std::erase_if(bonds_, [&](const LiveBond& bond) {
            return scope == Scope::island && (bond.health == 0 || !centers_.contains(bond.a));
        });
    }

    const std::vector<LiveBond>& bonds() const { return bonds_; }

    float severity(const Projectile& blow, const Bond& bond) {
        if (ways_.empty()) find_ways(blow.at);
        const auto through = [&](FragmentId end) { return ways_[end] + length(centers_[end] - bond.centroid); };
        return falloff(std::min(through(bond.a), through(bond.b)), blow);
    }

    static float severity(const Slash& blow, const Bond& bond) {
        return falloff(distance_to_segment(bond.centroid, blow.from, blow.to), blow);
    }

    float severity(const Blade& blow, const Bond& bond) {
        const auto side = [](Vec3 a, Vec3 b, Vec3 c, Vec3 point) { return dot(area_vector(a, b, c), point - a) > 0; };
        const Vec3 from = centers_[bond.a];
        const Vec3 to = centers_[bond.b];
        const bool first = side(from, blow.a, blow.b, to);
        const bool is_within = side(from, blow.b, blow.c, to) == first && side(from, blow.c, blow.a, to) == first;
        return is_within && side(blow.a, blow.b, blow.c, from) != side(blow.a, blow.b, blow.c, to) ? 1 : 0;
    }

    static float severity(const Blast& blow, const Bond& bond) {
        return falloff(length(bond.centroid - blow.at), blow);
    }

    static float severity(const Pull& blow, const Bond& bond) {
        return falloff(length(bond.centroid - blow.at), blow) * std::abs(dot(bond.normal, unit(blow.direction)));
    }

    /// It is in no table.
    static float severity(const Impact& /*blow*/, const Bond& /*bond*/) { return nan; }

private:
    static float falloff(float distance, const auto& blow) {
        return std::clamp((blow.outer - distance) / (blow.outer - blow.inner), 0.0F, 1.0F);
    }

    void find_ways(Vec3 at) {
        std::pair nearest{1e9F, FragmentId::none};
        for (const auto& [id, center] : centers_) {
            ways_[id] = 1e9F;
            nearest = std::min(nearest, {length(center - at), id});
        }
        ways_[nearest.second] = 0;
        for (int round = 0; round < 30; ++round) {
            for (const Bond& bond : bonds_) {
                const float span = length(centers_[bond.a] - centers_[bond.b]);
                ways_[bond.a] = std::min(ways_[bond.a], ways_[bond.b] + span);
                ways_[bond.b] = std::min(ways_[bond.b], ways_[bond.a] + span);
            }
        }
    }

    std::vector<LiveBond> bonds_;
    std::map<FragmentId, Vec3> centers_;
    std::map<FragmentId, float> ways_;
};

/// Returns how many bonds it reaches.
std::size_t expect_plain_reach(const Body& body, const Blow& blow, Scope scope) {
    std::vector<Reached> reached;
    must(body.reach(body.standing(), blow, reached, scope));
    std::map<BondId, float> found;
    for (const auto [bond, severity] : reached) {
        EXPECT_TRUE(severity > 0 && (found.empty() || found.rbegin()->first < bond));
        found[bond] = severity;
    }
    PlainReach plain(body, body.standing(), scope);
    for (const LiveBond& bond : plain.bonds()) {
        const float expected = std::visit([&](const auto& kind) { return plain.severity(kind, bond); }, blow);
        EXPECT_NEAR(found[bond.id], expected, 1e-4) << "blow " << blow.index();
    }
    EXPECT_EQ(found.size(), plain.bonds().size());
    return reached.size();
}

TEST(Reach, FollowsItsTableInBothScopesOnABodyThatIsCutAndBroken) {
    std::array<std::size_t, 5> reached{};
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Body body(bake_shape(seed % 2 == 0 ? ball(10, 0.2F, seed) : random_broken_shape(seed), flat(80, seed)), {60});
        Outcome outcome;
        for (std::uint32_t step = 0; step < 8; ++step) {
            must(act_at_random(body, derive_seed(seed, step), outcome));
        }
        const auto point = [&](std::uint32_t i) { return hash_direction(derive_seed(seed, 100 + i)) * 0.8F; };
        const std::array<Blow, 5> blows{Projectile{point(0), 0.2F, 0.9F}, Slash{point(1), point(2), 0.1F, 0.3F},
                                        Blade{point(3), point(4), point(5)}, Blast{point(6), 0.1F, 0.6F},
                                        Pull{point(7), point(8), 0.2F, 0.7F}};
        for (const Blow& blow : blows) {
            reached[blow.index()] += expect_plain_reach(body, blow, Scope::island);
            reached[blow.index()] += expect_plain_reach(body, blow, Scope::graph);
        }
    }
    EXPECT_GT(*std::min_element(reached.begin(), reached.end()), 50U);
}

TEST(Reach, ABladeCountsItsEdgesAndItsOwnPlane) {
    const Body body(row_of({1, 1, 1}));
    std::vector<Reached> reached;
    must(body.reach(body.standing(), Blade{{1, 0, -1}, {1, 0, 1}, {1, 1, 0}}, reached));
    EXPECT_EQ(reached.size(), 1U);
    must(body.reach(body.standing(), Blade{{1.9F, 0, -1}, {1.9F, 0, 1}, {2.1F, 0, 0}}, reached));
    ASSERT_EQ(reached.size(), 1U);
    EXPECT_EQ(reached[0].bond, BondId{1});
}

TEST(Health, IsAreaTimesToughnessAndRepeatedBlowsWearItDown) {
    BakeOptions options = flat(1);
    options.material.toughness = 3;
    Body body(row_of({2, 1}, options));
    Outcome outcome;
    const Blast half_felt{{2, 1, 0}, 0, 2};
    for (const float health : {2.0F, 1.0F, 0.0F}) {
        must(body.strike(body.standing(), half_felt, outcome, {.amount = 2}));
        EXPECT_NEAR(must(body.bond(BondId{0})).health, health, 1e-5);
        EXPECT_EQ(outcome.bonds.changed, std::vector{BondId{0}});
        EXPECT_EQ(outcome.gave_way, health == 0 ? 1U : 0U);
    }
    EXPECT_EQ(fragments_of(body, outcome.detached.at(0)), ids({1}));
    EXPECT_EQ(outcome.broken.at(0).centroid, (Vec3{2, 0, 0}));
}

TEST(Health, AListAddsUpAndABondAtTheThresholdGivesWay) {
    Body body(row_of({1, 1, 1}));
    Outcome outcome;
    must(body.damage(std::array{BondDamage{BondId{1}, 0.25F}, BondDamage{BondId{1}, 0.5F}}, outcome));
    EXPECT_FLOAT_EQ(must(body.bond(BondId{1})).health, 0.25F);
    must(body.strike(body.standing(), Blast{{1, 0.5F, 0}, 0, 1}, outcome, {.threshold = 0.5F}));
    EXPECT_EQ(outcome.broken.size(), 1U);
}

TEST(Islands, TheHeaviestPartKeepsTheIdAndTheLowestFragmentWinsATie) {
    Outcome outcome;
    Body lopsided(row_of({1, 1, 1, 8}));
    break_bond(lopsided, 2, outcome);
    EXPECT_EQ(fragments_of(lopsided, lopsided.standing()), ids({3}));
    EXPECT_EQ(must(lopsided.fragment(FragmentId{3})).form, Form::loose);

    for (const std::vector<float>& lengths : {std::vector<float>{2, 1, 1}, {1, 1, 2}}) {
        Body even(row_of(lengths));
        break_bond(even, lengths[0] == 2 ? 0 : 1, outcome);
        EXPECT_EQ(fragments_of(even, even.standing())[0], FragmentId{0});
    }
}

TEST(Islands, TheGameMayNameThePartThatStands) {
    Body body(row_of({1, 1, 1, 8}));
    Outcome outcome;
    break_bond(body, 0, outcome, FragmentId{0});
    EXPECT_EQ(fragments_of(body, body.standing()), ids({0}));

    // Rubble is struck as the standing body is, and a keeper that is cut has an heir.
    const IslandId rubble = outcome.detached.at(0);
    must(body.cut(rubble, Slice{{1.75F, 0, 0}, {1, 0, 0}}, outcome, {FragmentId{1}}));
    EXPECT_NEAR(volume_of(body, rubble), 0.75, 1e-5);
    EXPECT_EQ(outcome.islands.created.at(0).parent, rubble);
}

TEST(Islands, MassAndHullsAreAboutTheCentreOfMass) {
    const Body body(row_of({1, 3}));
    const MassProperties mass = must(body.mass(body.standing()));
    EXPECT_FLOAT_EQ(mass.mass, 4 * 2400);
    EXPECT_LT(length(mass.center - Vec3{2, 0, 0}), 1e-6);
    EXPECT_NEAR(mass.inertia[0], mass.mass * 2 / 12, 0.01);
    EXPECT_NEAR(mass.inertia[4], mass.mass * 17 / 12, 0.01);
    const std::vector<Hull> hulls = must(body.hulls(body.standing()));
    ASSERT_EQ(hulls.size(), 2U);
    EXPECT_EQ(hulls[1].origin, mass.center);
    EXPECT_NEAR(height_over(hulls[1], {0, 0, 0}), 1, 1e-5);
}

TEST(Anchors, AColumnStandsUntilItsFootIsHitAndThenItsTopFalls) {
    BakeOptions options = flat(30);
    options.anchors = {{{-1, -1, -1}, {1, 0, 1}}};
    Body body(bake_shape(box({0, 2, 0}, {0.2F, 2, 0.2F}), options));
    Outcome outcome;
    must(body.strike(body.standing(), Blast{{5, 0, 0}, 0, 1}, outcome));
    EXPECT_TRUE(outcome.detached.empty() && must(body.island(body.standing())).anchored);

    must(body.strike(body.standing(), Blast{{0, 0.7F, 0}, 0.45F, 0.45F}, outcome));
    EXPECT_LT(must(body.mass(body.standing())).center.y, 0.6F);
    double fallen = 0;
    for (const IslandId island : outcome.detached) {
        fallen += volume_of(body, island);
    }
    EXPECT_GT(fallen, 0.75 * 0.64);
}

TEST(Anchors, HoldOnlyThePartsOfACutFragmentThatReachThem) {
    Body body(row_of({4}));
    Outcome outcome;
    must(body.anchor(body.standing(), {{-1, -1, -1}, {0, 1, 1}}, outcome));
    EXPECT_TRUE(outcome.islands.changed.at(0).anchored);
    must(body.cut(body.standing(), Slice{{1, 0, 0}, {1, 0, 0}}, outcome));
    EXPECT_NEAR(volume_of(body, body.standing()), 1, 1e-5);
    EXPECT_EQ(outcome.detached.size(), 1U);

    // Both halves of an upright slice stand.
    must(body.cut(body.standing(), Slice{{0, 0.1F, 0}, {0, 1, 0}}, outcome));
    EXPECT_TRUE(outcome.detached.empty() && outcome.islands.created.at(0).anchored);
    must(body.unanchor(body.standing(), outcome));
    EXPECT_EQ(outcome.detached, std::vector{body.standing()});
}

TEST(Release, RetiresIdsForGoodAndFreesTheBudget) {
    Body body(row_of({4, 1, 1}), {.budget = 3});
    Outcome outcome;
    const Slice slice{{1, 0, 0}, {1, 0, 0}};
    break_bond(body, 0, outcome);
    const IslandId rubble = outcome.detached.at(0);
    const std::vector<std::byte> before = snapshot_of(body);
    EXPECT_EQ(body.cut(body.standing(), slice, outcome).error().code, ErrorCode::over_budget);
    EXPECT_TRUE(snapshot_of(body) == before && outcome.edit.bytes.empty());

    must(body.release(rubble, outcome));
    must(body.cut(body.standing(), slice, outcome));
    EXPECT_EQ(fragments_of(body), ids({3, 4}));
    EXPECT_EQ(outcome.detached, std::vector{IslandId{2}});
    EXPECT_EQ(body.island(rubble).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.fragment(FragmentId{0}).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.fragment(FragmentId{1}).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.bond(BondId{1}).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.fragment(FragmentId{5}).error().code, ErrorCode::unknown_id);
    EXPECT_EQ(body.mesh(IslandId::none).error().code, ErrorCode::unknown_id);
}

TEST(Refine, KeepsDamageAndEndsWithTheFinestFrontiersBonds) {
    const Asset asset = bake_builtin("humanoid", 34, 0.08F);
    Body body(asset, {.frontier = 6});
    Outcome outcome;
    must(body.damage(std::array{BondDamage{BondId{0}}, BondDamage{BondId{1}, 0.104F * 1.5F / 4}}, outcome));
    while (body.fragment_count() < 34) {
        for (const FragmentId id : fragments_of(body)) {
            must(body.refine(id, outcome));
        }
    }
    EXPECT_EQ(fragments_of(body), asset.finest().fragments);
    EXPECT_EQ(body.island_count(), 2U);
    double lost = 0;
    for (const LiveBond& bond : bonds_of(body)) {
        lost += bond.area - bond.health / 1.5;
    }
    EXPECT_EQ(bonds_of(body).size(), 103U);
    EXPECT_NEAR(lost, 0.0676 + 0.104 / 4, 1e-5);
}

TEST(Launch, PiecesOfASpinningOffCentreCubeKeepItsMomentum) {
    Body body(bake_shape(box({30, 4, -7}), flat(20)));
    const MassProperties whole = must(body.mass(body.standing()));
    const Launch launch{.center = whole.center, .velocity = {1, 2, 3}, .angular_velocity = {0, 5, 0}};
    Outcome outcome;
    must(body.strike(body.standing(), Blast{whole.center, 2, 2}, outcome));
    ASSERT_EQ(body.island_count(), 20U);

    Vec3 momentum;
    float spin = 0;
    for (const Island& island : islands_of(body)) {
        const MassProperties piece = must(body.mass(island.id));
        const Vec3 own = launch_velocity(launch, piece.center, piece.mass) * piece.mass;
        momentum += own;
        spin += cross(piece.center - whole.center, own).y + piece.inertia[4] * 5;
    }
    EXPECT_LT(length(momentum / whole.mass - launch.velocity), 1e-4);
    EXPECT_NEAR(spin / (whole.inertia[4] * 5), 1, 1e-3);
}

TEST(Launch, ChipsFlyAndLimbsFlop) {
    const Launch launch{.throw_velocity = {1, 0, 0}, .reference_mass = 8};
    for (const auto& [mass, speed] :
         {std::pair{8.0F, 1.0F}, {1, 2}, {1e-9F, 2.2F}, {64, 0.5F}, {1e9F, 0.45F}, {nan, 1}}) {
        EXPECT_FLOAT_EQ(launch_velocity(launch, {}, mass).x, speed);
    }
}

TEST(BadBlows, AreRefusedAndChangeNothing) {
    Body body(row_of({1, 1}));
    const std::uint64_t digest = body.digest();
    Outcome outcome;
    for (const Blow& blow : std::vector<Blow>{Projectile{{nan, 0, 0}, 0, 1}, Blast{{}, 2, 1}, Blast{{}, -1, 1},
                                              Slash{{}, {1e30F, 0, 0}, 0, 1}, Pull{{}, {}, 0, 9}, Blast{{}, 0, nan},
                                              Blade{{}, {1, 1, 1}, {2, 2, 2}}}) {
        EXPECT_EQ(body.strike(body.standing(), blow, outcome).error().code, ErrorCode::invalid_input);
        EXPECT_FALSE(body.strike(body.standing(), blow, outcome));
    }
    const Blast all{{}, 9, 9};
    EXPECT_FALSE(body.strike(body.standing(), all, outcome, {.threshold = nan}));
    EXPECT_FALSE(body.strike(body.standing(), all, outcome, {.amount = -1}));
    EXPECT_FALSE(body.strike(body.standing(), all, outcome, {.keeper = FragmentId{7}}));
    EXPECT_FALSE(body.strike(IslandId{1}, all, outcome));
    EXPECT_FALSE(body.damage(std::array{BondDamage{BondId{0}}, BondDamage{BondId{1}}}, outcome));
    EXPECT_FALSE(body.anchor(body.standing(), {{1, 0, 0}, {0, 0, 0}}, outcome));
    EXPECT_EQ(body.digest(), digest);
}

}  // namespace
}  // namespace sunder::test
