// What the tests of every adapter do to a body, whatever the engine.
#pragma once

#include "checks/body_checks.hpp"

#include <sunder/rigid.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::test {

/// A body with its rigid bodies.
template <class RigidIslands>
struct BasicProp {
    /// `create` gives the body's `Result<RigidIslands>`.
    template <class Create>
    BasicProp(Body its_body, const Create& create) : body(std::move(its_body)), rigid(must(create(body))) {}

    void cut(const Cut& cut, const Throw& thrown = {}) {
        must(body.cut(body.standing(), cut, outcome));
        must(rigid.follow(body, outcome, thrown));
    }

    void break_all_bonds(const Throw& thrown = {}) {
        std::vector<BondDamage> all;
        for (const LiveBond& bond : bonds_of(body)) {
            all.push_back({bond.id});
        }
        must(body.damage(all, outcome));
        must(rigid.follow(body, outcome, thrown));
    }

    /// Each island's transform.
    std::map<IslandId, Matrix> places() const {
        std::map<IslandId, Matrix> all;
        for (const Island& island : islands_of(body)) {
            all[island.id] = must(rigid.rest_to_world(island.id));
        }
        return all;
    }

    Body body;
    RigidIslands rigid;
    Outcome outcome;
};

inline bool is_near(const Matrix& a, const Matrix& b) {
    return std::equal(a.begin(), a.end(), b.begin(), [](float x, float y) { return std::abs(x - y) < 1e-4F; });
}

/// How far a rigid body's own centre may be from the centre of mass: a thousandth of the radius of gyration, and
/// rounding.
inline float center_tolerance(const MassProperties& mass) {
    return 1e-4F + 1e-3F * std::sqrt((mass.inertia[0] + mass.inertia[4] + mass.inertia[8]) / 2 / mass.mass);
}

/// Follows one random change, which must move nothing.
template <class RigidIslands>
void act_and_follow(BasicProp<RigidIslands>& prop, std::uint32_t seed) {
    const std::map<IslandId, Matrix> before = prop.places();
    must(act_at_random(prop.body, seed, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome, {.radial_speed = 1, .reference_mass = 10, .spin = 3}));
    for (const Island& island : islands_of(prop.body)) {
        const Matrix& then = before.at(before.contains(island.id) ? island.id : island.parent);
        EXPECT_TRUE(is_near(must(prop.rigid.rest_to_world(island.id)), then));
    }
}

/// 3 high, on y = 0.
inline Asset anchored_column() {
    BakeOptions options = flat(24);
    options.anchors.push_back({{-1, -1, -1}, {1, 0.001F, 1}});
    return bake_shape(box({0, 1.5F, 0}, {0.2F, 1.5F, 0.2F}), options);
}

/// The prop is an `anchored_column`, made at `start`. `step` runs its world for a while.
template <class RigidIslands, class Step>
void expect_exact_placements(BasicProp<RigidIslands>& prop, const Matrix& start, const Matrix& moved, Step step) {
    const auto whittle = [&](float height, const Matrix& expected) {
        for (int i = 0; i < 10; ++i) {
            prop.cut(Slice{{0, height - 0.1F * static_cast<float>(i), 0}, {0.2F, 1, 0.1F}}, {.velocity = {9, 3, 0}});
            step();
            EXPECT_EQ(must(prop.rigid.rest_to_world(prop.body.standing())), expected);
        }
    };
    whittle(2.8F, start);
    must(prop.rigid.place(prop.body.standing(), moved));
    step();
    whittle(1.7F, moved);
}

/// From x = -1 to 1, and all on one joint.
inline Asset skinned_bar() {
    const Shape bar = box({}, {1, 0.1F, 0.1F});
    const std::vector<Joints> joints(bar.positions.size());
    const std::vector<Vec4> weights(bar.positions.size(), {1, 0, 0, 0});
    Part part = bar.part();
    part.joints = joints;
    part.weights = weights;
    return must(bake(part, {.pieces = 6}));
}

/// Two unit cubes along x, each one fragment, that share 0.4 of their length.
inline Asset overlapping_cubes() {
    const Shape first = box();
    const Shape second = box({0.6F, 0, 0});
    std::vector<Part> parts{first.part(), second.part()};
    parts[0].role = parts[1].role = Role::kept;
    return must(bake(parts, flat(2)));
}

}  // namespace sunder::test
