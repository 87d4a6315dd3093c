// Rough cracks: both sides fit, the skin only changes hands, and nothing else about a body knows of them.
#include "checks/body_checks.hpp"
#include "checks/drawing.hpp"
#include "core/mesh_sight.hpp"
#include "math/aabb.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace sunder::test {
namespace {

using namespace detail;

BakeOptions roughened(std::uint32_t pieces, std::uint32_t seed = 1) {
    return {.pieces = pieces, .seed = seed, .roughness = 1};
}

Shape rough_slab() {
    return box({}, {1.5F, 1, 0.125F});
}

std::vector<Shape> shapes_to_roughen() {
    return {rough_slab(), ball(24, 0.1F, 1), torus(0.3F, 28), hollow_box({0.5F, 0.5F, 0.5F}, 0.04F).turned(3),
            box({}, {0.3F, 2, 0.3F}).turned(5)};
}

using CrackLine = std::array<Vec3, 2>;

/// The edges that a fragment's cut faces share with its skin, in model space.
std::vector<CrackLine> crack_lines_of(const Mesh& mesh) {
    const auto edges_of = [&](Surface surface) {
        const Shape faces = surface_of(mesh, surface);
        std::set<std::array<float, 6>> edges;
        for (std::size_t i = 0; i < faces.indices.size(); ++i) {
            const Vec3 a = faces.positions[faces.indices[i]];
            const Vec3 b = faces.positions[faces.indices[i - i % 3 + (i + 1) % 3]];
            edges.insert({a.x, a.y, a.z, b.x, b.y, b.z});
        }
        return edges;
    };
    const auto skin = edges_of(Surface::skin);
    std::vector<CrackLine> lines;
    for (const auto& [ax, ay, az, bx, by, bz] : edges_of(Surface::cut)) {
        if (skin.contains({bx, by, bz, ax, ay, az})) lines.push_back({Vec3{ax, ay, az}, Vec3{bx, by, bz}});
    }
    return lines;
}

double total_length(const std::vector<CrackLine>& lines) {
    double sum = 0;
    for (const auto& [from, to] : lines) {
        sum += length(to - from);
    }
    return sum;
}

float gap_to(const std::vector<CrackLine>& lines, Vec3 point) {
    float gap = 1e9F;
    for (const auto& [from, to] : lines) {
        gap = std::min(gap, distance_to_segment(point, from, to));
    }
    return gap;
}

float median_diagonal(const Asset& asset) {
    std::vector<float> diagonals;
    for (const Fragment& leaf : leaves_of(asset)) {
        Aabb box;
        for (const Vec3 point : mesh_of(asset, leaf.id).positions) {
            box.add(point);
        }
        diagonals.push_back(box.diagonal());
    }
    std::ranges::sort(diagonals);
    return diagonals[diagonals.size() / 2];
}

TEST(RoughCracks, LeaveFragmentsClosedWithTheSameVolumeAndSkin) {
    const std::vector<Shape> shapes = shapes_to_roughen();
    for (std::uint32_t seed = 0; seed < 15; ++seed) {
        SCOPED_TRACE(seed);
        const Shape& shape = shapes[seed % shapes.size()];
        BakeOptions options = roughened(12 + 2 * seed, seed);
        options.pattern = seed % 2 == 0 ? Pattern::planes : Pattern::voronoi;
        options.material.grain = seed % 3 == 2 ? 0.8F : 0;
        const Asset asset = bake_shape(shape, options);
        for (const Fragment& leaf : leaves_of(asset)) {
            ASSERT_TRUE(must(audit(mesh_of(asset, leaf.id))).closed);
        }
        const Totals rough = totals_of(asset);
        EXPECT_NEAR(rough.volume / shape.volume(), 1, 1e-4);
        EXPECT_NEAR(rough.skin_area / shape.area(), 1, 1e-3);
        options.roughness = 0;
        EXPECT_GT(rough.cut_area, 1.01 * totals_of(bake_shape(shape, options)).cut_area);
    }
}

TEST(RoughCracks, OfBrokenMeshesAreClosedToo) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        const Shape shape = random_broken_shape(seed);
        const Asset asset = bake_shape(shape, roughened(10, seed));
        for (const Fragment& leaf : leaves_of(asset)) {
            ASSERT_TRUE(must(audit(mesh_of(asset, leaf.id))).closed);
        }
        EXPECT_NEAR(totals_of(asset).volume / totals_of(bake_shape(shape, flat(10, seed))).volume, 1, 2e-3);
    }
}

