// Hollowed solids and thickened sheets: their walls are as thick as was asked, stay under the skin, and can be broken.
#include "checks/auditor.hpp"
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/posing.hpp"
#include "core/targets.hpp"
#include "math/aabb.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory_resource>

namespace sunder::test {
namespace {

BakeOptions hollowed(float thickness, std::uint32_t pieces = 1, std::uint32_t seed = 1) {
    BakeOptions options = flat(pieces, seed);
    options.hollow = thickness;
    return options;
}

/// A ball of radius 1 with a long, thin spike, as one shell.
Shape spiked_ball() {
    Shape shape = ball(10);
    Vec3& top = *std::ranges::max_element(shape.positions, {}, &Vec3::y);
    top.y = 6;
    return shape;
}

/// A unit cube with no bottom.
Shape upturned_tub() {
    Shape shape = box();
    shape.indices.resize(shape.indices.size() - 6);
    return shape;
}

/// The length of matter on the segment.
double matter_along(const Body& body, Vec3 from, Vec3 to) {
    std::vector<Passage> passages;
    must(body.trace(body.standing(), Bullet{from, to, 1e-4F, 1e6F}, passages));
    double length = 0;
    for (const Passage& passage : passages) {
        length += passage.depth;
    }
    return length;
}

/// Hollowing adds no matter to any line, and leaves each nearly a wall's thickness of what it had.
void expect_wall_under_skin(const Shape& shape, float thickness, std::uint32_t seed) {
    const Body solid(bake_shape(shape, hollowed(0)));
    const Body hollow(bake_shape(shape, hollowed(thickness)));
    Dice dice(seed);
    for (int ray = 0; ray < 40; ++ray) {
        const Vec3 target = shape.positions[dice.below(shape.positions.size())];
        const Vec3 way = dice.direction();
        const Vec3 from = sum_of(sum_of(target, {0.013F, 0.007F, 0.011F}), way, -20);
        const Vec3 to = sum_of(from, way, 40);
        const double whole = matter_along(solid, from, to);
        const double left = matter_along(hollow, from, to);
        EXPECT_LE(left, whole + 1e-3);
        EXPECT_GE(left, std::min(whole, 0.8 * thickness) - 1e-3);
    }
}

TEST(Hollow, ABoxKeepsExactWallsAtAnyThickness) {
    for (const float thickness : {0.0005F, 0.01F, 0.1F, 0.4F, 0.5F, 1e30F}) {
        SCOPED_TRACE(thickness);
        const Asset asset = bake_shape(box().turned(3), hollowed(thickness, 12));
        const double inside = std::max(1 - 2.0 * thickness, 0.0);
        const Totals totals = totals_of(asset);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_NEAR(totals.volume / (1 - inside * inside * inside), 1, 0.005);
        EXPECT_NEAR(totals.skin_area, 6, 1e-4);
        EXPECT_EQ(totals.patch_area, 0);
    }
}

TEST(Hollow, CleanShapesWeighWhatTheirWallsDo) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        const Shape shape = random_clean_shape(seed);
        const auto thickness = static_cast<float>(shape.volume() / shape.area() * (seed % 2 == 0 ? 0.02 : 0.2));
        const Asset asset = bake_shape(shape, hollowed(thickness, 8, seed));
        const Totals totals = totals_of(asset);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_NEAR(totals.volume / (shape.area() * thickness), 1, 0.15);
        EXPECT_NEAR(totals.skin_area / shape.area(), 1, 1e-4);
        EXPECT_EQ(totals.patch_area, 0);
    }
}

TEST(Hollow, TheWallStaysUnderTheSkin) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const Shape shape = seed % 2 == 0 ? ball(8, 0.4F, seed) : random_clean_shape(seed);
        expect_wall_under_skin(shape, static_cast<float>(0.6 * shape.volume() / shape.area()), seed);
    }
}

