// The rule of repair: at rest a subject looks as its source does, and what its surface seals off is matter.
#include "checks/stored.hpp"
#include "geometry/ray.hpp"
#include "mesh_damage.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace sunder::test {
namespace {

using namespace detail;

Asset bake_as_parts(const std::vector<Shape>& shapes, const BakeOptions& options = {}) {
    std::vector<Part> parts(shapes.size());
    std::ranges::transform(shapes, parts.begin(), &Shape::part);
    return must(bake(parts, options));
}

double stated_volume_of(const Asset& asset) {
    double volume = 0;
    for (const Fragment& leaf : leaves_of(asset)) {
        volume += leaf.volume;
    }
    return volume;
}

/// The shape less the triangles whose middles pass the test.
template <class Test>
Shape without(const Shape& shape, Test test) {
    std::vector<Corners> triangles = corners_of(shape);
    std::erase_if(triangles, [&](const Corners& own) { return test((own[0] + own[1] + own[2]) / 3); });
    return shape_from(triangles);
}

/// How much of the patches a look from far along `toward` would see in front of the skin, as an area.
double patch_area_in_sight(const Asset& asset, Vec3 toward) {
    Shape patches;
    Shape skin;
    for (const Fragment& leaf : leaves_of(asset)) {
        const Mesh mesh = mesh_of(asset, leaf.id);
        patches.add(surface_of(mesh, Surface::patch));
        skin.add(surface_of(mesh, Surface::skin));
        skin.add(surface_of(mesh, Surface::sheet));
    }
    const auto depth_of = [](const std::vector<Corners>& triangles, const Ray& ray) {
        float nearest = Aabb::far;
        for (const auto& [a, b, c] : triangles) {
            if (const auto hit = intersect(ray, a, b, c)) nearest = std::min(nearest, hit->distance);
        }
        return nearest;
    };
    const std::array layers{corners_of(patches), corners_of(skin)};
    constexpr int steps = 60;
    const float width = length(asset.report().bounds_max - asset.report().bounds_min);
    const Vec3 middle = (asset.report().bounds_max + asset.report().bounds_min) / 2;
    const Vec3 across = perpendicular(unit(toward));
    const Vec3 up = cross(unit(toward), across);
    int count = 0;
    for (int i = 0; i < steps * steps; ++i) {
        const auto place = [&](int step) { return width * ((static_cast<float>(step) + 0.37F) / steps - 0.5F); };
        const Vec3 at = middle + across * place(i % steps) + up * place(i / steps);
        const Ray ray{at + unit(toward) * width, -unit(toward)};
        count += depth_of(layers[0], ray) < depth_of(layers[1], ray) ? 1 : 0;
    }
    return count * double{width} * width / (steps * steps);
}

RC_GTEST_PROP(LooksSolid, ADamagedMeshGivesItsVolumeBack, (std::uint32_t seed)) {
    const Shape shape = random_clean_shape(seed);
    Dice dice(seed);
    MeshDamage damage(shape, dice.seed());
    // Through a hole one would see the second sides, and a patch must not hide those.
    const bool has_hole = dice.one_in(3);
    if (has_hole) damage.remove_faces([first = corners_of(shape)[0]](auto& own) { return own == first; });
    if (dice.one_in(2)) damage.add_t_junctions();
    if (dice.one_in(3)) damage.add_inner_faces();
    if (dice.one_in(3)) damage.double_faces(dice.one_in(2) ? 1 : 6);
    if (dice.one_in(3)) damage.flip_faces();
    if (dice.one_in(3) && !has_hole) damage.add_backs(dice.one_in(2) ? 1 : 6);
    if (dice.one_in(2)) damage.jitter();
    std::vector<Shape> parts = damage.in_parts(1 + dice.below(4));
    if (dice.one_in(5)) parts.push_back(dice.one_in(2) ? shape : shape.reversed());

    const Asset asset = bake_as_parts(parts, {.pieces = 1 + dice.below(12), .seed = seed});
    RC_ASSERT(find_fault(asset).empty());
    RC_ASSERT(std::abs(stated_volume_of(asset) / shape.volume() - 1) < 0.02);
}

RC_GTEST_PROP(LooksSolid, FacesThatAnotherShellHidesMayBeMissing, (std::uint32_t seed)) {
    Dice dice(seed);
    const Shape shape = random_clean_shape(seed);
    const Vec3 center = shape.positions[dice.below(shape.positions.size())];
    const float radius = 0.3F + dice.share();
    const Shape cover = ball(12).scaled({radius, radius, radius}).moved(center);
    MeshDamage damage(shape, seed);
    damage.remove_faces([&](const Corners& corners) {
        return std::ranges::all_of(corners, [&](Vec3 corner) { return length(corner - center) < 0.9F * radius; });
    });
    std::vector<Shape> parts = damage.in_parts(1);
    parts.push_back(cover);

    const double whole = stated_volume_of(bake_as_parts({shape, cover}, {.pieces = 1}));
    const Asset asset = bake_as_parts(parts, {.pieces = 8, .seed = seed});
    RC_ASSERT(find_fault(asset).empty());
    RC_ASSERT(std::abs(stated_volume_of(asset) / whole - 1) < 0.02);
}

TEST(LooksSolid, TJunctionsAndHairlinesAreJoinedWithNoPatch) {
    MeshDamage damage(box(), 1);
    damage.add_t_junctions();
    damage.jitter();
    const Asset asset = bake_as_parts(damage.in_parts(1));
    EXPECT_GT(repair_count(asset, RepairKind::stitched), 20U);
    EXPECT_EQ(totals_of(asset).patch_area, 0);
    EXPECT_NEAR(stated_volume_of(asset), 1, 1e-4);
}

TEST(LooksSolid, ASplitTriangleKeepsItsTexture) {
    MeshDamage damage(box(), 2);
    damage.add_t_junctions();
    damage.flip_faces();
    const Shape shape = damage.in_parts(1)[0];
    std::vector<Vec2> uvs;
    uvs.reserve(shape.positions.size());
    for (const Vec3 position : shape.positions) {
        uvs.push_back({position.x + 2 * position.z, position.y});
    }
    Part part = shape.part();
    part.uv_sets = {uvs};
    const Asset asset = must(bake(part, {.pieces = 1}));
    const Mesh mesh = mesh_of(asset, FragmentId{0});
    ASSERT_GT(mesh.indices.size(), shape.indices.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 position = mesh.origin + mesh.positions[i];
        EXPECT_NEAR(mesh.uv_sets[0][i].x, position.x + 2 * position.z, 1e-5);
        EXPECT_NEAR(mesh.uv_sets[0][i].y, position.y, 1e-5);
    }
}

TEST(LooksSolid, EachSideOfATwoSidedSolidKeepsItsMaterial) {
    const Shape inside = box().reversed();
    const Shape outside = box();
    std::vector parts{inside.part(), outside.part()};
    parts[1].slot = 7;
    const Asset asset = must(bake(parts, {.pieces = 1}));
    EXPECT_NEAR(asset.fragments()[0].mass.mass, 2400, 0.01);
    EXPECT_EQ(repair_count(asset, RepairKind::no_matter), 12U);
    for (const Primitive& primitive : mesh_of(asset, FragmentId{0}).primitives) {
        EXPECT_EQ(primitive.surface, primitive.slot == 7 ? Surface::skin : Surface::sheet);
        EXPECT_EQ(primitive.one_sided, primitive.slot != 7);
    }
}

TEST(LooksSolid, AnOutlineIsNoMatter) {
    const Shape inner = ball();
    const Asset asset = bake_as_parts({inner, inner.scaled({1.04F, 1.04F, 1.04F}).reversed()});
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_NEAR(must(Body(asset).mass(IslandId{0})).mass / (2400 * inner.volume()), 1, 1e-4);
    EXPECT_EQ(repair_count(asset, RepairKind::turned_outward), 0U);
    EXPECT_TRUE(mesh_of(asset, FragmentId{0}).primitives.back().one_sided);
}

TEST(LooksSolid, AWindowWithASeparateLinerStaysOpen) {
    const Shape frame = blocks({{"###", "#.#", "###"}});
    const auto is_in_window = [](Vec3 at) { return std::max(std::abs(at.x - 1.5F), std::abs(at.y - 1.5F)) < 0.51F; };
    const Shape liner = without(frame, [&](Vec3 at) { return !is_in_window(at); })
                            .moved({-1.5F, -1.5F, -0.5F})
                            .scaled({0.98F, 0.98F, 1.1F})
                            .moved({1.5F, 1.5F, 0.5F});
    const Asset asset = bake_as_parts({without(frame, is_in_window), liner});
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_NEAR(stated_volume_of(asset), 8, 0.05);
    EXPECT_LT(patch_area_in_sight(asset, {0.1F, 0.2F, 1}), 0.05);
}

/// A block of 3 by 1 by 3 with no face in the middle of its top.
Shape counter() {
    const std::vector<std::string> row{"###"};
    return without(blocks({row, row, row}), [](Vec3 at) {
        return at.y > 0.99F && length(at - Vec3{1.5F, 1, 1.5F}) < 0.4F;
    });
}

TEST(LooksSolid, ABasinInAHoleGetsNoLid) {
    const Shape bowl = box({1.5F, 0.82F, 1.5F}, {0.49F, 0.2F, 0.49F}).reversed();
    const Shape open = without(bowl, [](Vec3 at) { return at.y > 1; });
    // The second basin is a closed solid, with no rim that a band could reach.
    const Shape thick =
        blocks({{"#####", "#####"}, {"#####", "#...#"}, {"#####", "#...#"}, {"#####", "#...#"}, {"#####", "#####"}})
            .scaled({0.22F, 0.2F, 0.22F})
            .moved({0.95F, 0.62F, 0.95F});
    for (const Shape& basin : {open, thick}) {
        const Asset asset = bake_as_parts({counter(), basin});
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_NEAR(stated_volume_of(asset), 8.8, 0.2);
        EXPECT_LT(patch_area_in_sight(asset, {0.1F, 1, 0.2F}), 0.1);
    }
}

TEST(LooksSolid, APatchKeepsUnderAFaceThatLiesOnItsHole) {
    Shape cover = square();
    for (Vec3& at : cover.positions) {
        at = {1.5F + 1.3F * (at.x - 0.5F), 1, 1.5F - 1.3F * (at.y - 0.5F)};
    }
    const Asset asset = bake_as_parts({counter(), cover}, {.pieces = 1});
    EXPECT_NEAR(stated_volume_of(asset), 9, 0.01);
    const Shape patches = surface_of(mesh_of(asset, FragmentId{0}), Surface::patch);
    for (const Corners& corners : corners_of(patches)) {
        EXPECT_LT(std::min({corners[0].y, corners[1].y, corners[2].y}), 0.9995F);
    }
}

TEST(LooksSolid, ATileWithNoUndersideIsSolid) {
    const Shape tile = without(box({}, {2, 0.05F, 2}), [](Vec3 at) { return at.y < -0.049F; });
    EXPECT_NEAR(stated_volume_of(bake_shape(tile)), 1.6, 1e-4);
}

TEST(LooksSolid, ABeamWithNoBackAndNoUndersideFillsTheCornerThatItLiesIn) {
    const Shape beam = without(box({}, {4, 0.5F, 0.5F}), [](Vec3 at) { return at.y < -0.49F || at.z < -0.49F; });
    const Shape wall = box({0, 0, -1}, {5, 0.5F, 0.5F});
    const Shape floor = box({0, -1, 0}, {5, 0.5F, 1.5F});
    EXPECT_NEAR(stated_volume_of(bake_as_parts({beam, wall, floor})), 8 + 10 + 30, 0.05);
}

TEST(LooksSolid, WhatNoPatchCanCloseUnseenIsASheet) {
    const Shape hoop = pipe(1).scaled({1, 0.2F, 1});
    const Shape room = without(box().reversed(), [](Vec3 at) { return at.y > 0.49F; });
    for (const Shape& shape : {hoop, room}) {
        const Asset asset = bake_shape(shape);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_EQ(totals_of(asset).patch_area, 0);
        EXPECT_EQ(repair_count(asset, RepairKind::turned_outward), 0U);
    }
}

TEST(LooksSolid, WallsThatCrossOrFallShortOfEachOtherStillSealARoom) {
    for (const float reach : {1.1F, 0.995F}) {
        Shape walls;
        for (const Vec3 out : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            Shape wall = without(box(), [&](Vec3 at) { return dot(at, out) < 0.49F; });
            for (Vec3& at : wall.positions) {
                at = out / 2 + reject(at, out) * reach;
            }
            walls.add(wall);
        }
        const Asset asset = bake_shape(walls);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_NEAR(stated_volume_of(asset), 1, 0.03) << reach;
    }
}

TEST(LooksSolid, ACavityMayTouchTheOutsideAlongAnEdge) {
    const Shape shape = blocks({{"###", "###", "###"}, {"###", "#.#", "##."}, {"###", "###", "###"}});
    EXPECT_NEAR(stated_volume_of(bake_shape(shape)), 25, 1e-4);
}

TEST(LooksSolid, OpenPartsThatShareAFaceKeepTheirOwnMatter) {
    const Shape left = without(box(), [](Vec3 at) { return at.y < -0.49F; });
    const Shape right = left.moved({1, 0, 0});
    std::vector parts{left.part(), right.part()};
    parts[1].material = Material{.density = 600};
    const Asset asset = must(bake(parts, {.pieces = 2}));
    EXPECT_EQ(asset.report().shells, 2U);
    EXPECT_NEAR(must(Body(asset).mass(IslandId{0})).mass, 2400 + 600, 1);
}

TEST(SharedSpace, CountsOnceInMassCentreAndInertia) {
    // Together they are a box of 1.5 by 1 by 1.
    for (const std::uint32_t pieces : {1U, 32U}) {
        const Asset asset =
            bake_as_parts({box(), box({0.7F, 0, 0}, {0.3F, 0.5F, 0.5F}), box({0.2F, 0, 0})}, {.pieces = pieces});
        const MassProperties mass = must(Body(asset).mass(IslandId{0}));
        EXPECT_NEAR(stated_volume_of(asset), 1.5, 0.005);
        EXPECT_NEAR(mass.mass, 3600, 12);
        EXPECT_LT(length(mass.center - Vec3{0.25F, 0, 0}), 0.003);
        EXPECT_NEAR(mass.inertia[0], 3600 * 2 / 12.0, 6);
        EXPECT_NEAR(mass.inertia[4], 3600 * 3.25 / 12, 10);
    }
}

TEST(SharedSpace, BelongsToTheSmallerClosedShell) {
    const Shape core = box({}, {0.25F, 0.25F, 0.25F});
    const Shape whole = box();
    std::vector parts{whole.part(), core.part()};
    parts[1].material = Material{.density = 8000};
    EXPECT_NEAR(must(Body(must(bake(parts))).mass(IslandId{0})).mass, 2400 * 0.875 + 8000 * 0.125, 15);
}

TEST(SharedSpace, CountsOnceInABond) {
    const Asset asset = bake_as_parts({box(), box({0.5F, 0, 0})}, one_cut({}, {0, 1, 0}));
    ASSERT_EQ(asset.finest().bonds.size(), 1U);
    EXPECT_NEAR(asset.finest().bonds[0].area, 1.5, 0.02);
    EXPECT_LT(length(asset.finest().bonds[0].centroid - Vec3{0.25F, 0, 0}), 0.02);
}

TEST(SharedSpace, StaysWhereItIsWhenABodyIsSliced) {
    Body body(bake_as_parts({box({}, {1, 0.5F, 0.5F}), box({0.5F, 0, 0}, {0.4F, 0.4F, 0.4F})}, {.pieces = 1}));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{.normal = {1, 0, 0}}, outcome));
    ASSERT_EQ(outcome.fragments.created.size(), 2U);
    for (const FragmentChange& half : outcome.fragments.created) {
        EXPECT_NEAR(must(body.fragment(half.id)).mass.mass, 2400, 12);
    }
}