TEST(RoughCracks, InStoneWanderAndStayNearTheirColliders) {
    for (const Shape& shape : {rough_slab(), ball(24, 0.1F, 1)}) {
        BakeOptions options = stone();
        const Asset rough = bake_shape(shape, options);
        options.roughness = 0;
        const Asset straight = bake_shape(shape, options);
        const float size = median_diagonal(straight);

        double straight_length = 0;
        double rough_length = 0;
        double squares = 0;
        for (const Fragment& leaf : leaves_of(straight)) {
            const Mesh mesh = mesh_of(rough, leaf.id);
            const std::vector<CrackLine> lines = crack_lines_of(mesh_of(straight, leaf.id));
            straight_length += total_length(lines);
            for (const auto& [from, to] : crack_lines_of(mesh)) {
                const float gap = gap_to(lines, lerp(from, to, 0.5F));
                rough_length += length(to - from);
                squares += length(to - from) * gap * gap;
            }
            const Hull collider = collider_of(rough, leaf.id);
            ASSERT_EQ(collider.points, collider_of(straight, leaf.id).points);
            for (const Vec3 point : mesh.positions) {
                ASSERT_LT(height_over(collider, mesh.origin + point), 0.1F * size);
            }
        }
        EXPECT_GT(rough_length / straight_length, 1.04);
        EXPECT_GT(std::sqrt(squares / rough_length), 0.015 * size);
        EXPECT_GT(totals_of(rough).cut_area / totals_of(straight).cut_area, 1.07);
    }
}

TEST(RoughCracks, InWoodSplinterOnlyAcrossTheGrain) {
    const auto lengthening = [](Vec3 normal) {
        BakeOptions options = one_cut({}, normal);
        options.material = wood().material;
        const Shape post = box({}, {0.2F, 1, 0.2F});
        const Asset straight = bake_shape(post, options);
        options.roughness = wood().roughness;
        const FragmentId id = leaves_of(straight)[0].id;
        return total_length(crack_lines_of(mesh_of(bake_shape(post, options), id))) /
               total_length(crack_lines_of(mesh_of(straight, id)));
    };
    EXPECT_GT(lengthening({0, 1, 0}), 1.8);
    EXPECT_LT(lengthening({1, 0, 0}), 1.1);
}

TEST(RoughCracks, KeepTheSkinOnItsSourceAndItsTexture) {
    const Shape shape = ball(16, 0.15F, 2);
    std::vector<Vec2> uvs;
    uvs.reserve(shape.positions.size());
    for (const Vec3 point : shape.positions) {
        uvs.push_back({point.x + 2 * point.z, point.y});
    }
    Part part = shape.part();
    part.uv_sets = {uvs};
    const Asset asset = must(bake(part, roughened(20)));
    for (const Fragment& leaf : leaves_of(asset)) {
        const Mesh mesh = mesh_of(asset, leaf.id, {.sources = true});
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const VertexSource& source = mesh.sources[i];
            if (source.triangle == VertexSource::none) continue;
            const auto corner = [&](std::size_t k) { return shape.positions[shape.indices[3 * source.triangle + k]]; };
            const auto [a, b, c] = source.weights;
            const Vec3 point = mesh.origin + mesh.positions[i];
            ASSERT_GE(std::min({a, b, c}), 0);
            ASSERT_LT(length(corner(0) * a + corner(1) * b + corner(2) * c - point), 1e-5F);
            ASSERT_NEAR(mesh.uv_sets[0][i].x, point.x + 2 * point.z, 1e-4F);
        }
    }
}

TEST(RoughCracks, ShowNothingUntilOneOpens) {
    Body rough(bake_shape(rough_slab(), roughened(40)));
    Body straight(bake_shape(rough_slab(), flat(40)));
    EXPECT_EQ(must(rough.mesh(rough.standing())).positions, must(straight.mesh(straight.standing())).positions);
    Outcome outcome;
    for (Body* body : {&rough, &straight}) {
        must(body->cut(body->standing(), Bore{{0.1F, 0.2F, 2}, {0, 0.1F, -2}, 0.02F}, outcome));
    }
    EXPECT_EQ(must(rough.mesh(rough.standing())).positions, must(straight.mesh(straight.standing())).positions);
}