TEST(Hollow, ThinPartsStaySolid) {
    // Two rooms of 3 by 3 by 3, joined by a neck that is 1 across.
    const std::vector<std::string> side{"###.###", "###.###", "###.###"};
    const Shape dumbbell = blocks({side, {"###.###", "#######", "###.###"}, side});
    const Asset asset = bake_shape(dumbbell, hollowed(0.7F));
    const Body body(asset);
    EXPECT_NEAR(matter_along(body, {3.5F, -1, 1.45F}, {3.5F, 4, 1.45F}), 1, 1e-3);
    EXPECT_NEAR(matter_along(body, {1.4F, -1, 1.45F}, {1.4F, 4, 1.45F}), 1.4, 0.1);
    EXPECT_NEAR(totals_of(asset).volume, 55 - 2 * 1.6 * 1.6 * 1.6, 0.8);
    EXPECT_LE(surface_of(mesh_of(asset, FragmentId{0}), Surface::cut).indices.size(), 2 * dumbbell.indices.size());

    const Shape ring = torus(0.1F);
    EXPECT_NEAR(totals_of(bake_shape(ring, hollowed(0.11F))).volume, ring.volume(), 1e-5);
}

TEST(Hollow, AnOpenVesselStaysOpen) {
    const Asset tub = bake_shape(upturned_tub(), hollowed(0.05F, 6));
    EXPECT_EQ(find_fault(tub), "");
    EXPECT_NEAR(totals_of(tub).volume, 1 - 0.9 * 0.9 * 0.95, 0.003);
    EXPECT_NEAR(matter_along(Body(tub), {0.1F, -2, 0.2F}, {0.1F, 2, 0.2F}), 0.05, 1e-3);

    const Asset tube = bake_shape(pipe(0.5F), hollowed(0.02F, 6));
    EXPECT_EQ(find_fault(tube), "");
    EXPECT_NEAR(totals_of(tube).volume / (pipe(0.5F).area() * 0.02), 1, 0.05);
    EXPECT_EQ(matter_along(Body(tube), {0.1F, -2, 0.2F}, {0.1F, 2, 0.2F}), 0);
}

TEST(Hollow, ASheetBecomesASolidBehindItsFront) {
    const Asset asset = bake_shape(square(), hollowed(0.02F, 6));
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.report().sheets, 0U);
    EXPECT_NEAR(totals_of(asset).volume, 0.02, 2e-4);
    EXPECT_GT(totals_of(asset).cut_area, 0.02);
    const Vec3 middle{0.4F, 0.3F, 0};
    EXPECT_EQ(matter_along(Body(asset), sum_of(middle, {0, 0, 1}), sum_of(middle, {0, 0, 0.001F})), 0);
    EXPECT_NEAR(matter_along(Body(asset), sum_of(middle, {0, 0, 1}), sum_of(middle, {0, 0, -1})), 0.02, 1e-3);
}

TEST(Hollow, ASheetDoesNotComeOutThroughAnother) {
    Shape pair = square();
    pair.add(square().reversed().moved({0, 0, -0.01F}));
    const Asset asset = bake_shape(pair, hollowed(0.1F));
    for (const Fragment& fragment : leaves_of(asset)) {
        for (const Vec3 point : drawn(mesh_of(asset, fragment.id)).positions) {
            EXPECT_LE(std::abs(point.z + 0.005F), 0.00501F);
        }
    }
    EXPECT_NEAR(totals_of(asset).volume, 0.018, 0.001);
}

TEST(Hollow, BrokenShapesStayClosedWhateverIsDoneToThem) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        const Shape shape = seed % 2 == 0 ? random_broken_shape(seed) : random_clean_shape(seed);
        const BakeOptions options = hollowed(std::array{0.002F, 0.08F, 0.2F}[seed % 3], 8, seed);
        const Part part = shape.part();
        Body body(must(bake(part, options)));
        Auditor auditor(body, {&part, 1}, options);
        Outcome outcome;
        for (std::uint32_t step = 0; step < 6 && !fragments_of(body).empty(); ++step) {
            const std::uint32_t roll = 100 * seed + step;
            must(step % 2 == 0 ? act_at_random(body, roll, outcome) : harm_at_random(body, roll, outcome));
            auditor.follow(body, outcome);
        }
    }
}

