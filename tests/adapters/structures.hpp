// Assemblies and settling, in any engine. `Engine` is as in following.hpp.
#pragma once

#include "adapters/following.hpp"
#include "script/buildings.hpp"

#include <sunder/assembly.hpp>

namespace sunder::test {

inline Asset bake_tower() {
    const script::Building tower = script::tower_building();
    std::vector<Asset> assets;
    assets.reserve(tower.modules.size());
    for (const script::Subject& module : tower.modules) {
        assets.push_back(must(bake(module.parts, module.options)));
    }
    std::vector<Module> modules;
    modules.reserve(tower.placements.size());
    for (const script::PlacedModule& placed : tower.placements) {
        modules.push_back({assets[placed.module], placement(placed.at, placed.yaw)});
    }
    return must(assemble(modules, {.anchors = tower.anchors}));
}

/// Takes away two thirds of the wall, from knee height to 3.4 m, on the side that a level unit vector points to.
inline void undercut(Body& tower, Vec3 side) {
    const auto is_in_notch = [&](FragmentId id) {
        const Vec3 center = must(tower.fragment(id)).mass.center;
        return center.y > 0.5F && center.y < 3.4F && center.x * side.x + center.z * side.z > -0.9F;
    };
    std::vector<BondDamage> cut;
    for (const LiveBond& bond : bonds_of(tower)) {
        if (is_in_notch(bond.a) != is_in_notch(bond.b)) cut.push_back({bond.id});
    }
    Outcome outcome;
    must(tower.damage(cut, outcome));
    for (const IslandId island : std::vector(outcome.detached)) {
        must(tower.release(island, outcome));
    }
}

template <class Engine>
class Structures : public Following<Engine> {};

TYPED_TEST_SUITE_P(Structures);

TYPED_TEST_P(Structures, ATowerThatIsUndercutOnOneSideFallsTowardThatSide) {
    const Asset asset = bake_tower();
    const float whole = must(Body(asset).mass(IslandId{0})).mass;
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-0.8F, 0, -0.6F}}) {
        SCOPED_TRACE(testing::Message() << "toward " << side.x << ", " << side.z);
        Body body(asset);
        undercut(body, side);
        ASSERT_GT(must(body.mass(body.standing())).mass, 0.8F * whole) << "connection alone still holds it";

        typename TypeParam::World ground(TypeParam::plane_floor);
        typename TypeParam::Prop tower(ground, std::move(body));
        must(tower.body.settle(tower.outcome));
        must(tower.rigid.follow(tower.body, tower.outcome));
        const auto is_the_top = [&](IslandId id) { return must(tower.body.mass(id)).mass > 0.7F * whole; };
        const auto top = std::ranges::find_if(tower.outcome.detached, is_the_top);
        ASSERT_NE(top, tower.outcome.detached.end());

        Vec3 up{0, 1, 0};
        for (int step = 0; step < 400 && up.y > 0.5F; ++step) {
            ground.step();
            up = world_direction(must(tower.rigid.rest_to_world(*top)), {0, 1, 0});
        }
        EXPECT_LE(up.y, 0.5F) << "it has not leant by 60 degrees";
        EXPECT_GT((up.x * side.x + up.z * side.z) / std::hypot(up.x, up.z), 0.94F) << "it is over 20 degrees off";
    }
}

TYPED_TEST_P(Structures, EachModuleCollidesWhereItWasPlaced) {
    const Asset wall = bake_shape(box({0, 1, 0}, {1, 1, 0.1F}), flat(12));
    const std::vector<Module> modules{
        {wall, placement({40, 0, 0})}, {wall, placement({42, 0, 0})}, {wall, placement({43.1F, 0, 0.9F}, 90)}};
    const Asset corner = must(assemble(modules, {.anchors = {{{0, -1, -9}, {50, 0.001F, 9}}}}));
    typename TypeParam::Prop prop(this->world, corner);
    const auto probe = [&](Vec3 from, Vec3 to) { return TypeParam::probe(this->world, from, to).value_or(-1); };
    EXPECT_NEAR(probe({40, 1, 2}, {40, 1, -2}), 1.9F, 0.01F);
    EXPECT_NEAR(probe({42, 1, 2}, {42, 1, -2}), 1.9F, 0.01F);
    EXPECT_NEAR(probe({41, 1, 1}, {45, 1, 1}), 2, 0.01F);

    // Where the second wall meets the third.
    must(prop.body.harm(prop.body.standing(), Explosion{{42.9F, 1, 0.1F}, 0.6F, 100e3F}, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    ASSERT_FALSE(prop.outcome.detached.empty());
    this->expect_as_if_new(prop, corner);
    EXPECT_NEAR(probe({40.9F, 1, 2}, {40.9F, 1, -2}), 1.9F, 0.01F) << "the first wall shares the second's geometry";
}

REGISTER_TYPED_TEST_SUITE_P(Structures, ATowerThatIsUndercutOnOneSideFallsTowardThatSide,
                            EachModuleCollidesWhereItWasPlaced);

}  // namespace sunder::test
