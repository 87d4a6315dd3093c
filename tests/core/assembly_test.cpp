// Assemblies: how modules are bonded, what they share, and that each takes damage as it would alone.
#include "checks/dice.hpp"
#include "checks/drawing.hpp"
#include "checks/harm.hpp"
#include "checks/stored.hpp"
#include "checks/structures.hpp"
#include "core/targets.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <set>

namespace sunder::test {
namespace {

using namespace detail;

/// The unbroken bonds between different modules.
std::vector<LiveBond> joints_of(const Body& body) {
    std::vector<LiveBond> joints = bonds_of(body);
    std::erase_if(joints, [&](const LiveBond& bond) {
        return bond.health == 0 || body.fragment(bond.a)->instance == body.fragment(bond.b)->instance;
    });
    return joints;
}

double joint_area(const Body& body) {
    double area = 0;
    for (const LiveBond& bond : joints_of(body)) {
        area += bond.kind == BondKind::tie ? 0 : bond.area;
    }
    return area;
}

/// Panels of 4 by 3 m in a row along x, of which the first is at the origin.
Asset assemble_row(const Asset& panel, int count) {
    std::vector<Module> modules;
    modules.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        modules.push_back({panel, placement({4 * static_cast<float>(i), 0, 0})});
    }
    return must(assemble(modules, {.anchors = {level_ground}}));
}

Asset bake_row_panel() {
    return bake_block({4, 3, 0.25F}, stone(), 16);
}

TEST(Assembly, ModulesBondOverTheirTrueSharedAreaWhetherTheyTouchMissOrOverlap) {
    const Asset slab_block = bake_block({2, 0.5F, 2}, stone(), 20);
    const Asset post = bake_block({0.5F, 1, 0.3F}, wood(), 7);
    for (const float lift : {0.0F, 0.004F, -0.002F, -0.1F}) {
        for (const float yaw : {0.0F, 90.0F, 33.0F}) {
            for (const float far_x : {0.0F, 100.0F}) {
                std::array modules{Module{slab_block, placement({far_x, 0, 0})},
                                   Module{post, placement({far_x + 0.2F, 0.5F + lift, 0}, yaw)}};
                if (yaw == 90) std::swap(modules[0], modules[1]);
                EXPECT_NEAR(joint_area(Body(must(assemble(modules)))), 0.15, 3e-4)
                    << lift << ' ' << yaw << ' ' << far_x;
            }
        }
    }
    const std::array overhanging{Module{slab_block}, Module{post, placement({1, 0.5F, 0})}};
    EXPECT_NEAR(joint_area(Body(must(assemble(overhanging)))), 0.075, 1e-4);
}

TEST(Assembly, AModuleThatTouchesNothingIsTied) {
    const Asset block = bake_block({1, 1, 1}, stone(), 5);
    const std::array modules{Module{block}, Module{block, placement({0, 1.05F, 0})}};
    const std::vector<LiveBond> joints = joints_of(Body(must(assemble(modules))));
    ASSERT_EQ(joints.size(), 1U);
    EXPECT_EQ(joints[0].kind, BondKind::tie);
    EXPECT_NEAR(joint_area(Body(must(assemble(modules, {.gap = 0.06F})))), 1, 1e-3);
}

TEST(Assembly, AnEnclosedModuleAndASheetThatMeetsAWallAtItsEdgeAreBonded) {
    const Asset block = bake_block({1, 1, 1}, stone(), 5);
    const std::array enclosed{Module{block},
                              Module{bake_block({0.2F, 0.2F, 0.2F}, metal(), 2), placement({0, 0.4F, 0})}};
    EXPECT_NEAR(joint_area(Body(must(assemble(enclosed)))), 0.24, 1e-3);

    const Shape sheet = square();
    const Asset pane = bake_shape(sheet, {.pieces = 4, .thickness = 0.005F});
    const Vec3 low = pane.report().bounds_min;
    const std::array on_edge{Module{block}, Module{pane, placement({-0.5F - low.x, 1 - low.y, 0})}};
    EXPECT_NEAR(joint_area(Body(must(assemble(on_edge)))), 0.005, 0.001);
}

TEST(Assembly, SpaceThatModulesShareCountsOnce) {
    const Asset block = bake_block({1, 1, 1}, stone(), 12);
    for (const float overlap : {0.0F, 0.002F, 0.5F, 1.0F}) {
        const Asset pair = must(assemble(std::array{Module{block}, Module{block, placement({1 - overlap, 0, 0}, 90)}}));
        Body body(must(Asset::load(bytes_of(pair))));
        EXPECT_EQ(full_digest(body.asset()), full_digest(pair));
        Outcome outcome;
        must(body.cut(body.standing(), Slice{.at = {0, 0.4F, 0}, .normal = {0, 1, 0}}, outcome));
        double volume = 0;
        double mass = 0;
        for (const FragmentId id : fragments_of(body)) {
            volume += body.fragment(id)->volume;
            mass += body.fragment(id)->mass.mass;
        }
        EXPECT_NEAR(volume, 2 - overlap, 1e-5 + 0.02 * overlap) << overlap;
        EXPECT_NEAR(mass, 2400 * (2 - overlap), 2400 * (1e-5 + 0.03 * overlap)) << overlap;
    }
}

TEST(Assembly, ATurnedModuleIsTheModuleTurned) {
    const Asset post = bake_block({2, 1, 0.5F}, wood(), 9);
    const Asset assembly = must(assemble(std::array{Module{post, placement({10, 1, -3}, 90), 5}}));
    EXPECT_EQ(find_fault(assembly), "");
    EXPECT_EQ(assembly.report().bounds_min, (Vec3{9.75F, 1, -4}));
    EXPECT_EQ(assembly.report().bounds_max, (Vec3{10.25F, 2, -2}));
    const std::vector<Fragment> leaves = leaves_of(post);
    ASSERT_EQ(assembly.fragments().size(), leaves.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const MassProperties& turned = assembly.fragments()[i].mass;
        const MassProperties& own = leaves[i].mass;
        EXPECT_EQ(turned.mass, own.mass);
        EXPECT_LT(length(turned.center - Vec3{10 + own.center.z, 1 + own.center.y, -3 - own.center.x}), 1e-5);
        EXPECT_NEAR(turned.inertia[0], own.inertia[8], 1e-4 * own.inertia[8]);
    }

    const Body body(assembly);
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), {20, 1.5F, -3}, {0, 1.5F, -3}, hit));
    EXPECT_LT(length(hit.value_or(Hit{}).point - Vec3{10.25F, 1.5F, -3}), 1e-5);
    const Mesh mesh = must(body.mesh(body.standing()));
    EXPECT_EQ(mesh.primitives.at(0).slot, 5U);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        EXPECT_GT(dot(mesh.normals[i], mesh.positions[i]), 0.2F);
    }
}