TEST(RoughCracks, FitBetweenAnIslandAndWhatABurstFrees) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Body body(bake_shape(rough_slab(), roughened(24, seed)));
        Outcome outcome;
        must(body.cut(body.standing(), Burst{{0.2F, 0.1F, 0.125F}, 0.6F, 30}, outcome));
        ASSERT_GT(islands_of(body).size(), 5U);
        double volume = 0;
        double skin_area = 0;
        for (const Island& island : islands_of(body)) {
            const Mesh mesh = must(body.mesh(island.id));
            volume += must(audit(mesh)).volume;
            skin_area += surface_of(mesh, Surface::skin).area();
        }
        EXPECT_NEAR(volume / rough_slab().volume(), 1, 1e-4);
        EXPECT_NEAR(skin_area / rough_slab().area(), 1, 1e-3);
        const Mesh standing = must(body.mesh(body.standing()));
        EXPECT_GT(crack_lines_of(standing).size(), 200U);
    }
}

TEST(RoughCracks, LeaveASliceFlat) {
    Body body(bake_shape(rough_slab(), roughened(24)));
    Outcome outcome;
    const Vec3 normal = unit(Vec3{1, 0.3F, 0.1F});
    must(body.cut(body.standing(), Slice{{}, normal}, outcome));
    for (const Island& island : islands_of(body)) {
        const Shape cut = surface_of(must(body.mesh(island.id)), Surface::cut);
        ASSERT_FALSE(cut.indices.empty());
        for (const std::uint32_t index : cut.indices) {
            ASSERT_NEAR(dot(cut.positions[index], normal), 0, 1e-5F);
        }
    }
    // Each fragment alone has rough cracks that end on the slice, and none goes through it.
    for (const FragmentId id : fragments_of(body)) {
        Mesh mesh;
        must(body.mesh(id, mesh));
        const float side = dot(mesh.origin, normal) > 0 ? 1 : -1;
        for (const Vec3 point : mesh.positions) {
            ASSERT_GT(side * dot(mesh.origin + point, normal), -1e-5F);
        }
    }
}

TEST(RoughCracks, LeaveNoGapInADamagedIsland) {
    const std::vector<Shape> shapes = shapes_to_roughen();
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        BakeOptions options = roughened(30, seed);
        options.material.grain = seed < 5 ? 0 : 0.8F;
        Body body(bake_shape(shapes[seed % shapes.size()], options));
        ASSERT_TRUE(wound_all_over(body, seed, 7));
        const Mesh mesh = must(body.mesh(body.standing()));
        for (const auto [from, to] : lines_past(mesh, Surface::cut, diagonal_of(body.asset()), 150)) {
            ASSERT_EQ(look_along(mesh, from, to).winding, 0);
        }
    }
}

TEST(RoughCracks, TakeNoNoticeOfAKeptPart) {
    const Shape block = box({0, 0.15F, 0}, {0.15F, 0.15F, 0.15F});
    const Shape floor = box({0, -0.1F, 0}, {2, 0.1F, 2});
    std::array parts{block.part(), floor.part()};
    parts[1].role = Role::kept;
    EXPECT_GT(totals_of(must(bake(parts, roughened(20)))).cut_area,
              1.07 * totals_of(must(bake(parts, flat(20)))).cut_area);
}

TEST(RoughCracks, LeaveAnotherMaterialItsRelief) {
    const std::array shapes{box({0, -0.1F, 0}, {1, 0.1F, 0.3F}), box({0, 0.1F, 0}, {1, 0.1F, 0.3F})};
    const auto cut_flesh_triangles = [&](float roughness) {
        std::array parts{shapes[0].part(), shapes[1].part()};
        parts[1].material = material_of(flesh());
        parts[1].interior_slot = 77;
        Body body(must(bake(parts, {.pieces = 12, .roughness = roughness})));
        Outcome outcome;
        must(body.cut(body.standing(), Burst{{0.8F, 0, 0.3F}, 0.4F, 12}, outcome));
        const Mesh mesh = must(body.mesh(body.standing()));
        const auto found = std::ranges::find(mesh.primitives, 77U, &Primitive::slot);
        return found == mesh.primitives.end() ? 0 : found->index_count / 3;
    };
    EXPECT_GT(cut_flesh_triangles(0), 20U);
    EXPECT_EQ(cut_flesh_triangles(1), cut_flesh_triangles(0));
}

TEST(RoughCracks, ChangeOnlyTheBatchesThatOutcomesName) {
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        Body body(bake_shape(torus(0.4F, 90), roughened(60, seed)));
        Drawing drawing(body);
        ASSERT_GT(drawing.meshes().size(), 2U);
        Outcome outcome;
        for (std::uint32_t turn = 0; turn < 12; ++turn) {
            if (!act_at_random(body, 100 * seed + turn, outcome)) continue;
            drawing.follow(body, outcome);
            ASSERT_EQ(drawing.find_fault(body), "");
        }
    }
}

}  // namespace
}  // namespace sunder::test
