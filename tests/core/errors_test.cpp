// Bad input gets a clear error, and the audit is seen to fail.
#include "checks/checks.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <utility>

namespace sunder::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(ResultDeathTest, TakingTheValueOfAFailureStopsWithItsMessage) {
    Result<std::string> failed = Error{ErrorCode::invalid_input, "the crate has no lid"};
    EXPECT_DEATH(static_cast<void>(*failed), "the crate has no lid");
    EXPECT_DEATH(static_cast<void>(std::as_const(failed)->size()), "the crate has no lid");
    EXPECT_DEATH(static_cast<void>(*std::move(failed)), "the crate has no lid");
}

// A view of a temporary vector would dangle, so it does not compile.
static_assert(!std::is_convertible_v<std::vector<Vec3>, View<Vec3>>);
static_assert(!std::is_convertible_v<std::vector<std::uint16_t>, IndexView>);
static_assert(std::is_convertible_v<std::vector<Vec3>&, View<Vec3>>);
static_assert(std::is_convertible_v<std::span<const std::uint32_t>, IndexView>);

testing::AssertionResult is_refused(const Result<Asset>& asset, ErrorCode code, const std::string& cause) {
    if (asset) return testing::AssertionFailure() << "it baked";
    if (asset.error().code == code && asset.error().message.find(cause) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << asset.error().message;
}

TEST(Errors, BadMeshesNameThePartAndTheCause) {
    constexpr ErrorCode invalid = ErrorCode::invalid_input;
    Shape shape = box();
    Part part = shape.part();
    part.name = "Lid";
    shape.positions[5].y = not_a_number;
    EXPECT_TRUE(is_refused(bake(part), invalid, "part 0 (\"Lid\") has NaN or infinity in its positions, at vertex 5"));
    shape.positions[5].y = 0;
    for (const std::uint32_t index : {8U, 0x7FFFFFFFU, 0x80000000U, 0x80000008U, 0xFFFFFFFFU}) {
        shape.indices[7] = index;
        EXPECT_TRUE(is_refused(bake(part), invalid, "index " + std::to_string(index) + " out of range"));
    }
    shape.indices[7] = 0;
    part.normals = {shape.positions.data(), 7};
    EXPECT_TRUE(is_refused(bake(part), invalid, "7 normals for 8 positions"));

    EXPECT_TRUE(is_refused(bake(Part{.positions = shape.positions}), invalid, "do not make whole triangles"));
    EXPECT_TRUE(is_refused(bake(Part{.positions = {nullptr, 3}}), invalid, "null pointer"));
    EXPECT_TRUE(is_refused(bake(Part{}), invalid, "no triangles"));
    EXPECT_TRUE(is_refused(bake(box({}, {0, 0, 0}).part()), invalid, "no area"));
    EXPECT_TRUE(is_refused(bake(box({}, {1, 0, 0}).part()), invalid, "no area"));
    EXPECT_TRUE(is_refused(bake(Shape{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {}}.part()), invalid, "no area"));
}

TEST(Errors, ANameCannotBreakTheLine) {
    Shape shape = box();
    Part part = shape.part();
    part.name = "Lid\r\n\x1B[2J";
    shape.positions[5].y = not_a_number;
    EXPECT_TRUE(is_refused(bake(part), ErrorCode::invalid_input, "part 0 (\"Lid???[2J\") has NaN"));
}

TEST(Errors, BadOptionsAreNamed) {
    const Shape cube = box();
    const auto is_named = [&](const BakeOptions& options, const char* name) {
        return is_refused(bake(cube.part(), options), ErrorCode::invalid_option, name);
    };
    EXPECT_TRUE(is_named({.pieces = 0}, "pieces"));
    EXPECT_TRUE(is_named({.plane_jitter = 1.5F}, "plane_jitter"));
    EXPECT_TRUE(is_named({.soften = not_a_number}, "soften"));
    EXPECT_TRUE(is_named({.material = {.density = 0}}, "density"));
    EXPECT_TRUE(is_named({.collider_points = 3}, "collider_points"));
    EXPECT_TRUE(is_named({.sites = {{0, 0, 0}}}, "voronoi"));
}

TEST(Errors, LimitsAreRefusedBeforeAnythingIsRead) {
    const Vec3 point;
    EXPECT_TRUE(
        is_refused(bake(Part{.positions = {&point, 3 * (max_triangles + 1)}}), ErrorCode::limit_exceeded, "limit"));
    EXPECT_TRUE(is_refused(bake(box().part(), {.pieces = max_fragments + 1}), ErrorCode::limit_exceeded, "fragments"));
    EXPECT_TRUE(is_refused(bake(box({}, {1e30F, 1, 1}).part()), ErrorCode::limit_exceeded, "scale it"));
}

TEST(Errors, AnUnknownIdLeavesTheOutputAlone) {
    const Asset asset = bake_shape(box(), {.pieces = 1});
    Mesh mesh = mesh_of(asset, FragmentId{0});
    Hull hull;
    std::vector<Hull> hulls;
    EXPECT_EQ(asset.fragment(FragmentId::none), nullptr);
    EXPECT_EQ(asset.mesh(FragmentId{1}, mesh).error().code, ErrorCode::unknown_id);
    EXPECT_EQ(mesh.indices.size(), 36U);
    EXPECT_FALSE(asset.collider(FragmentId{1}, hull) || asset.cell(FragmentId{1}, hull) ||
                 asset.compound(FragmentId{1}, hulls));
    EXPECT_FALSE(find_islands(asset.finest().fragments, std::vector<Bond>{{FragmentId{0}, FragmentId{4}}}));
}

HullAudit audit_shape(const Shape& shape) {
    return must(audit(Hull{{}, shape.positions, shape.indices}));
}

TEST(Audit, PassesASphereHoweverItIsIndexed) {
    const HullAudit verdict = audit_shape(box().unjoined());
    EXPECT_TRUE(verdict.watertight && verdict.manifold && verdict.sphere);
    EXPECT_FLOAT_EQ(verdict.volume, 1);
}

TEST(Audit, FailsEachKindOfBrokenHull) {
    Shape open = box();
    open.indices.resize(33);
    EXPECT_FALSE(audit_shape(open).watertight);
    EXPECT_FALSE(audit_shape({}).watertight);

    for (const Vec3 neighbour : {Vec3{1, 1, 0}, Vec3{1, 1, 1}}) {
        Shape pinched = box();
        pinched.add(box(neighbour));
        EXPECT_TRUE(audit_shape(pinched).watertight);
        EXPECT_FALSE(audit_shape(pinched).manifold);
    }

    // A ring and a cube together have the Euler number of a sphere.
    Shape ring = torus(0.3F);
    EXPECT_TRUE(audit_shape(ring).manifold);
    EXPECT_FALSE(audit_shape(ring).sphere);
    ring.add(box({5, 0, 0}));
    EXPECT_FALSE(audit_shape(ring).sphere);

    EXPECT_LT(audit_shape(box().reversed()).volume, 0);
    EXPECT_FALSE(audit(Hull{{}, {{0, 0, 0}}, {0, 0, 1}}));
}

TEST(Audit, FailsAMeshThatHasLostItsCap) {
    const Asset asset = bake_shape(octahedron(), one_cut({}, {0, 1, 0}));
    Mesh mesh = mesh_of(asset, FragmentId{1});
    EXPECT_TRUE(must(audit(mesh)).closed);
    EXPECT_EQ(must(audit(mesh)).open_skin_edges, 4U);
    mesh.primitives.pop_back();
    EXPECT_FALSE(must(audit(mesh)).closed);
    mesh.primitives[0].index_count = 3000;
    EXPECT_FALSE(audit(mesh));
}

}  // namespace
}  // namespace sunder::test