TEST(Assembly, PlacementsOfOneModuleShareTheirMeshesAndAreStoredOnce) {
    const Asset panel = bake_row_panel();
    const Asset row = assemble_row(panel, 25);
    const Mesh first = mesh_of(row, FragmentId{3});
    const auto same_in_last = static_cast<std::uint32_t>(24 * panel.finest().fragments.size() + 3);
    const Mesh last = mesh_of(row, FragmentId{same_in_last});
    EXPECT_EQ(last.key, first.key);
    EXPECT_EQ(last.positions, first.positions);
    EXPECT_NEAR(last.origin.x - first.origin.x, 96, 1e-4);

    const Body body(row);
    const Drawing drawing(body);
    ASSERT_EQ(drawing.meshes().size(), 25U);
    EXPECT_EQ(drawing.meshes().rbegin()->second.origin, (Vec3{96, 1.5F, 0}));
    for (const auto& [id, mesh] : drawing.meshes()) {
        EXPECT_EQ(mesh.origin, must(body.mesh_origin(id)));
        EXPECT_EQ(mesh.key, drawing.meshes().begin()->second.key);
        EXPECT_EQ(mesh.positions, drawing.meshes().begin()->second.positions);
    }
    EXPECT_LT(bytes_of(row).size(), 2 * bytes_of(panel).size());
}