TEST(Hollow, IsTheSameOnThreadsAndOnceStored) {
    Shape shape = spiked_ball();
    shape.add(upturned_tub().moved({3, 0, 0}));
    shape.add(square().moved({-4, 0, 0}));
    const BakeOptions options = hollowed(0.2F, 12);
    const Asset asset = bake_shape(shape, options);
    ThreadPool pool(3);
    EXPECT_EQ(full_digest(must(bake(shape.part(), options, {.parallel_for = pool.parallel_for()}))),
              full_digest(asset));
    std::vector<std::byte> bytes;
    must(asset.save(bytes));
    EXPECT_EQ(full_digest(must(Asset::load(bytes))), full_digest(asset));
}

TEST(Hollow, RefusesAWallThatFloatsCannotHold) {
    const Result<Asset> asset = bake(box().part(), hollowed(1e-5F));
    ASSERT_FALSE(asset);
    EXPECT_EQ(asset.error().code, ErrorCode::limit_exceeded);
}

/// Cancels a bake when that asks for one block more than `count`.
class CancellingMemory final : public std::pmr::memory_resource {
public:
    CancellingMemory(int count, Progress& progress) : left_(count), progress_(progress) {}

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (left_-- == 0) progress_.cancel = true;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    int left_;
    Progress& progress_;
};

TEST(Hollow, StopsWhenCancelled) {
    const Shape shape = spiked_ball();
    for (int count = 0; count < 60; count += 5) {
        SCOPED_TRACE(count);
        Progress progress;
        CancellingMemory memory(count, progress);
        const Result<Asset> asset = bake(shape.part(), hollowed(0.2F, 32), {.memory = &memory, .progress = &progress});
        ASSERT_FALSE(asset);
        EXPECT_EQ(asset.error().code, ErrorCode::canceled);
    }
}

TEST(Hollow, AWallMovesWithItsSkin) {
    script::Subject figure = must(script::builtin_subject("mannequin"));
    figure.options = hollowed(0.02F, 16);
    figure.options.joint_parents = io::joint_parents(*figure.rig);
    for (Part& part : figure.parts) {
        part.material.reset();
    }
    const Body body(must(bake(figure.parts, figure.options)));
    const std::vector<Matrix> pose = Walker().pose(0.25F, 5);
    EXPECT_TRUE(is_sealed(body, body.standing(), pose));

    double at_rest = 0;
    double posed = 0;
    Mesh mesh;
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh));
        at_rest += must(audit(drawn(mesh))).volume;
        posed += must(audit(drawn(mesh, pose))).volume;
    }
    EXPECT_NEAR(posed / at_rest, 1, 0.05);
    figure.options.hollow = 0;
    EXPECT_LT(at_rest, 0.7 * totals_of(must(bake(figure.parts, figure.options))).volume);
}

/// The fraction of the body's mass that is in islands over twice as tall as they are wide.
double stave_fraction(const Body& body) {
    double staves = 0;
    double all = 0;
    for (const Island& island : islands_of(body)) {
        detail::Aabb bounds;
        for (const Hull& hull : must(body.hulls(island.id))) {
            for (const Vec3 point : hull.points) {
                bounds.add(sum_of(point, hull.origin));
            }
        }
        const Vec3 size = bounds.size();
        const double mass = must(body.mass(island.id)).mass;
        all += mass;
        if (size.y > 2 * std::max(size.x, size.z)) staves += mass;
    }
    return staves / all;
}

TEST(Hollow, ABarrelBurstsIntoStaves) {
    const Shape barrel = convex_hull_of(pipe(0.3F).scaled({1, 0.45F, 1}).positions).moved({0, 0.45F, 0});
    BakeOptions options = wood();
    options.hollow = 0.02F;
    const Asset asset = bake_shape(barrel, options);
    const float weight = 9.81F * asset.fragments()[0].mass.mass;
    for (const Harm& harm :
         {Harm{Explosion{{0, 0.45F, 0.31F}, 0.4F, 10'000}}, Harm{Collision{{0, 0, 0.2F}, {0, 1, 0}, 10 * weight}}}) {
        Body body(asset);
        harmed(body, harm);
        EXPECT_GT(stave_fraction(body), 0.5);
    }
    Body body(asset);
    EXPECT_TRUE(harmed(body, Collision{{0, 0, 0.2F}, {0, 1, 0}, weight}).detached.empty());
}

}  // namespace
}  // namespace sunder::test
