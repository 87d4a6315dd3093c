// An island's batches are its visible surface, and an outcome names those that changed.
#include "checks/counting_memory.hpp"
#include "checks/drawing.hpp"
#include "core/gunfire.hpp"
#include "core/mesh_sight.hpp"
#include "geometry/outline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace sunder::test {
namespace {

using namespace detail;

std::vector<BatchId> batches_of(const Body& body) {
    std::vector<BatchId> batches;
    body.batches(batches);
    return batches;
}

void expect_same_meshes(const Drawing& followed, const Drawing& fresh) {
    ASSERT_EQ(followed.meshes().size(), fresh.meshes().size());
    for (const auto& [id, mesh] : fresh.meshes()) {
        const Mesh& own = followed.meshes().at(id);
        EXPECT_TRUE(own.key == mesh.key && own.positions == mesh.positions && own.normals == mesh.normals &&
                    own.indices == mesh.indices);
    }
}

/// The mean width of the widest slit or pinhole in a surface. Each is a loop of edges that no triangle has the other
/// way.
double widest_gap(const Mesh& mesh) {
    std::map<std::array<float, 3>, Index> ids;
    std::vector<Vec3> points;
    const auto id_of = [&](std::size_t corner) {
        const Vec3 place = mesh.positions[mesh.indices[corner]];
        const auto [entry, is_new] = ids.try_emplace({place.x, place.y, place.z}, count_of(points));
        if (is_new) points.push_back(place);
        return entry->second;
    };
    Array<Edge> open;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const Edge edge{id_of(corner), id_of(corner % 3 == 2 ? corner - 2 : corner + 1)};
        if (edge.from != edge.to) open.push_back(edge);
    }
    cancel_opposed(open);
    if (open.empty()) return 0;
    const Loops loops = chain_loops(open, std::pmr::get_default_resource());
    double widest = 0;
    for (Index loop = 0; loop < loops.count(); ++loop) {
        double perimeter = 0;
        for (std::size_t i = 0; i < loops[loop].size(); ++i) {
            perimeter += length(points[loops[loop][i]] - points[loops[loop][(i + 1) % loops[loop].size()]]);
        }
        const double area = length(area_vector(points, loops[loop])) / 2;
        widest = std::max(widest, 2 * area / perimeter);
    }
    return widest;
}

/// Shoots at the body, and now and then does something else to it.
void play(Body& body, Drawing& drawing, std::uint32_t seed, int count) {
    Dice dice(seed);
    Outcome outcome;
    for (int step = 0; step < count && body.island(body.standing()); ++step) {
        const Bore bore = random_shot(dice, step % 2 == 0 ? 0.9F : 0.15F);
        must(step % 25 == 24 ? act_at_random(body, dice.seed(), outcome, {.releases = false})
                             : body.cut(body.standing(), bore, outcome));
        drawing.follow(body, outcome);
        ASSERT_EQ(drawing.find_fault(body), "") << "at step " << step;
    }
}

TEST(Batches, FollowedFromOutcomesAreThoseOfABodyRestoredFromASnapshot) {
    Shape two_shells = ball(40, 0.1F, 1).scaled({1, 1, 0.3F});
    two_shells.add(torus(0.3F, 40).scaled({0.8F, 0.8F, 0.8F}));
    const std::vector shapes{slab(), ball(50, 0.2F, 2).scaled({1, 1, 0.4F}), two_shells, pipe(0.8F, 1500)};
    for (std::uint32_t seed = 0; seed < shapes.size(); ++seed) {
        SCOPED_TRACE(seed);
        BakeOptions options = seed % 2 == 0 ? stone() : flesh();
        options.pieces = 40;
        Body body(bake_shape(shapes[seed], options));
        Drawing drawing(body);
        play(body, drawing, seed, seed == 0 ? 250 : 60);
        EXPECT_GT(drawing.meshes().size(), body.island_count());
        std::vector<std::byte> save;
        must(body.save(save));
        expect_same_meshes(drawing, Drawing(must(Body::load(save))));
    }
}