RC_GTEST_PROP(SharedSpace, NoCutChangesTheMass, (std::uint32_t seed)) {
    Dice dice(seed);
    const std::vector shapes{box(), ball(6).scaled({0.5F, 0.5F, 0.5F}).moved(dice.direction() * 0.4F),
                             box().turned(seed)};
    Body body(bake_as_parts(shapes, {.pieces = 1 + dice.below(8), .seed = seed}));
    const double before = must(body.mass(body.standing())).mass;
    double after = 0;
    Outcome outcome;
    for (int shot = 0; shot < 6; ++shot) {
        const Vec3 at = dice.direction() * (0.4F * dice.share());
        const Vec3 along = dice.direction();
        const Bore bore{.from = at - along * 2, .to = at + along * 2, .radius = 0.01F + 0.1F * dice.share()};
        must(body.cut(body.standing(), shot == 3 ? Cut{Slice{at, along}} : Cut{bore}, outcome));
        for (const Plug& plug : outcome.ejecta) {
            after += plug.mass.mass;
        }
        if (body.standing() == IslandId::none) break;
    }
    for (const FragmentId id : fragments_of(body)) {
        after += must(body.fragment(id)).mass.mass;
    }
    RC_ASSERT(std::abs(after / before - 1) < 1e-3);
}

