// What drawn meshes carry, and how the look options shape them.
#include "checks/checks.hpp"
#include "geometry/ray.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace sunder::test {
namespace {

using namespace detail;

/// A ball whose every channel is a known function of position.
struct PaintedBall {
    PaintedBall() {
        for (const Vec3 p : shape.positions) {
            const Vec3 tangent = unit(cross(Vec3{0.3F, 1, 0.1F}, p));
            tangents.push_back({tangent.x, tangent.y, tangent.z, -1});
            first_uvs.push_back({p.x, p.y});
            second_uvs.push_back({p.z, 2 * p.x});
            colors.push_back({p.x, p.y, p.z, 0.5F});
            joints.push_back({3, 900, 0, 0});
            weights.push_back({(1 + p.y) / 2, (1 - p.y) / 2, 0, 0});
        }
    }

    Part part() const {
        return {.positions = shape.positions,
                .indices = shape.indices,
                .normals = shape.positions,
                .tangents = tangents,
                .uv_sets = {first_uvs, second_uvs},
                .color_sets = {colors},
                .joints = joints,
                .weights = weights,
                .slot = 4,
                .interior_slot = 9,
                .tag = 1234};
    }

    Shape shape = ball(12);
    std::vector<Vec4> tangents;
    std::vector<Vec2> first_uvs;
    std::vector<Vec2> second_uvs;
    std::vector<Vec4> colors;
    std::vector<Joints> joints;
    std::vector<Vec4> weights;
};

float weight_of_joint(const Mesh& mesh, std::size_t vertex, std::uint16_t joint) {
    const auto [x, y, z, w] = mesh.weights[vertex];
    const std::array<float, 4> weights{x, y, z, w};
    float sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        if (mesh.joints[vertex][i] == joint) sum += weights[i];
    }
    return sum;
}

void expect_painted(const Mesh& mesh, std::size_t i, const Shape& shape) {
    const Vec3 p = mesh.positions[i] + mesh.origin;
    EXPECT_GT(dot(mesh.normals[i], unit(p)), 0.99999F);
    EXPECT_EQ(mesh.tangents[i].w, -1);
    EXPECT_LT(length(Vec3{mesh.uv_sets[0][i].x, mesh.uv_sets[0][i].y, mesh.uv_sets[1][i].x} - p), 1e-5F);
    EXPECT_LT(length(xyz(mesh.color_sets[0][i]) - p), 1e-5F);

    const VertexSource& source = mesh.sources[i];
    const auto corner = [&](std::size_t k) { return shape.positions[shape.indices[3 * source.triangle + k]]; };
    EXPECT_LT(length(corner(0) * source.weights.x + corner(1) * source.weights.y + corner(2) * source.weights.z - p),
              1e-5F);
    EXPECT_EQ(source.tag, 1234U);
}

TEST(Mesh, EveryAttributeFollowsTheSkin) {
    PaintedBall painted;
    painted.shape = painted.shape.reversed();
    const Asset asset = must(bake(painted.part()));
    for (const FragmentId id : asset.finest().fragments) {
        const Mesh mesh = mesh_of(asset, id, {.sources = true});
        for (const Primitive& primitive : mesh.primitives) {
            EXPECT_EQ(primitive.slot, primitive.surface == Surface::skin ? 4U : 9U);
            for (std::size_t i = 0; i < primitive.vertex_count && primitive.surface == Surface::skin; ++i) {
                expect_painted(mesh, primitive.first_vertex + i, painted.shape);
            }
        }
    }
}

TEST(Mesh, EveryVertexHasJointsAndThoseAtOnePointAgree) {
    const PaintedBall painted;
    for (const BakeOptions& options : {BakeOptions{}, flesh()}) {
        const Asset asset = must(bake(painted.part(), options));
        const Mesh mesh = mesh_of(asset, asset.finest().fragments.back());
        std::map<std::array<float, 3>, float> weight_at;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const auto [x, y, z] = mesh.positions[i];
            const float weight = weight_of_joint(mesh, i, 3);
            EXPECT_NEAR(weight + weight_of_joint(mesh, i, 900), 1, 1e-5);
            EXPECT_NEAR(weight, (1 + y + mesh.origin.y) / 2, options.soften > 0 ? 0.1 : 1e-5);
            EXPECT_EQ(weight_at.try_emplace({x, y, z}, weight).first->second, weight);
        }
    }
}