TEST(Batches, TogetherAreTheIslandsSurfaceWithNoGap) {
    // From 3 on, each leaves a corner of a cut face open that is too small to show in its area.
    for (const std::uint32_t seed : {0U, 1U, 3U, 4U, 24U, 30U, 45U, 68U}) {
        SCOPED_TRACE(seed);
        Body body(bake_shape(seed % 2 == 0 ? slab() : ball(50, 0.2F, seed).scaled({1, 1, 0.2F}), flat(40, seed)));
        Drawing drawing(body);
        play(body, drawing, seed, 150);
        ASSERT_GT(drawing.meshes().size(), body.island_count());
        for (const Island& island : islands_of(body)) {
            const Mesh mesh = drawing.joined(island.id);
            EXPECT_EQ(mesh.indices.size(), must(body.mesh(island.id)).indices.size());
            // Where several planes nearly meet, rounding can leave a slit that is far too thin to see.
            EXPECT_LT(widest_gap(mesh), 5e-6);
            EXPECT_NEAR(must(audit(mesh)).volume, volume_of(body, island.id), 1e-5);
        }
    }
}

TEST(Batches, WithReliefAndSofteningHaveNoGapToLookThrough) {
    BakeOptions options = flesh();
    options.pieces = 40;
    Body body(bake_shape(slab(), options));
    Drawing drawing(body);
    play(body, drawing, 7, 150);
    const Mesh mesh = drawing.joined(body.standing());
    for (const auto [from, to] : lines_past(mesh, Surface::cut, diagonal_of(body.asset()), 300)) {
        ASSERT_EQ(look_along(mesh, from, to).winding, 0);
    }
}

TEST(Batches, StayBoundedAndAShotNamesFewOfThem) {
    Body body(bake_shape(slab(), flat(40)));
    Drawing drawing(body);
    const Vec3 origin = drawing.meshes().begin()->second.origin;
    Dice dice(1);
    Outcome outcome;
    std::size_t named = 0;
    for (int shot = 0; shot < 400; ++shot) {
        must(body.cut(body.standing(), random_shot(dice, 0.95F, 0.008F), outcome));
        drawing.follow(body, outcome);
        if (shot >= 300) named += outcome.batches.created.size() + outcome.batches.changed.size();
    }
    EXPECT_GE(drawing.meshes().size(), 8U);
    EXPECT_LT(named, 250U);
    EXPECT_EQ(widest_gap(drawing.joined(body.standing())), 0);
    for (const auto& [id, mesh] : drawing.meshes()) {
        EXPECT_LE(mesh.indices.size() / 3, max_batch_triangles);
        EXPECT_EQ(mesh.origin, origin);
    }
}

TEST(Batches, OfAnUndamagedSubjectHaveAboutAsManyTrianglesAsItsSource) {
    for (const Shape& shape : {box(), ball(24, 0.2F), torus(0.3F, 100)}) {
        const std::size_t source_count = shape.indices.size() / 3;
        const Body body(bake_shape(shape, flesh()));
        const Drawing drawing(body);
        EXPECT_GE(drawing.triangle_count(), source_count);
        EXPECT_LE(drawing.triangle_count(), source_count * 13 / 10);
        EXPECT_TRUE(must(audit(drawing.joined(body.standing()))).closed);
    }
}

TEST(Batches, OfIntactBodiesAreSharedAndStaySoAwayFromAHit) {
    const Asset asset = bake_shape(ball(100), flat(60));
    const Drawing intact{Body(asset)};
    CountingMemory memory;
    Body body(asset, {.memory = &memory});
    const std::size_t held = memory.held;
    EXPECT_EQ(intact.find_fault(body), "");
    EXPECT_EQ(memory.held, held);

    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0, 0, 2}, {0, 0, 0.9F}, 0.01F}, outcome));
    ASSERT_FALSE(outcome.ejecta.empty());
    const auto is_shared = [&](BatchId id) {
        return intact.meshes().contains(id) && intact.meshes().at(id).key == must(body.mesh_key(id));
    };
    EXPECT_GE(std::ranges::count_if(batches_of(body), is_shared), std::ssize(intact.meshes()) - 3);
}

TEST(Batches, ThatTheBodyLacksAreRefused) {
    Body body(bake_shape(slab(), flat(4)));
    const BatchId batch = batches_of(body).at(0);
    Mesh mesh;
    for (const std::uint32_t region : {0U, 2U, 0xFFFFFFFFU}) {
        EXPECT_EQ(body.mesh(BatchId{batch.island, region}, mesh).error().code, ErrorCode::unknown_id);
    }
    EXPECT_EQ(body.mesh_key(BatchId{}).error().code, ErrorCode::unknown_id);
    Outcome outcome;
    must(body.release(body.standing(), outcome));
    EXPECT_EQ(outcome.batches.retired, std::vector{batch});
    EXPECT_EQ(body.mesh(batch, mesh).error().code, ErrorCode::retired_id);
}

}  // namespace
}  // namespace sunder::test
