// How the pieces behave once Bullet has them.
#include "adapters/bullet_world.hpp"
#include "script/subjects.hpp"

#ifdef SUNDER_READS_MODELS
#include "adapters/shared_models.hpp"
#endif

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <gtest/gtest.h>

#include <cmath>

namespace sunder::test {
namespace {

btVector3 extent_of(const Asset& asset) {
    return vector_of(asset.report().bounds_max) - vector_of(asset.report().bounds_min);
}

/// The area of a face, along its normal as its corners wind.
btVector3 face_area(const btConvexPolyhedron& solid, const btFace& face) {
    btVector3 doubled(0, 0, 0);
    const auto corner = [&](int i) { return solid.m_vertices[face.m_indices[i]]; };
    for (int i = 2; i < face.m_indices.size(); ++i) {
        doubled += (corner(i - 1) - corner(0)).cross(corner(i) - corner(0));
    }
    return doubled / 2;
}

/// Its faces must close around the hull's own volume, though two that are nearly one may overlap, and Bullet must find
/// finite inertia.
void expect_accepted(const btRigidBody& piece, const Hull& hull) {
    ASSERT_TRUE(piece.getCollisionShape()->isPolyhedral());
    const auto& solid = *static_cast<const btPolyhedralConvexShape*>(piece.getCollisionShape())->getConvexPolyhedron();
    double volume = 0;
    for (int i = 0; i < solid.m_faces.size(); ++i) {
        const btFace& face = solid.m_faces[i];
        volume -= face_area(solid, face).dot({face.m_plane[0], face.m_plane[1], face.m_plane[2]}) * face.m_plane[3] / 3;
    }
    EXPECT_GE(solid.m_faces.size(), 4);
    const double share = volume / Shape{hull.points, hull.indices}.volume();
    EXPECT_TRUE(share > 0.98 && share < 1.3) << share;
    if (piece.isKinematicObject()) return;
    for (const int axis : {0, 1, 2}) {
        const btScalar inverse = piece.getInvInertiaDiagLocal()[axis];
        EXPECT_TRUE(std::isfinite(inverse) && inverse > 0) << inverse;
    }
}

void expect_to_part_quietly(const Asset& asset) {
    World world(Floor::none);
    Prop prop(world, asset);
    prop.break_all_bonds();
    ASSERT_EQ(prop.body.island_count(), prop.body.fragment_count());
    world.step();
    for (const Island& island : islands_of(prop.body)) {
        const btRigidBody& piece = *prop.rigid.rigid_body(island.id);
        const Hull hull = must(prop.body.hulls(island.id))[0];
        expect_accepted(piece, hull);
        const btScalar size = extent_of(asset).length();
        EXPECT_LT(piece.getLinearVelocity().length(), 0.01F * size);
        EXPECT_LT(piece.getCenterOfMassPosition().distance(vector_of(hull.origin)), 2e-4F * size);
    }
}

TEST(BulletRubble, BuiltInSubjectsAreAcceptedAndDoNotPopApart) {
    for (const std::string_view name : script::builtin_names()) {
        SCOPED_TRACE(name);
        const script::Subject subject = must(script::builtin_subject(name));
        expect_to_part_quietly(must(bake(subject.parts, subject.options)));
    }
}

TEST(BulletRubble, PiecesThatOverlapPassThroughEachOtherUntilTheyHaveParted) {
    const Asset asset = overlapping_cubes();
    expect_to_part_quietly(asset);

    World world(Floor::none);
    Prop prop(world, asset);
    prop.break_all_bonds();
    btRigidBody& left = *prop.rigid_bodies().at(0);
    btRigidBody& right = *prop.rigid_bodies().at(1);
    const btVector3 apart = (right.getCenterOfMassPosition() - left.getCenterOfMassPosition()).normalized();
    right.setLinearVelocity(apart);
    world.step(60);
    EXPECT_EQ(left.getLinearVelocity().length(), 0);
    right.setLinearVelocity(-apart);
    world.step(60);
    EXPECT_LT(left.getLinearVelocity().dot(apart), -0.3F);
}

TEST(BulletRubble, AnIntactBodyAtRestStaysAtRest) {
    for (const Floor floor : {Floor::plane, Floor::thin_box, Floor::mesh}) {
        World world(floor);
        const Prop prop(world, bake_shape(box({0, 0.5F, 0})));
        EXPECT_TRUE(settle(world, prop, 3));
        EXPECT_LT(prop.standing().getCenterOfMassPosition().distance({0, 0.5F, 0}), 0.005F);
    }
}

struct Momentum {
    btVector3 linear{0, 0, 0};
    btVector3 angular{0, 0, 0};  ///< About the world's origin.
};

Momentum momentum_of(const Prop& prop) {
    Momentum sum;
    for (const btRigidBody* piece : prop.rigid_bodies()) {
        const btVector3 linear = piece->getLinearVelocity() * piece->getMass();
        const btMatrix3x3& axes = piece->getWorldTransform().getBasis();
        sum.linear += linear;
        sum.angular += piece->getCenterOfMassPosition().cross(linear) +
                       axes * (piece->getLocalInertia() * (piece->getAngularVelocity() * axes));
    }
    return sum;
}

TEST(BulletRubble, AnOffCentreSpinningCubesPiecesKeepItsMomentum) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box({3, -1, 2})), placed_at({-2, 1, -2}, btQuaternion({1, 2, 3}, 0.2F)),
              {.linear_damping = 0, .angular_damping = 0});
    prop.standing().setLinearVelocity({1, 0.5F, 0});
    prop.standing().setAngularVelocity({2, -3, 1});
    world.step(10);
    const Momentum before = momentum_of(prop);

    prop.break_all_bonds();
    for (const float tolerance : {1e-4F, 1e-2F}) {
        const Momentum after = momentum_of(prop);
        EXPECT_LT(after.linear.distance(before.linear), tolerance * before.linear.length());
        EXPECT_LT(after.angular.distance(before.angular), tolerance * before.angular.length());
        world.step(30);
    }
}

