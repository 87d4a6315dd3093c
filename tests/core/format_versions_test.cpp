// The files of tests/formats never change, and every release must open them to the same ids and cells.
#include "checks/stored.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

/// Covers each live fragment's id, and the corners of its cell.
std::uint64_t digest_of_cells(const Body& body) {
    detail::Digest digest;
    Hull cell;
    for (const FragmentId id : fragments_of(body)) {
        must(body.cell(id, cell));
        digest.add(static_cast<std::uint32_t>(id), cell.origin);
        for (const Vec3 corner : cell.points) {
            digest.add(corner);
        }
    }
    return digest.value();
}

// It has supplied cells, a bore of the bake, a sheet, a kept part and every channel.
TEST(FormatVersion1, TheSamplerStillOpens) {
    const Asset asset = must(Asset::load(read_sample("v1/sampler.sunder")));
    EXPECT_EQ(asset.digest(), 0x5BF9AAF6C0D6E702U);
    EXPECT_EQ(asset.finest().fragments.size(), 8U);
    EXPECT_EQ(find_fault(asset), "");

    Body body = must(Body::restore(asset, read_sample("v1/sampler.snapshot")));
    EXPECT_EQ(body.fragment_count(), 22U);
    EXPECT_EQ(body.island_count(), 10U);
    EXPECT_EQ(fragments_of(body).back(), FragmentId{29});
    EXPECT_NEAR(volume_of(body, body.standing()), 1.01081, 1e-5);
    EXPECT_EQ(body.digest(), 0x0531A7722A152FA5U);
    EXPECT_EQ(digest_of_cells(body), 0x35BE4DD487B38317U);

    Outcome outcome;
    must(body.apply(read_sample("v1/sampler.edit"), outcome));
    EXPECT_EQ(body.fragment_count(), 63U);
    EXPECT_NEAR(volume_of(outcome.ejecta), 0.006242, 1e-6);
    EXPECT_EQ(body.digest(), 0x8C870FFA79420B13U);
}

// A character of several shells, with a sleeve, a hat, fracture modes and an attachment.
TEST(FormatVersion1, TheFigureStillOpens) {
    const Asset asset = must(Asset::load(read_sample("v1/figure.sunder")));
    EXPECT_EQ(asset.digest(), 0xE66090FC909BAA32U);
    EXPECT_EQ(asset.fragments().size(), 25U);
    EXPECT_EQ(asset.joint_parents().size(), 2U);
    ASSERT_NE(asset.modes(), nullptr);
    EXPECT_EQ(asset.modes()->modes.size(), 3U);
    EXPECT_EQ(asset.attachment().size(), 14U);
    EXPECT_EQ(find_fault(asset), "");
}

// Its snapshot is of a coarse frontier, after bores, a burst, a release, wear and a slice in a pose.
TEST(FormatVersion1, TheFigureIsRestoredAndTakesEachKindOfEdit) {
    const Asset asset = must(Asset::load(read_sample("v1/figure.sunder")));
    Body body = must(Body::restore(asset, read_sample("v1/figure.snapshot")));
    EXPECT_EQ(body.digest(), 0xB971D379389A5E4DU);
    EXPECT_EQ(digest_of_cells(body), 0xBEB11AD53E74D09CU);
    EXPECT_EQ(must(body.pose_of(body.standing()))[1][1], 0.6F);

    struct Step {
        std::string edit;
        std::uint32_t fragments;
        std::uint32_t islands;
        std::uint64_t digest;
    };
    const std::vector<Step> steps{{"posed-slice", 50, 8, 0x309968FF578B678DU},
                                  {"refine", 51, 8, 0x4B99FE90A70210DEU},
                                  {"bore", 58, 8, 0xDCDB6A3D8500E5E5U},
                                  {"slice", 61, 9, 0xB495DE8E9C83F3DFU},
                                  {"burst", 92, 21, 0x7362856D466F445CU},
                                  {"blow", 92, 22, 0xB4C3C01A7942A176U},
                                  {"anchor", 92, 22, 0x855FF0CFAA0F2D8FU},
                                  {"unanchor", 92, 22, 0xB4C3C01A7942A176U},
                                  {"anchor-fragment", 92, 22, 0x4F012A693D11145FU},
                                  {"release", 89, 21, 0x38EC2448A5B84C71U}};
    Outcome outcome;
    for (const Step& step : steps) {
        must(body.apply(read_sample("v1/figure-" + step.edit + ".edit"), outcome));
        EXPECT_EQ(std::tuple(body.fragment_count(), body.island_count(), body.digest()),
                  std::tuple(step.fragments, step.islands, step.digest))
            << step.edit;
    }
    EXPECT_EQ(digest_of_cells(body), 0x714B489DDC3E84A8U);
    EXPECT_EQ(find_fault(body), "");
}

}  // namespace
}  // namespace sunder::test