TEST(Assembly, AFiveMillimetreHoleIsAsGoodAtTheEndOfAHundredMetresAsInOneWall) {
    const Asset panel = bake_row_panel();
    Body alone(panel);
    Body body(assemble_row(panel, 25));
    Dice dice(1);
    Outcome outcome;
    for (int shot = 0; shot < 20; ++shot) {
        const float x = 3.8F * dice.share() - 1.9F;
        const float y = 0.1F + 2.8F * dice.share();
        const auto shoot = [&](Body& target, float at) {
            const Bore bore{.from = {at, y, 1}, .to = {at, y, -1}, .radius = 0.0025F, .jaggedness = 0, .flare = 0};
            must(target.cut(target.standing(), bore, outcome));
            return volume_of(outcome.ejecta);
        };
        const double expected = shoot(alone, x);
        EXPECT_NEAR(shoot(body, 96 + x), expected, 0.005 * expected);
        std::optional<Hit> hit;
        must(body.cast_ray(body.standing(), {96.002F + x, y, 1}, {96.002F + x, y, -1}, hit));
        EXPECT_FALSE(hit);
        must(body.cast_ray(body.standing(), {96.003F + x, y, 1}, {96.003F + x, y, -1}, hit));
        EXPECT_TRUE(hit);
    }
    EXPECT_EQ(body.fragment_count() - 25 * panel.finest().fragments.size(),
              alone.fragment_count() - panel.finest().fragments.size());
    EXPECT_EQ(find_fault(body), "");
}

TEST(Assembly, HarmAndCutsGoAcrossAJoint) {
    const Asset row = assemble_row(bake_row_panel(), 25);
    const auto instances_freed = [](const Body& body, const Outcome& outcome) {
        std::set<std::uint32_t> instances;
        for (const IslandId island : outcome.detached) {
            for (const FragmentId id : fragments_of(body, island)) {
                instances.insert(body.fragment(id)->instance);
            }
        }
        return instances;
    };

    Body blasted(row);
    const Outcome blast = harmed(blasted, Explosion{{94, 1.5F, 0.125F}, 0.4F, 5e4F});
    EXPECT_EQ(instances_freed(blasted, blast), (std::set{23U, 24U}));
    const double in_one_wall = mass_freed_by(Explosion{{0, 1.5F, 0.125F}, 0.4F, 5e4F}, row);
    EXPECT_NEAR(freed_mass(blasted, blast), in_one_wall, 0.3 * in_one_wall);

    Body shot(row);
    const Bullet along{{93, 1.5F, 0}, {99, 1.5F, 0}, rifle_radius, static_cast<float>(2 * 1.7e9 * rifle_area)};
    const Outcome through = harmed(shot, along);
    EXPECT_NEAR(through.depth, 2, 1e-3);
    EXPECT_EQ(through.passages.size(), 1U);

    Body sliced(row);
    Outcome outcome;
    must(sliced.cut(sliced.standing(), Slice{.at = {0, 2, 0}, .normal = {0, 1, 0}}, outcome));
    ASSERT_EQ(outcome.detached.size(), 1U);
    EXPECT_NEAR(volume_of(sliced, outcome.detached[0]), 25, 1e-3);
    EXPECT_NEAR(must(sliced.mass(outcome.detached[0])).center.x, 48, 1e-3);
    EXPECT_NEAR(joint_area(sliced), 24 * 0.75, 1e-2);
}

TEST(Assembly, AHoleTakesItsAreaOutOfAJoint) {
    Body body(assemble_row(bake_row_panel(), 2));
    const double before = joint_area(body);
    Outcome outcome;
    const Bore bore{
        .from = {2, 1.3F, 1}, .to = {2, 1.3F, -1}, .radius = 0.05F, .sides = 24, .jaggedness = 0, .flare = 0};
    must(body.cut(body.standing(), bore, outcome));
    EXPECT_NEAR(before - joint_area(body), 0.1 * 0.25, 1e-3);
}