TEST(BulletRubble, AnAnchoredColumnStandsUntilItIsHitAtItsFoot) {
    World world(Floor::plane);
    Prop prop(world, anchored_column());
    const Matrix before = must(prop.rigid.rest_to_world(prop.body.standing()));
    world.step(60);
    EXPECT_EQ(must(prop.rigid.rest_to_world(prop.body.standing())), before);

    must(prop.body.strike(prop.body.standing(), Blast{{0, 0.5F, 0}, 0.5F, 0.6F}, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome, {.velocity = {4, 0, 0}, .reference_mass = 20}));
    std::optional<WorldHit> top;
    must(prop.rigid.cast_ray(prop.body, {0, 4, 0}, {0, 0, 0}, top));
    ASSERT_TRUE(top);
    world.step(240);
    EXPECT_LT((transform_of(must(prop.rigid.rest_to_world(top->island))) * btVector3(0, 3, 0)).y(), 1);
    EXPECT_LT(transform_of(must(prop.rigid.rest_to_world(prop.body.standing()))).getOrigin().length(), 1e-5F);
}

TEST(BulletRubble, APartRestsOnItsStumpAndWakesWhenThatGoes) {
    World world(Floor::plane);
    Prop prop(world, anchored_column());
    prop.cut(Slice{{0, 2, 0}, {0, 1, 0}});
    const IslandId top = prop.outcome.detached.at(0);
    const btRigidBody& part = *prop.rigid.rigid_body(top);
    EXPECT_TRUE(settle(world, prop, 4));
    EXPECT_NEAR(part.getCenterOfMassPosition().y(), 2.5F, 0.01F);
    EXPECT_FALSE(prop.rigid.touches_anything(top));

    must(prop.body.release(prop.body.standing(), prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    EXPECT_TRUE(settle(world, prop, 8));
    EXPECT_LT(part.getCenterOfMassPosition().y(), 0.51F);
    EXPECT_TRUE(prop.rigid.touches_anything(top));
}

TEST(BulletRubble, APartOfManyHullsThatIsThrownOffItsStumpKeepsItsSpeed) {
    for (std::uint32_t seed = 1; seed <= 8; ++seed) {
        World world(Floor::plane);
        Prop prop(world, bake_shape(box({0, 0.5F, 0}), flat(40, seed)), identity_matrix, {.hold_standing = true});
        prop.cut(Slice{{0, 0.6F, 0}, {0.2F, 1, 0}}, {.velocity = {1.5F, 1.2F, 0}});
        world.step(5);
        const btVector3 velocity = prop.rigid.rigid_body(prop.outcome.detached.at(0))->getLinearVelocity();
        EXPECT_LT(velocity.distance({1.5F, 1.2F - 9.81F / 12, 0}), 0.1F) << "seed " << seed;
    }
}

TEST(BulletRubble, PiecesOfAnySizeSpinAndAreNotLost) {
    for (const float size : {0.01F, 1.0F, 30.0F, 100.0F, 3000.0F}) {
        World world(Floor::none);
        Prop prop(world, bake_shape(box({}, {size, size / 2, size / 3}), flat(6)));
        prop.break_all_bonds({.radial_speed = size, .spin = 9});
        world.step(60);
        for (const btRigidBody* piece : prop.rigid_bodies()) {
            EXPECT_LT(piece->getCenterOfMassPosition().length(), 20 * size) << "size " << size;
        }
    }
}

TEST(BulletRubble, AWallPilesUpAndComesToRest) {
    World world(Floor::thin_box);
    Prop prop(world, bake_shape(box({0, 1, 0}, {1, 1, 0.3F}), flat(60)));
    prop.break_all_bonds();
    EXPECT_TRUE(settle(world, prop, 30));
    btScalar highest_underside = 0;
    for (const btRigidBody* piece : prop.rigid_bodies()) {
        btVector3 low;
        btVector3 high;
        piece->getAabb(low, high);
        highest_underside = std::max(highest_underside, low.y());
        EXPECT_GT(piece->getCenterOfMassPosition().y(), 0);
    }
    EXPECT_GT(highest_underside, 0.15F);
}

TEST(BulletRubble, ThinPiecesLieStillOnAFloorThatTheyHitHard) {
    for (const Shape& shape : {square(), box({}, {0.5F, 0.5F, 0.0005F})}) {
        const Asset asset = bake_shape(shape, flat(12));
        for (const Floor floor : {Floor::plane, Floor::thin_box, Floor::mesh}) {
            SCOPED_TRACE(static_cast<int>(floor));
            World world(floor);
            Prop prop(world, asset, placed_at({0, 2, 0}, btQuaternion({1, 0, 0}, 1.4F)));
            prop.break_all_bonds({.velocity = {0, -20, 0}, .radial_speed = 1});
            EXPECT_TRUE(settle(world, prop, 20));
            for (const btRigidBody* piece : prop.rigid_bodies()) {
                const btScalar height = piece->getCenterOfMassPosition().y();
                EXPECT_TRUE(height > -0.001F && height < 0.03F) << height;
            }
        }
    }
}

TEST(BulletRubble, AFastIslandOfManyHullsDoesNotTunnel) {
    for (const Floor floor : {Floor::thin_box, Floor::mesh}) {
        World world(floor);
        const Prop prop(world, bake_shape(box({0, 2, 0}, {0.1F, 0.1F, 0.1F}), flat(4)));
        prop.standing().setLinearVelocity({0, -50, 0});
        world.step(120);
        EXPECT_GT(prop.standing().getCenterOfMassPosition().y(), 0.09F);
    }
}

#ifdef SUNDER_READS_MODELS

using BulletModels = SharedModels;

TEST_F(BulletModels, AreAcceptedAndDoNotPopApart) {
    for (const std::string& file : files()) {
        SCOPED_TRACE(file);
        expect_to_part_quietly(bake_model(file));
    }
}

// Some were not made to stand, so each may topple first.
TEST_F(BulletModels, ComeToRestIntactAndStayThereWhenWoken) {
    constexpr float diagonal = 2;
    for (const std::string& file : files()) {
        SCOPED_TRACE(file);
        const Asset asset = bake_to_size(file, diagonal);
        World world(Floor::plane);
        const Prop prop(world, asset, placed_at({0, -asset.report().bounds_min.y, 0}));
        ASSERT_TRUE(settle(world, prop, 60));

        const btVector3 rested = prop.standing().getCenterOfMassPosition();
        prop.standing().activate();
        EXPECT_TRUE(settle(world, prop, 5));
        EXPECT_LT(prop.standing().getCenterOfMassPosition().distance(rested), 0.005F * diagonal);
    }
}

/// Whether a ball that is rolled along z at this place comes out behind the wall.
bool ball_passes(World& world, btScalar x, btScalar y) {
    btSphereShape shape(0.25F);
    btRigidBody ball(1, nullptr, &shape, {0.025F, 0.025F, 0.025F});
    ball.getWorldTransform().setOrigin({x, y, 2});
    ball.setLinearVelocity({0, 0, -4});
    world.dynamics.addRigidBody(&ball);
    world.step(60);
    world.dynamics.removeRigidBody(&ball);
    return ball.getCenterOfMassPosition().z() < -1.5F;
}

TEST_F(BulletModels, ABallPassesThroughTheWindowAndNotThroughItsWall) {
    World world(Floor::none);
    const Prop wall(world, bake_model("props/wall_window.glb"), identity_matrix, {.hold_standing = true});
    EXPECT_TRUE(ball_passes(world, 0, 2.1F));
    EXPECT_FALSE(ball_passes(world, 1.5F, 2.1F));
}

#endif

}  // namespace
}  // namespace sunder::test