TEST(OtherParts, DoNotChangeWhatASheetWeighs) {
    const Shape far = box({40, 0, 0}, {0.1F, 0.1F, 0.1F});
    const double alone = must(Body(bake_shape(square())).mass(IslandId{0})).mass;
    Shape both = square();
    both.add(far);
    EXPECT_NEAR(must(Body(bake_shape(both)).mass(IslandId{0})).mass - 2400 * far.volume(), alone, 1e-3 * alone);
}

/// A running bond of house bricks, 8 to a row and 10 rows high, with joints of 5 mm.
Shape bricks() {
    Shape wall;
    for (int row = 0; row < 10; ++row) {
        for (int brick = 0; brick < 8; ++brick) {
            const float x = 0.22F * (static_cast<float>(brick) + (row % 2 == 0 ? 0 : 0.5F));
            wall.add(box({x, 0.07F * static_cast<float>(row), 0}, {0.1075F, 0.0325F, 0.05F}));
        }
    }
    return wall;
}

TEST(Joints, BondWholeBricksOverTheirFacingArea) {
    for (const bool has_far_cube : {false, true}) {
        Shape wall = bricks();
        if (has_far_cube) wall.add(box({40, 0, 0}, {0.05F, 0.05F, 0.05F}));
        const Asset asset = bake_shape(wall, {.pieces = has_far_cube ? 81U : 80U});
        ASSERT_EQ(asset.fragments().size(), has_far_cube ? 81U : 80U);
        int ends = 0;
        int beds = 0;
        for (const Bond& bond : asset.finest().bonds) {
            if (bond.kind != BondKind::contact) continue;
            const bool is_bed = std::abs(bond.normal.y) > 0.99F;
            EXPECT_NEAR(bond.area, is_bed ? 0.105 * 0.1 : 0.065 * 0.1, 1e-5);
            ++(is_bed ? beds : ends);
        }
        EXPECT_EQ(ends, 70);
        EXPECT_EQ(beds, 9 * 15);
    }
}

