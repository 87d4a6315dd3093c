// An island's merged mesh draws what is open to view, all of it, and nothing else.
#include "checks/body_checks.hpp"
#include "core/mesh_sight.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

using namespace detail;

/// For a subject of one shell and no look options: all the fragments' cut faces, less both sides of each bond.
double open_cut_area(const Body& body) {
    double area = 0;
    Mesh mesh;
    for (const FragmentId id : fragments_of(body, body.standing())) {
        must(body.mesh(id, mesh));
        area += surface_of(mesh, Surface::cut).area();
    }
    const auto stands = [&](FragmentId id) { return must(body.fragment(id)).island == body.standing(); };
    for (const LiveBond& bond : bonds_of(body)) {
        if (bond.kind == BondKind::surface && stands(bond.a) && stands(bond.b)) area -= 2 * bond.area;
    }
    return area;
}

TEST(IslandMesh, OfABoredBlockIsClosedAndShowsOnlyTheChannel) {
    Body body(bake_shape(box(), flat(20)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0.1F, 0.2F, 2}, {0, 0.1F, -2}, 0.02F}, outcome));
    const Mesh mesh = must(body.mesh(body.standing()));
    EXPECT_NEAR(surface_of(mesh, Surface::cut).area(), outcome.wall_area, 1e-5);
    EXPECT_TRUE(must(audit(mesh)).closed);
}

void expect_true_surface(const Body& body, const Mesh& mesh) {
    const float size = diagonal_of(body.asset());
    for (const auto [from, to] : lines_past(mesh, Surface::cut, size, 100)) {
        std::optional<Hit> hit;
        must(body.cast_ray(body.standing(), from, to, hit));
        const Sight sight = look_along(mesh, from, to);
        ASSERT_EQ(sight.first_share <= 1, hit.has_value());
        if (!hit) continue;
        EXPECT_NEAR(sight.first_share * length(to - from), length(hit->point - from), 1e-3 * size);
    }
}

TEST(IslandMesh, HasJustTheCutFacesThatAreOpen) {
    // The last two have sections with holes, and sections in several parts.
    const std::vector shapes{box(), ball(8, 0.3F, 1), torus(0.4F),
                             blocks({{"###", "#.#", "###"}, {"###", "#.#", "#.#"}})};
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Body body(bake_shape(shapes[seed % shapes.size()], flat(2 + 3 * seed, seed)));
        ASSERT_TRUE(wound_all_over(body, seed, 6));
        const Mesh mesh = must(body.mesh(body.standing()));
        EXPECT_NEAR(surface_of(mesh, Surface::cut).area() / open_cut_area(body), 1, 1e-3);
        EXPECT_NEAR(must(audit(mesh)).volume / volume_of(body, body.standing()), 1, 1e-4);
        expect_true_surface(body, mesh);
    }
}

TEST(IslandMesh, WithReliefAndSofteningHasNoGapToLookThrough) {
    for (const char* name : {"humanoid", "wall", "vase"}) {
        SCOPED_TRACE(name);
        Body body(bake_builtin(name, 34));
        ASSERT_TRUE(wound_all_over(body, 1, 8));
        const Mesh mesh = must(body.mesh(body.standing()));
        const std::vector<Sightline> lines = lines_past(mesh, Surface::cut, diagonal_of(body.asset()), 500);
        ASSERT_FALSE(lines.empty());
        for (const auto [from, to] : lines) {
            const Sight sight = look_along(mesh, from, to);
            ASSERT_EQ(sight.winding, 0);
            ASSERT_FALSE(sight.starts_with_back_face);
        }
    }
}

TEST(IslandMesh, OfASkinnedBodyStaysSealedInAPose) {
    const Shape shape = box({}, {0.2F, 1, 0.2F});
    const std::vector<Joints> joints(shape.positions.size(), Joints{0, 1, 0, 0});
    std::vector<Vec4> weights;
    weights.reserve(shape.positions.size());
    for (const Vec3 position : shape.positions) {
        weights.push_back(position.y > 0 ? Vec4{0, 1, 0, 0} : Vec4{1, 0, 0, 0});
    }
    Part part = shape.part();
    part.joints = joints;
    part.weights = weights;
    Body body(must(bake(part, {.pieces = 12, .relief = 0.3F, .soften = 0.5F})));
    ASSERT_TRUE(wound_all_over(body, 2, 3));

    // The upper joint twists a quarter turn, which bends every edge that spans the two.
    Mesh mesh = must(body.mesh(body.standing()));
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec4 weight = mesh.weights[i];
        const float upper = (mesh.joints[i][0] == 1 ? weight.x : 0) + (mesh.joints[i][1] == 1 ? weight.y : 0);
        const Vec3 rest = mesh.positions[i];
        mesh.positions[i] = lerp(rest, Vec3{rest.z, rest.y, -rest.x}, upper);
    }
    for (const Surface surface : {Surface::cut, Surface::skin}) {
        for (const auto [from, to] : lines_past(mesh, surface, diagonal_of(body.asset()), 2000)) {
            ASSERT_EQ(look_along(mesh, from, to).winding, 0);
        }
    }
}

}  // namespace
}  // namespace sunder::test