TEST(Mesh, CapsHaveTheirPlanesNormalAndUvsInModelUnits) {
    const Asset asset = bake_shape(box({}, {30, 30, 30}), one_cut({}, {0.6F, 0.8F, 0}));
    const Mesh mesh = mesh_of(asset, asset.finest().fragments[0]);
    const Primitive& cap = mesh.primitives.back();
    ASSERT_EQ(cap.surface, Surface::cut);
    for (std::size_t i = cap.first_vertex; i < mesh.positions.size(); ++i) {
        const Vec3 step = mesh.positions[i] - mesh.positions.back();
        const Vec3 bitangent = cross(mesh.normals[i], xyz(mesh.tangents[i])) * mesh.tangents[i].w;
        EXPECT_LT(length(mesh.normals[i] + Vec3{0.6F, 0.8F, 0}), 1e-5F);
        EXPECT_NEAR(mesh.uv_sets[0][i].x - mesh.uv_sets[0].back().x, dot(step, xyz(mesh.tangents[i])), 1e-4);
        EXPECT_NEAR(mesh.uv_sets[0][i].y - mesh.uv_sets[0].back().y, -dot(step, bitangent), 1e-4);
    }
}

TEST(Mesh, ACubeWithTwoMaterialsKeepsBothAndGainsOne) {
    const Shape cube = box();
    const std::vector<std::uint16_t> narrow_indices(cube.indices.begin(), cube.indices.end());
    const std::vector<Part> parts{{.positions = cube.positions, .indices = {narrow_indices.data(), 12}, .slot = 1},
                                  {.positions = cube.positions, .indices = {&narrow_indices[12], 24}, .slot = 2}};
    const Asset asset = must(bake(parts, {.pieces = 100}));
    std::map<std::uint32_t, double> area_of_slot;
    for (const FragmentId id : asset.finest().fragments) {
        const Mesh mesh = mesh_of(asset, id);
        EXPECT_LE(mesh.primitives.size(), 3U);
        for (const Primitive& primitive : mesh.primitives) {
            const auto first = mesh.indices.begin() + primitive.first_index;
            area_of_slot[primitive.slot] += Shape{mesh.positions, {first, first + primitive.index_count}}.area();
        }
    }
    EXPECT_EQ(area_of_slot.size(), 3U);
    EXPECT_NEAR(area_of_slot[1], 2, 1e-5);
    EXPECT_NEAR(area_of_slot[2], 4, 1e-5);
}

TEST(Mesh, KeysAreEqualExactlyWhereMeshesAre) {
    const Asset asset = bake_shape(ball(), flesh());
    const Asset again = bake_shape(ball(), flesh());
    const Asset harder = bake_shape(ball(), stone());
    std::set<std::uint64_t> keys;
    for (const FragmentId id : asset.finest().fragments) {
        EXPECT_EQ(mesh_of(asset, id).key, mesh_of(again, id).key);
        keys.insert({mesh_of(asset, id).key, mesh_of(asset, id, {.form = Form::seated}).key, mesh_of(harder, id).key});
    }
    EXPECT_EQ(keys.size(), 3 * asset.finest().fragments.size());
}

TEST(Mesh, TagsChangeNeitherKeysNorTheDigest) {
    const Shape cube = box();
    std::vector<Part> parts{cube.part(), cube.part()};
    parts[0].role = parts[1].role = Role::kept;
    parts[1].slot = 7;
    const Asset asset = must(bake(parts));
    parts[0].tag = 99;
    const Asset tagged = must(bake(parts));
    constexpr FragmentId first{0};
    EXPECT_EQ(asset.digest(), tagged.digest());
    EXPECT_EQ(mesh_of(asset, first).key, mesh_of(tagged, first).key);
    EXPECT_NE(mesh_of(asset, first, {.sources = true}).key, mesh_of(tagged, first, {.sources = true}).key);
    EXPECT_NE(mesh_of(asset, first).key, mesh_of(asset, FragmentId{1}).key);
}

TEST(Mesh, SkinFollowsItsOwnTrianglesJointsWhereJoinedCornersDiffer) {
    const Shape cube = box().unjoined();
    std::vector<Joints> joints;
    joints.reserve(cube.positions.size());
    for (std::size_t vertex = 0; vertex < cube.positions.size(); ++vertex) {
        joints.push_back({static_cast<std::uint16_t>(vertex / 6), 0, 0, 0});
    }
    const std::vector<Vec4> weights(joints.size(), {1, 0, 0, 0});
    const Asset asset = must(bake(Part{.positions = cube.positions, .joints = joints, .weights = weights}));
    for (const FragmentId id : asset.finest().fragments) {
        const Mesh mesh = mesh_of(asset, id, {.sources = true});
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            if (mesh.sources[i].triangle == VertexSource::none) continue;
            EXPECT_NEAR(weight_of_joint(mesh, i, static_cast<std::uint16_t>(mesh.sources[i].triangle / 2)), 1, 1e-5);
        }
    }
}