TEST(Joints, AreWideOnlyBetweenShellsThatNothingElseHolds) {
    const auto contact_area = [](const std::vector<Shape>& shapes) {
        double area = 0;
        const Asset asset = bake_as_parts(shapes, {.pieces = static_cast<std::uint32_t>(shapes.size())});
        for (const Bond& bond : asset.finest().bonds) {
            area += bond.kind == BondKind::contact ? bond.area : 0;
        }
        return area;
    };
    const Shape right = box({1.1F, 0, 0});
    EXPECT_NEAR(contact_area({box(), right}), 1, 1e-4);
    EXPECT_LT(contact_area({box(), right, box({0.55F, 0, 0}, {0.05F, 0.05F, 0.05F})}), 0.1);
}

TEST(Joints, KeepABlastLocal) {
    Body body(bake_shape(bricks(), {.pieces = 80}));
    const Vec3 at{0.8F, 0.3F, 0};
    Outcome outcome;
    must(body.strike(body.standing(), Blast{at, 0.15F, 0.15F}, outcome));
    EXPECT_GT(body.island_count(), 1U);
    for (const FragmentId id : fragments_of(body)) {
        const LiveFragment fragment = must(body.fragment(id));
        EXPECT_TRUE(fragment.island == body.standing() || length(fragment.mass.center - at) < 0.3F);
    }
}

