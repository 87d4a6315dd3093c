// One scene on each side of the C API. Each step compares every field of every list of changes.
#pragma once

#include "c_api/support.hpp"

#include <map>

namespace sunder::test {

template <class To, class From>
To recast(const From& from) {
    return std::bit_cast<To>(from);
}

inline sunder_island_motion c_motion(const IslandMotion& motion) {
    return {sizeof(sunder_island_motion),
            recast<sunder_scene_island>(motion.island),
            recast<sunder_matrix>(motion.rest_to_world),
            recast<sunder_vec3>(motion.velocity),
            recast<sunder_vec3>(motion.angular_velocity),
            motion.is_asleep ? 1U : 0U};
}

inline sunder_contact c_contact(const Contact& contact) {
    return {.size = sizeof(sunder_contact),
            .island = recast<sunder_scene_island>(contact.island),
            .other = recast<sunder_scene_island>(contact.other),
            .at = recast<sunder_vec3>(contact.at),
            .normal = recast<sunder_vec3>(contact.normal),
            .prop_mass = contact.prop.mass,
            .prop = contact.prop.id,
            .prop_velocity = recast<sunder_vec3>(contact.prop.velocity)};
}

/// For any C struct that has the fields of a motion.
bool is_same_motion(const auto& given, const IslandMotion& motion) {
    return recast<SceneIsland>(given.island) == motion.island &&
           recast<Matrix>(given.rest_to_world) == motion.rest_to_world && from_c(given.velocity) == motion.velocity &&
           from_c(given.angular_velocity) == motion.angular_velocity && (given.is_asleep != 0) == motion.is_asleep;
}

class CSceneTwins : public testing::Test {
protected:
    void start(const SceneOptions& options, const sunder_scene_options& c_options) {
        scene = Scene(options);
        c_scene = made(sunder_scene_destroy, sunder_scene_create, &c_options);
    }

    /// A scene keeps each asset once, so each has only one twin.
    const sunder_asset* twin_of(const Asset& asset);
    BodyId add_both(const Asset& asset, Vec3 at, bool is_held = false);
    void shoot_both(Vec3 from, Vec3 to, std::uint64_t tag = 0);
    void blast_both(Vec3 at, float radius, float energy);
    void step_both(const PhysicsReport& report = {});

    Scene scene;
    Owned<sunder_scene> c_scene = made(sunder_scene_destroy, sunder_scene_create, nullptr);
    /// How many items of each list have been compared.
    std::map<std::string, std::size_t> compared;

private:
    /// `count` is the length that `sunder_scene_changes` gave.
    template <class T, class Expected, class IsSame>
    void expect_list(const char* name, const std::vector<T>& given, std::uint32_t count, const Expected& expected,
                     IsSame is_same) {
        EXPECT_EQ(count, expected.size()) << name;
        EXPECT_TRUE(std::ranges::equal(given, expected, is_same)) << name;
        compared[name] += given.size();
    }

    void expect_same_drawing(const sunder_scene_changes& counts);
    void expect_same_rigid_bodies(const sunder_scene_changes& counts);
    void expect_same_physics(const sunder_scene_changes& counts);
    void expect_same_events(const sunder_scene_changes& counts);

    std::map<std::uint64_t, Owned<sunder_asset>> twins_;
};

}  // namespace sunder::test
