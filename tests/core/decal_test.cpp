// The ring of bullet marks. allocation_test.cpp counts what it allocates.
#include "checks/body_checks.hpp"
#include "core/effects.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

namespace sunder::test {
namespace {

constexpr Vec3 white{1, 1, 1};

/// On the plane z = 0, from its front.
Shot shot_at(std::uint64_t number, float x = 0, float y = 0) {
    return {number, Hit{.point = {x, y, 0}, .normal = {0, 0, 1}}};
}

Shape shape_of(Decals& decals) {
    Shape shape;
    for (const DecalVertex& vertex : decals.vertices()) {
        shape.indices.push_back(static_cast<std::uint32_t>(shape.positions.size()));
        shape.positions.push_back(vertex.position);
    }
    return shape;
}

double fan_area(double radius) {
    return 1.5 * std::numbers::sqrt3 * radius * radius;
}

RC_GTEST_PROP(Decals, AMarkIsALiftedFanOfSixDarkAtTheCentreAndWhiteAtTheRim, ()) {
    const std::uint32_t seed = some_seed();
    const Vec3 normal = detail::hash_direction(seed);
    const Vec3 at = detail::hash_direction(seed + 1);
    Decals decals;
    RC_ASSERT(decals.add({seed, Hit{.point = at, .normal = detail::operator*(normal, 7.0F)}}) == 1U);
    const std::span<const DecalVertex> fan = decals.vertices();
    RC_ASSERT(fan.size() == 18U);
    const Vec3 center = detail::operator+(at, detail::operator*(normal, 0.002F));
    for (std::size_t i = 0; i < fan.size(); i += 3) {
        RC_ASSERT(distance_between(fan[i].position, center) < 1e-6F && fan[i].color.x < 0.05F);
        RC_ASSERT(std::abs(distance_between(fan[i + 1].position, center) - 0.05F) < 1e-6F);
        RC_ASSERT(fan[i + 1].color == white && fan[i + 2].color == white);
        const Vec3 facing = detail::area_vector(fan[i].position, fan[i + 1].position, fan[i + 2].position);
        RC_ASSERT(detail::dot(detail::unit(facing), normal) > 0.9999F);
    }
}

TEST(Decals, AShotWithNoNumberIsNeverARepeat) {
    Decals decals;
    for (int i = 0; i < 3; ++i) {
        EXPECT_EQ(decals.add({.entry = shot_at(0).entry}), 1U);
    }
    EXPECT_EQ(decals.add(shot_at(0)), 1U);
    EXPECT_EQ(decals.count(), 4U);
}

TEST(Decals, AFullRingIs1152VerticesAndOverwritesItsOldest) {
    Decals decals;
    for (std::uint32_t number = 0; number < 100; ++number) {
        decals.add(shot_at(number, static_cast<float>(number)));
    }
    EXPECT_EQ(decals.count(), 64U);
    const std::span<const DecalVertex> vertices = decals.vertices();
    ASSERT_EQ(vertices.size(), 1152U);
    for (std::size_t mark = 0; mark < 64; ++mark) {
        EXPECT_EQ(vertices[18 * mark].position.x, 36.0F + static_cast<float>(mark));
    }
}

TEST(Decals, MultipliedInOverlappingMarksDarkenAndNoneBrightens) {
    Decals decals;
    decals.add(shot_at(0));
    decals.add(shot_at(1));
    const std::span<const DecalVertex> vertices = decals.vertices();
    EXPECT_LT(vertices[0].color.x * vertices[18].color.x, vertices[0].color.x);
    for (const DecalVertex& vertex : vertices) {
        EXPECT_EQ(detail::min(detail::max(vertex.color, {}), white), vertex.color);
    }
}

TEST(Decals, FadeByTheClockTheSameAt30And240FramesASecond) {
    Shot shot = shot_at(0);
    shot.time = 0.013;
    const auto centers_each_second = [&](int rate) {
        Decals decals;
        std::vector<float> centers;
        for (int frame = 1; frame <= 26 * rate; ++frame) {
            decals.set_clock(static_cast<double>(frame) / rate);
            if (static_cast<double>(frame) / rate >= *shot.time) decals.add(shot);
            const std::span<const DecalVertex> vertices = decals.vertices();
            if (frame % rate == 0 && !vertices.empty()) centers.push_back(vertices[0].color.x);
        }
        EXPECT_TRUE(decals.vertices().empty() && decals.count() == 0);
        return centers;
    };
    const std::vector<float> slow = centers_each_second(30);
    EXPECT_EQ(slow, centers_each_second(240));
    ASSERT_EQ(slow.size(), 25U);
    for (std::size_t second = 1; second <= 25; ++second) {
        EXPECT_NEAR(slow[second - 1], 0.04 + 0.96 * (static_cast<double>(second) - 0.013) / 25, 1e-6);
    }
}

TEST(Decals, AShotIsTakenOnceInAnyOrderEvenAfterItsMarkIsOverwritten) {
    Decals decals({.slots = 2});
    for (const std::uint64_t number : {5000, 5002, 5001, 3978, 5003}) {
        EXPECT_EQ(decals.add(shot_at(number)), 1U) << number;
        EXPECT_EQ(decals.add(shot_at(number)), 0U);
    }
    decals.set_clock(1);
    for (const std::uint64_t number : {5000, 5001, 5002, 3978, 0}) {
        EXPECT_EQ(decals.add(shot_at(number)), 0U);
    }
    EXPECT_EQ(decals.add(shot_at(~std::uint64_t{0})), 1U);
}

TEST(Decals, OnlySurfacesAreMarkedAndARoundThroughACrateMarksBothFaces) {
    Decals decals;
    EXPECT_EQ(decals.add({0}), 0U);
    EXPECT_EQ(decals.add({1, Hit{.point = {1, 2, 3}}}), 0U);
    EXPECT_TRUE(decals.vertices().empty());

    const Shape crate = box({}, {0.5F, 0.5F, 0.01F});
    Shot through{2, Hit{.point = {0, 0, 0.01F}, .normal = {0, 0, 1}},
                 Hit{.point = {0, 0, -0.01F}, .normal = {0, 0, -1}}};
    through.receiver = {crate.positions, crate.indices};
    EXPECT_EQ(decals.add(through), 2U);
    const std::span<const DecalVertex> vertices = decals.vertices();
    ASSERT_EQ(vertices.size(), 36U);
    EXPECT_NEAR(vertices[0].position.z, 0.012, 1e-6);
    EXPECT_NEAR(vertices[18].position.z, -0.012, 1e-6);
}

TEST(Decals, EmptyOnANewRoundOrWhenTheClockRunsBackwards) {
    Decals decals;
    decals.set_clock(10, 3);
    Shot old = shot_at(7);
    old.time = 10;
    decals.add(old);
    decals.set_clock(10, 3);
    decals.set_clock(not_a_number, 3);
    EXPECT_EQ(decals.count(), 1U);

    decals.set_clock(11, 4);
    EXPECT_EQ(decals.add(old), 0U);
    EXPECT_TRUE(decals.vertices().empty());
    EXPECT_EQ(decals.add(shot_at(7)), 1U);

    decals.set_clock(9, 4);
    EXPECT_TRUE(decals.vertices().empty());
    // In a replay it shows again when its time comes.
    EXPECT_EQ(decals.add(old), 1U);
    EXPECT_EQ(decals.count(), 0U);
    decals.set_clock(10, 4);
    EXPECT_EQ(decals.count(), 1U);
}

RC_GTEST_PROP(Decals, AClippedMarkHangsOverNoEdge, ()) {
    const std::uint32_t seed = some_seed();
    const Shape crate = box({0.5F, 0.5F, -0.5F});
    const bool at_corner = seed % 2 == 0;
    Shot shot = shot_at(seed, 0, at_corner ? 0 : 0.3F);
    shot.receiver = {crate.positions, crate.indices};
    Decals decals;
    RC_ASSERT(decals.add(shot) == 1U);
    for (const DecalVertex& vertex : decals.vertices()) {
        RC_ASSERT(vertex.position.x > -1e-7F && vertex.position.y > -1e-7F);
        RC_ASSERT(std::abs(vertex.position.z - 0.002F) < 1e-7F);
        const float outward = distance_between(vertex.position, {0, shot.entry->point.y, 0.002F}) / 0.05F;
        RC_ASSERT(vertex.color.x > outward - 1e-4F && vertex.color.x < 0.041F + outward * 1.155F);
    }
    const double share = shape_of(decals).area() / fan_area(0.05);
    RC_ASSERT(std::abs(share - (at_corner ? 0.25 : 0.5)) < (at_corner ? 0.01 : 1e-5));
}

TEST(Decals, OnAFineCurvedMeshAMarkFollowsTheSurfaceWithinItsCapacity) {
    const Shape globe = ball(60);
    for (const std::uint32_t most : {6U, 48U, 1024U}) {
        Decals decals({.mark_triangles = most});
        const Vec3 top = globe.positions[globe.positions.size() / 2];
        Shot shot{0, Hit{.point = top, .normal = top}};
        shot.radius = 0.2F;
        shot.receiver = {globe.positions, globe.indices};
        ASSERT_EQ(decals.add(shot), 1U) << most;
        EXPECT_LE(decals.vertices().size(), 3 * most);
        for (const DecalVertex& vertex : decals.vertices()) {
            EXPECT_NEAR(detail::length(vertex.position), 1.002, 0.001);
        }
        EXPECT_EQ(shape_of(decals).area() > 0.99 * fan_area(0.2), most == 1024);
    }
}

TEST(Decals, ASheetIsMarkedFromEitherSideAndAMissedReceiverNotAtAll) {
    const Shape sheet = square().unjoined();
    const Vec3 middle = detail::lerp(sheet.positions[0], sheet.positions[2], 0.5F);
    Decals decals({.slots = 2});
    Shot shot{0, Hit{.point = middle, .normal = {0, 0, 1}}, Hit{.point = middle, .normal = {0, 0, -1}}};
    shot.receiver.positions = sheet.positions;
    EXPECT_EQ(decals.add(shot), 2U);
    shot.number = 1;
    shot.receiver.origin = {0, 0, 1};
    EXPECT_EQ(decals.add(shot), 0U);
    EXPECT_EQ(decals.vertices().size(), 36U);
}

TEST(Decals, AMarkOnABodyFollowsItsFragment) {
    Body body(bake_shape(box(), flat(2)));
    Shot shot{.body = 9, .island = body.standing(), .rest_to_world = translation({0, 0, 4})};
    must(body.cast_ray(body.standing(), {0.4F, 0, 2}, {0.4F, 0, 0}, shot.entry));
    Decals decals;
    decals.add(shot);
    decals.add(shot_at(1));
    EXPECT_LT(distance_between(decals.vertices()[0].position, {0.4F, 0, 4.502F}), 1e-5F);

    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0.3F, 0, 0}, {1, 0, 0}}, outcome));
    const IslandId sliver = outcome.detached.at(0);
    decals.follow(9, outcome);
    decals.place(9, sliver, quarter_turn({5, 0, 0}));
    decals.place(9, body.standing(), translation({-9, 0, 0}));
    decals.place(8, sliver, translation({-9, 0, 0}));
    decals.place(0, IslandId::none, translation({-9, 0, 0}));
    EXPECT_LT(distance_between(decals.vertices()[0].position, {5, 0.4F, 0.502F}), 1e-5F);
    EXPECT_EQ(decals.vertices()[18].position.x, 0);

    must(body.release(sliver, outcome));
    decals.follow(8, outcome);
    EXPECT_EQ(decals.count(), 2U);
    decals.follow(9, outcome);
    EXPECT_EQ(decals.count(), 1U);

    shot.number = 2;
    decals.add(shot);
    decals.forget(9);
    decals.forget(0);
    EXPECT_EQ(decals.count(), 1U);
}