TEST(Assembly, AnAssemblyAsAModuleStandsForItsModules) {
    const Asset table = assemble_table();
    const Asset stack = must(assemble(std::array{Module{table}, Module{table, placement({0, 2.4F, 0}, 90)}}));
    const std::vector<Module> modules = modules_of(stack);
    ASSERT_EQ(modules.size(), 10U);
    EXPECT_EQ(modules[5].transform, placement({1.75F, 2.4F, -1.75F}, 90));
    EXPECT_NEAR(joint_area(Body(stack)), 12 * 0.16, 1e-3);
    EXPECT_TRUE(modules_of(modules[0].asset).empty());
}

TEST(Assembly, ItIsTheSameOnAnyThreadsAndOnceStored) {
    const Asset table = assemble_table();
    ThreadPool pool(3);
    EXPECT_EQ(bytes_of(assemble_table({.anchors = {level_ground}}, {.parallel_for = pool.parallel_for()})),
              bytes_of(table));
    const Asset with_modes = must(bake_modes(table));
    const Asset loaded = must(Asset::load(bytes_of(with_modes)));
    EXPECT_EQ(full_digest(loaded), full_digest(table));
    EXPECT_EQ(bytes_of(loaded), bytes_of(with_modes));

    Body body(loaded, {.frontier = 3});
    Outcome outcome;
    must(body.strike(body.standing(), Impact{.at = {0, 2.4F, 0}, .pieces = 2}, outcome));
    EXPECT_GE(body.island_count(), 2U);
}

TEST(Assembly, BadInputIsRefusedWithItsCause) {
    const Asset block = bake_block({1, 1, 1}, stone(), 2);
    const auto message_for = [&](const Matrix& transform, const AssemblyOptions& options = {}) {
        return assemble(std::array{Module{block}, Module{block, transform}}, options).error().message;
    };
    Matrix scaled = identity_matrix;
    scaled[0] = 2;
    Matrix mirrored = identity_matrix;
    mirrored[10] = -1;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(message_for(scaled).starts_with("module 1 is scaled"));
    EXPECT_TRUE(message_for(mirrored).starts_with("module 1 is scaled"));
    EXPECT_TRUE(message_for(placement({}, nan)).starts_with("module 1 needs a transform that is finite"));
    EXPECT_TRUE(message_for(placement({1e9F, 0, 0})).starts_with("module 1 needs"));
    EXPECT_TRUE(message_for(identity_matrix, {.gap = -1}).starts_with("gap"));
    EXPECT_TRUE(message_for(identity_matrix, {.rest_margin = nan}).starts_with("rest_margin"));
    EXPECT_EQ(assemble({}).error().code, ErrorCode::invalid_input);
    EXPECT_EQ(assemble(std::vector(max_modules + 1, Module{block})).error().code, ErrorCode::limit_exceeded);
    EXPECT_TRUE(assemble(std::array{Module{bake_sampler()}}).error().message.starts_with("module 0 is skinned"));

    Progress progress;
    progress.cancel = true;
    EXPECT_EQ(assemble(std::array{Module{block}}, {}, {.progress = &progress}).error().code, ErrorCode::canceled);
}

TEST(Assembly, ForgedBytesAreRefusedOrAreAWholeAsset) {
    const Asset block = bake_block({1, 1, 1}, stone(), 2);
    const Bytes bytes = bytes_of(must(assemble(std::array{Module{block}, Module{block, placement({0, 0.9F, 0}, 20)}})));
    std::size_t refused = 0;
    // Its placements, overlaps and joints are last.
    for (std::size_t at = bytes.size() - 400; at < bytes.size(); ++at) {
        Bytes forged = bytes;
        forged[at] ^= static_cast<std::byte>(1U << (at % 8));
        reseal(forged);
        const Result<Asset> asset = Asset::load(forged);
        refused += asset ? 0 : 1;
        EXPECT_TRUE(!asset || find_island_fault(Body(*asset)).empty()) << at;
    }
    EXPECT_GT(refused, 30U);
}

TEST(Assembly, AnyDamageLeavesItSoundDrawnAndTheSameForAPeer) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        play_with_assembly(seed, 10);
    }
}

}  // namespace
}  // namespace sunder::test