TEST(Mesh, CapsOfTwoInteriorsInOnePlaneDoNotCoincide) {
    const Shape limb = box();
    const Shape bone = box({}, {0.1F, 0.6F, 0.1F});
    std::vector<Part> parts{limb.part(), bone.part()};
    parts[1].interior_slot = 1;
    const Asset asset = must(bake(parts, one_cut({}, {0, 1, 0})));
    const Shape caps = surface_of(mesh_of(asset, asset.finest().fragments[1]), Surface::cut);
    std::set<float> distances;
    for (std::size_t i = 0; i < caps.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return caps.positions[caps.indices[i + corner]]; };
        const auto hit = intersect({{0.03F, 1, 0.02F}, {0, -1, 0}}, at(0), at(1), at(2));
        if (hit) distances.insert(hit->distance);
    }
    ASSERT_EQ(distances.size(), 2U);
    EXPECT_GT(*distances.rbegin() - *distances.begin(), 1e-3F);
}

/// Whether an edge of one shape passes clean through a triangle of the other.
bool passes_through(const Shape& edges, const Shape& faces) {
    for (std::size_t e = 0; e < edges.indices.size(); ++e) {
        const Vec3 from = edges.positions[edges.indices[e]];
        const Vec3 to = edges.positions[edges.indices[e - e % 3 + (e + 1) % 3]];
        for (std::size_t f = 0; f < faces.indices.size(); f += 3) {
            const auto at = [&](std::size_t corner) { return faces.positions[faces.indices[f + corner]]; };
            const Plane plane = plane_through(at(0), unit(area_vector(at(0), at(1), at(2))));
            const bool spans = std::min(distance(plane, from), distance(plane, to)) < -1e-4F &&
                               std::max(distance(plane, from), distance(plane, to)) > 1e-4F;
            if (spans && intersect({from, to - from, 1}, at(0), at(1), at(2))) return true;
        }
    }
    return false;
}

TEST(Relief, GoesInwardAndNeverThroughTheFarSide) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        const Shape shape = random_clean_shape(seed);
        const Asset flat = bake_shape(shape, {.pieces = 6, .seed = seed});
        const Asset rough = bake_shape(shape, {.pieces = 6, .seed = seed, .relief = 1});
        EXPECT_EQ(find_fault(rough), "");
        EXPECT_LT(totals_of(rough).volume, 0.999 * totals_of(flat).volume);
        EXPECT_DOUBLE_EQ(totals_of(rough).skin_area, totals_of(flat).skin_area);
        for (const FragmentId id : rough.finest().fragments) {
            const Shape caps = surface_of(mesh_of(rough, id), Surface::cut);
            const Shape skin = surface_of(mesh_of(rough, id), Surface::skin);
            EXPECT_FALSE(passes_through(caps, skin) || passes_through(skin, caps)) << "seed " << seed;
        }
    }
}

void expect_softer_at_each_strength(const Shape& shape, float relief) {
    std::vector<Asset> assets;
    for (const float soften : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        assets.push_back(bake_shape(shape, {.pieces = 8, .relief = relief, .soften = soften}));
        EXPECT_EQ(find_fault(assets.back()), "");
    }
    for (const FragmentId id : assets[0].finest().fragments) {
        for (std::size_t i = 1; i < assets.size(); ++i) {
            const Mesh mesh = mesh_of(assets[i], id);
            const MeshAudit before = must(audit(mesh_of(assets[i - 1], id)));
            EXPECT_EQ(mesh.indices.size(), 4 * mesh_of(assets[0], id).indices.size());
            EXPECT_LT(must(audit(mesh)).area, before.area);
            EXPECT_LT(must(audit(mesh)).volume, before.volume);
            EXPECT_EQ(cell_of(assets[i], id).points, cell_of(assets[0], id).points);
        }
    }
}

TEST(Soften, QuadruplesTrianglesAndShrinksWithStrengthButLeavesCells) {
    for (const Shape& shape : {box(), ball(), torus(0.3F)}) {
        expect_softer_at_each_strength(shape, 0);
        expect_softer_at_each_strength(shape, 0.3F);
    }
}

TEST(Soften, ASheetLosesItsCornersButDoesNotShrivel) {
    double before = 1;
    for (const float strength : {0.5F, 1.0F}) {
        const double area = totals_of(bake_shape(square(), {.soften = strength})).skin_area;
        EXPECT_LT(area, before);
        EXPECT_GT(area, 0.7);
        before = area;
    }
}

TEST(Soften, ASeatedMeshLeavesItsSkinWhereItWas) {
    const Asset asset = bake_shape(box(), flesh());
    double skin_area = 0;
    for (const FragmentId id : asset.finest().fragments) {
        const Mesh seated = mesh_of(asset, id, {.form = Form::seated});
        const Shape skin = surface_of(seated, Surface::skin);
        EXPECT_TRUE(must(audit(seated)).closed);
        skin_area += skin.area();
        for (const std::uint32_t index : skin.indices) {
            const Vec3 p = skin.positions[index];
            EXPECT_NEAR(std::abs(component(p, major_axis(p))), 0.5, 1e-6);
        }
    }
    EXPECT_NEAR(skin_area, 6, 1e-5);
}

}  // namespace
}  // namespace sunder::test