/// A wall whose front is the plane z = 0, with its bullet marks.
struct MarkedWall {
    static constexpr float radius = 0.05F;

    explicit MarkedWall(std::uint32_t pieces, const DecalOptions& options = {})
        : body(bake_shape(box({0, 0, -0.05F}, {0.3F, 0.3F, 0.05F}), flat(pieces))), decals(options) {}

    /// Clipped to the wall as it is now, unless it is to be a plain fan.
    void mark(const Hit& face, bool is_clipped) {
        const Mesh mesh = must(body.mesh(body.standing()));
        Shot shot{.entry = face, .radius = radius, .island = body.standing()};
        if (is_clipped) shot.receiver = {mesh.positions, mesh.indices, mesh.origin};
        decals.add(shot);
    }

    void mark_at(float x, float y) { mark(hit_at(x, y).value(), false); }

    void shoot(std::span<const Bore> bores) {
        must(body.cut(body.standing(), bores, outcome));
        decals.follow(0, outcome);
    }

    /// On the front of any island, all being at rest.
    std::optional<Hit> hit_at(float x, float y) const {
        std::vector<Island> islands;
        body.islands(islands);
        std::optional<Hit> hit;
        for (std::size_t i = 0; i < islands.size() && !hit; ++i) {
            must(body.cast_ray(islands[i].id, {x, y, 1}, {x, y, -1e-5F}, hit));
        }
        return hit;
    }