TEST(Patterns, TrimIsNotShavedOffAStoneWall) {
    Shape wall = box({}, {2, 2, 0.25F});
    for (const float y : {-1.8F, 0.0F, 1.8F}) {
        wall.add(box({0, y, 0}, {2.01F, 0.21F, 0.4F}));
    }
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        int planks = 0;
        for (const Fragment& leaf : leaves_of(bake_shape(wall, {.seed = seed}))) {
            const std::array<float, 9>& inertia = leaf.mass.inertia;
            const float half_trace = (inertia[0] + inertia[4] + inertia[8]) / 2;
            const auto [thin, wide] =
                std::minmax({half_trace - inertia[0], half_trace - inertia[4], half_trace - inertia[8]});
            planks += wide > 64 * thin ? 1 : 0;
        }
        EXPECT_LE(planks, 2) << seed;
    }
}

RC_GTEST_PROP(Patterns, VoronoiKeepsToItsCountInWholePieces, (std::uint32_t seed)) {
    const Shape shape = random_clean_shape(seed);
    const std::uint32_t pieces = 4 + seed % 60;
    const Asset asset = bake_shape(shape, {.pieces = pieces, .seed = seed, .pattern = Pattern::voronoi});
    RC_ASSERT(find_fault(asset).empty());
    RC_ASSERT(asset.finest().fragments.size() >= pieces);
    RC_ASSERT(asset.finest().fragments.size() <= pieces + pieces / 4);
    RC_ASSERT(std::abs(totals_of(asset).volume / shape.volume() - 1) < 1e-5);
    // No wall is left inside a piece: every cut face has a bond's area against it.
    double bond_area = 0;
    for (const Bond& bond : asset.finest().bonds) {
        bond_area += bond.area;
    }
    RC_ASSERT(std::abs(totals_of(asset).cut_area / (2 * bond_area) - 1) < 1e-3);
}

}  // namespace
}  // namespace sunder::test