    /// The area of the marks at the front that has no wall behind it, sampled at 16 points of each triangle.
    double floating_area() {
        const std::span<const DecalVertex> vertices = decals.vertices();
        double area = 0;
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            const Vec3 a = vertices[i].position;
            const Vec3 b = vertices[i + 1].position;
            const Vec3 c = vertices[i + 2].position;
            if (std::min({a.z, b.z, c.z}) < 0.0019F) continue;
            for (const float outward : {0.35F, 0.61F, 0.79F, 0.94F}) {
                for (const float along : {0.125F, 0.375F, 0.625F, 0.875F}) {
                    const Vec3 point = detail::lerp(a, detail::lerp(b, c, along), outward);
                    if (!hit_at(point.x, point.y)) area += detail::area_vector(a, b, c).z / 32;
                }
            }
        }
        return area;
    }

    /// As a fraction of one whole mark.
    double marked() { return shape_of(decals).area() / fan_area(radius); }

    Body body;
    Decals decals;
    Outcome outcome;
};

/// Straight through the wall, with a regular polygon for its section.
Bore bore_at(float x, float y, float radius, Split split, std::uint32_t sides = 8) {
    return {{x, y, 1}, {x, y, -1}, radius, sides, 0, 0, 1, split};
}

/// As a fraction of one whole mark.
double section_of(const Bore& bore) {
    const double area = bore.sides / 2.0 * std::sin(2 * std::numbers::pi / bore.sides) * bore.radius * bore.radius;
    return area / fan_area(MarkedWall::radius);
}

Split some_split(std::uint32_t seed) {
    return seed % 2 == 0 ? Split::never : Split::always;
}

RC_GTEST_PROP(Decals, AMarkKeepsItsSizeAroundItsOwnHole, ()) {
    const std::uint32_t seed = some_seed();
    const Vec3 spread = detail::hash_direction(seed);
    const Bore bore =
        bore_at(spread.x / 5, spread.y / 5, 0.02F + spread.z / 70, some_split(seed), seed % 3 == 0 ? 24 : 8);
    MarkedWall wall(seed % 5 == 0 ? 1 : 6);
    wall.shoot({&bore, 1});
    RC_PRE(wall.outcome.ejecta.summaries().size() == wall.outcome.fragments.retired.size());
    wall.mark(wall.outcome.entry.value(), true);
    RC_ASSERT(std::abs(wall.marked() - (1 - section_of(bore))) < 0.03);
    RC_ASSERT(wall.floating_area() < 0.02 * fan_area(MarkedWall::radius));
}

TEST(Decals, AMarkKeepsItsSizeAroundItsOwnHoleInAFineCurvedMesh) {
    Body body(bake_shape(ball(120), flat(4)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0.3F, 0.2F, 2}, {}, 0.02F}, outcome));
    const Mesh mesh = must(body.mesh(body.standing()));
    Decals decals;
    decals.add({.entry = outcome.entry, .radius = 0.07F, .receiver = {mesh.positions, mesh.indices, mesh.origin}});
    EXPECT_GT(shape_of(decals).area(), 0.85 * fan_area(0.07));
}

RC_GTEST_PROP(Decals, LaterHolesAreCutOutOfAMark, ()) {
    const std::uint32_t seed = some_seed();
    const Vec3 spread = detail::hash_direction(seed);
    MarkedWall wall(1);
    wall.mark_at(0, 0);
    const Bore narrow = bore_at(0, 0, 0.005F, some_split(seed));
    wall.shoot({&narrow, 1});
    RC_ASSERT(std::abs(wall.marked() - (1 - section_of(narrow))) < 1e-3);

    const Bore wider = bore_at(spread.x / 100, spread.y / 100, 0.025F, some_split(seed / 2));
    wall.shoot({&wider, 1});
    RC_ASSERT(std::abs(wall.marked() - (1 - section_of(wider))) < 1e-3);

    const Bore widest = bore_at(0, 0, 0.06F, some_split(seed / 4));
    wall.shoot({&widest, 1});
    RC_ASSERT(wall.decals.count() == 0U);
}

RC_GTEST_PROP(Decals, NoMarkFloatsAfterVolleysThatCrossAndCrumble, ()) {
    std::uint32_t seed = some_seed();
    MarkedWall wall(seed % 2 == 0 ? 2 : 40);
    for (const float x : {-0.1F, 0.0F, 0.1F}) {
        wall.mark_at(x, 0);
    }
    for (int volley = 0; volley < 3; ++volley) {
        std::array<Bore, 6> bores;
        for (Bore& bore : bores) {
            const Vec3 spread = detail::hash_direction(++seed);
            bore = {{spread.x / 8, spread.y / 12, 0.01F}, {spread.x / 6, spread.z / 12, -0.3F}, 0.018F};
            bore.split = seed % 7 == 0 ? Split::always : Split::never;
        }
        wall.shoot(bores);
        // A mark goes whole with a part that comes off, and the wall's later holes are then none of its own.
        if (!wall.outcome.detached.empty()) break;
    }
    RC_ASSERT(wall.floating_area() < 0.03 * fan_area(MarkedWall::radius));
}

TEST(Decals, AMarkLosesWhatLayOnANeighbourThatCrumbled) {
    MarkedWall wall(1);
    BakeOptions halves = flat(2);
    halves.pattern = Pattern::voronoi;
    halves.sites = {{-0.1F, 0, -0.05F}, {0.1F, 0, -0.05F}};
    wall.body = Body(bake_shape(box({0, 0, -0.05F}, {0.3F, 0.3F, 0.05F}), halves));
    wall.mark_at(-1e-5F, 0);
    wall.mark_at(0.06F, 0);
    const std::array bores{bore_at(0.18F, 0.15F, 0.11F, Split::never), bore_at(0.18F, -0.15F, 0.11F, Split::never)};
    wall.shoot(bores);
    ASSERT_EQ(wall.body.fragment_count(), 1U);
    EXPECT_EQ(wall.decals.count(), 1U);
    EXPECT_NEAR(wall.marked(), 0.5, 1e-3);
}

TEST(Decals, ABoreLeavesTheMarksOfOtherIslandsAndTheFarSideOfAPit) {
    MarkedWall wall(1);
    wall.mark_at(0, 0);
    const Bore pit{{0, 0, -1}, {0, 0, -0.09F}, 0.02F};
    wall.shoot({&pit, 1});
    EXPECT_EQ(wall.decals.vertices().size(), 18U);

    must(wall.body.cut(wall.body.standing(), Slice{{0, 0, -0.02F}, {0, 0, 1}}, wall.outcome));
    wall.decals.follow(0, wall.outcome);
    const Bore through = bore_at(0, 0, 0.03F, Split::never);
    wall.shoot({&through, 1});
    EXPECT_FALSE(wall.outcome.ejecta.empty());
    EXPECT_EQ(wall.decals.vertices().size(), 18U);
}

TEST(Decals, ABoreLeavesTheMarkOnAKeptPart) {
    const std::array shapes{box({0, 0, -0.05F}, {0.3F, 0.3F, 0.05F}), box({0, 0, -0.2F}, {0.3F, 0.3F, 0.1F})};
    std::array parts{shapes[0].part(), shapes[1].part()};
    parts[0].role = Role::kept;
    MarkedWall wall(1);
    wall.body = Body(must(bake(parts, flat(2))));
    wall.mark_at(0, 0);
    const Bore through = bore_at(0, 0, 0.02F, Split::never);
    wall.shoot({&through, 1});
    EXPECT_FALSE(wall.outcome.ejecta.empty());
    EXPECT_EQ(wall.decals.vertices().size(), 18U);
}

TEST(Decals, BadNumbersMakeNoMark) {
    Decals decals({.slots = 0, .mark_triangles = 0, .fade = not_a_number, .lift = endless});
    std::uint64_t number = 0;
    for (const float bad : {not_a_number, endless}) {
        EXPECT_EQ(decals.add(shot_at(number++, bad)), 0U);
        EXPECT_EQ(decals.add({number++, Hit{.normal = {bad, 0, 0}}}), 0U);
        EXPECT_EQ(decals.add({.number = number++, .entry = shot_at(0).entry, .radius = bad}), 0U);
        EXPECT_EQ(decals.add({.number = number++, .entry = shot_at(0).entry, .time = bad}), 0U);
        EXPECT_EQ(decals.add({.number = number++, .entry = shot_at(0).entry, .rest_to_world = translation({bad})}), 0U);
    }
    EXPECT_EQ(decals.add({.number = number++, .entry = shot_at(0).entry, .radius = -1}), 0U);

    const std::vector<Vec3> points{{-1, -1, 0}, {1, -1, 0}, {not_a_number, 1, 0}};
    const std::vector<std::uint16_t> indices{0, 1, 2, 0, 1, 9, 0};
    EXPECT_EQ(decals.add({.number = number++, .entry = shot_at(0).entry, .receiver = {points, indices}}), 0U);
    EXPECT_TRUE(decals.vertices().empty());
    EXPECT_EQ(decals.add(shot_at(number)), 1U);
}

}  // namespace
}  // namespace sunder::test
