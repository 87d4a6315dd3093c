// Assets, snapshots and edits as bytes.
#include "checks/stored.hpp"
#include "math/hash.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace sunder::test {
namespace {

using detail::derive_seed;
using testing::HasSubstr;

Bytes with_section(Bytes bytes, std::string_view tag) {
    const std::size_t start = bytes.size();
    bytes.resize(start + 23);
    std::memcpy(&bytes[start + 8], tag.data(), tag.size());
    bytes[start + 12] = std::byte{3};
    reseal(bytes);
    return bytes;
}

Bytes with_byte_changed(Bytes bytes, std::uint32_t seed) {
    const std::uint32_t change = 1U << (derive_seed(seed, 1) % 8);
    bytes[derive_seed(seed, 0) % bytes.size()] ^= static_cast<std::byte>(change);
    return bytes;
}

/// `open(bytes)` gives a result.
template <class Open>
void expect_clear_refusals(const Bytes& bytes, Open open) {
    EXPECT_THAT(open({}).error().message, HasSubstr("empty"));
    for (std::size_t size = 1; size < bytes.size(); size += 1 + size / 16) {
        EXPECT_THAT(open(std::span(bytes).first(size)).error().message, HasSubstr("truncated"));
    }
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        EXPECT_FALSE(open(with_byte_changed(bytes, seed)));
    }
    Bytes newer = bytes;
    newer[8] = std::byte{9};
    EXPECT_EQ(open(newer).error().code, ErrorCode::unsupported);
    EXPECT_THAT(open(newer).error().message, HasSubstr("version 9"));
    EXPECT_EQ(open(with_section(bytes, "NEXT")).error().code, ErrorCode::unsupported);
    EXPECT_THAT(open(with_section(bytes, "HEAD")).error().message, HasSubstr("twice"));
    EXPECT_TRUE(open(with_section(bytes, "next")));
}

TEST(StoredAsset, IsTheSameAssetDownToItsBytes) {
    for (const Asset& asset :
         {bake_sampler(), bake_shape(random_broken_shape(3), wood()), bake_shape(ball(140), flat(3))}) {
        const Bytes attachment{std::byte{1}, std::byte{2}};
        const Bytes bytes = bytes_of(asset, attachment);
        const Asset loaded = must(Asset::load(bytes));
        EXPECT_TRUE(bytes_of(loaded, loaded.attachment()) == bytes);
        EXPECT_EQ(full_digest(loaded), full_digest(asset));
        EXPECT_EQ(loaded.frontier(2).bonds.size(), asset.frontier(2).bonds.size());
        EXPECT_EQ(loaded.fragments().back().depth, asset.fragments().back().depth);
        EXPECT_EQ(mesh_of(loaded, FragmentId{0}, {.sources = true}).key,
                  mesh_of(asset, FragmentId{0}, {.sources = true}).key);
        EXPECT_EQ(played(loaded, 5).digest(), played(asset, 5).digest());
    }
}

TEST(StoredAsset, ThatIsCorruptTruncatedOrNewerIsRefusedClearly) {
    const Asset asset = bake_sampler();
    expect_clear_refusals(bytes_of(asset), [](std::span<const std::byte> bytes) { return Asset::load(bytes); });
    EXPECT_THAT(Asset::load(snapshot_of(Body(asset))).error().message, HasSubstr("not a Sunder asset"));
}

TEST(StoredAsset, WithForgedChecksumsIsRefusedOrIsSafeToUse) {
    const Bytes bytes = bytes_of(bake_sampler());
    std::size_t refused = 0;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        Bytes forged = with_byte_changed(bytes, seed);
        reseal(forged);
        const Result<Asset> asset = Asset::load(forged);
        refused += asset ? 0 : 1;
        if (!asset) continue;
        Body body(*asset, {.frontier = 1 + seed % 8});
        Outcome outcome;
        const bool is_cut = static_cast<bool>(body.cut(body.standing(), Slice{{}, {1, 2, 3}}, outcome));
        EXPECT_TRUE(is_cut && body.mesh(body.standing()) && body.hulls(body.standing()));
    }
    EXPECT_GT(refused, 50U);
}

TEST(Snapshot, ThatIsCorruptTruncatedNewerOrOfAnotherAssetIsRefusedClearly) {
    const Asset asset = bake_sampler();
    const Bytes bytes = snapshot_of(played(asset));
    expect_clear_refusals(bytes, [&](std::span<const std::byte> stored) { return Body::restore(asset, stored); });
    EXPECT_EQ(Body::restore(bake_shape(box()), bytes).error().code, ErrorCode::mismatch);
}

TEST(Snapshot, WithForgedChecksumsIsRefusedOrIsAWholeBody) {
    const Asset asset = bake_sampler();
    const Bytes bytes = snapshot_of(played(asset, 8));
    std::size_t refused = 0;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        Bytes forged = with_byte_changed(bytes, seed);
        reseal(forged);
        Result<Body> body = Body::restore(asset, forged);
        refused += body ? 0 : 1;
        if (!body) continue;
        Outcome outcome;
        static_cast<void>(act_at_random(*body, seed, outcome));
        EXPECT_EQ(find_island_fault(*body), "");
    }
    EXPECT_GT(refused, 100U);
}

TEST(Snapshot, IsSmallAndForgetsWhatWasReleased) {
    Body body(bake_builtin("humanoid", 34));
    const std::size_t intact = snapshot_of(body).size();
    EXPECT_LT(intact, 200U);
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 0.32F, 0}, {0, 1, 0}}, outcome));
    const IslandId head = outcome.detached.at(0);
    must(body.cut(head, Bore{{0, 0.46F, 1}, {0, 0.46F, -1}, 0.03F}, outcome));
    EXPECT_GT(snapshot_of(body).size(), intact + 1000);
    must(body.release(head, outcome));
    EXPECT_LT(snapshot_of(body).size(), intact + 50);
}

TEST(Snapshot, ForgetsAnchorsThatHoldNothingAndRemembersWhatIsRetired) {
    Body body(bake_builtin("bust", 12), {.frontier = 2});
    const std::size_t intact = snapshot_of(body).size();
    Outcome outcome;
    for (int round = 0; round < 20; ++round) {
        must(body.anchor(body.standing(), {{-1, -1, -1}, {1, 0.01F * static_cast<float>(round), 1}}, outcome));
    }
    must(body.unanchor(body.standing(), outcome));
    EXPECT_EQ(snapshot_of(body).size(), intact);

    must(body.refine(FragmentId{0}, outcome));
    const FragmentId child = outcome.fragments.created.at(0).id;
    must(body.release(body.standing(), outcome));
    EXPECT_EQ(must(Body::restore(body.asset(), snapshot_of(body))).fragment(child).error().code, ErrorCode::retired_id);
}

TEST(Snapshot, FromAnotherProcessGoesOnAsTheBodyWouldHave) {
    const auto hit = [](Body& body, std::uint32_t first, std::uint32_t end) {
        Outcome outcome;
        for (std::uint32_t step = first; step < end; ++step) {
            const Vec3 at{0.4F * static_cast<float>(step) - 1, 1.2F, 0.15F};
            const std::array<Cut, 3> cuts{Burst{at, 0.4F}, Bore{at, {0, 1, -1}, 0.05F}, Slice{at, {1, 2, 0}, 0.5F}};
            must(body.cut(body.standing(), cuts[step % 3], outcome));
        }
    };
    const std::filesystem::path path = testing::TempDir() + std::to_string(getpid()) + ".snapshot";
    const auto save_three_hits = [&] {
        Body body(bake_builtin("wall", 32));
        hit(body, 0, 3);
        const Bytes bytes = snapshot_of(body);
        std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        std::_Exit(0);
    };
    ASSERT_EXIT(save_three_hits(), testing::ExitedWithCode(0), "");

    Body resumed = must(Body::restore(bake_builtin("wall", 32), read_file(path)));
    std::filesystem::remove(path);
    Body unbroken(resumed.asset());
    hit(resumed, 3, 6);
    hit(unbroken, 0, 6);
    EXPECT_EQ(resumed.digest(), unbroken.digest());
}

TEST(Edit, IsResolvedWithNoChangeAndAppliesOnlyWhereItBelongs) {
    const Asset asset = bake_builtin("humanoid", 34);
    Body body(asset);
    const Bytes before = snapshot_of(body);
    Edit blow;
    Edit cut;
    must(body.resolve(body.standing(), Blast{{0, 0.5F, 0}, 0.1F, 0.3F}, blow));
    must(body.resolve(body.standing(), Bore{{0.1F, -0.7F, 1}, {0.1F, -0.7F, -1}, 0.02F}, cut));
    EXPECT_TRUE(snapshot_of(body) == before);
    EXPECT_TRUE(blow.bytes.size() < 64 && cut.bytes.size() < 256);

    Outcome outcome;
    must(body.apply(blow.bytes, outcome));
    Edit slice;
    must(body.resolve(body.standing(), Slice{{0.1F, -0.7F, 0}, {0, 1, 0}}, slice));
    must(body.apply(cut.bytes, outcome));
    EXPECT_EQ(body.apply(slice.bytes, outcome).error().code, ErrorCode::retired_id);
    EXPECT_EQ(Body(asset, {.frontier = 12}).apply(blow.bytes, outcome).error().code, ErrorCode::mismatch);
    EXPECT_EQ(Body(bake_shape(box())).apply(blow.bytes, outcome).error().code, ErrorCode::mismatch);
    must(body.resolve(body.standing(), Blast{{}, 0.1F, 0.3F}, blow));
    EXPECT_THAT(Body(asset).apply(blow.bytes, outcome).error().message, HasSubstr("earlier edit is missing"));
}

TEST(Edit, NamesItsCutVersionAndIsRefusedByAnEarlierOne) {
    constexpr std::size_t place_of_cut_version = 2;
    Body body(bake_builtin("bust", 12));
    Body twin(body.asset());
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{}, {0, 1, 0}}, outcome));
    const auto under = [edit = outcome.edit.bytes](std::uint32_t number) {
        Bytes changed = edit;
        changed[place_of_cut_version] = static_cast<std::byte>(number);
        reseal_edit(changed);
        return changed;
    };
    EXPECT_TRUE(under(cut_version) == outcome.edit.bytes);

    const Error newer = twin.apply(under(cut_version + 1), outcome).error();
    EXPECT_EQ(newer.code, ErrorCode::unsupported);
    EXPECT_THAT(newer.message, HasSubstr("cut_version " + std::to_string(cut_version + 1)));

    must(twin.apply(under(1), outcome));
    EXPECT_EQ(twin.digest(), body.digest());
    EXPECT_THAT(twin.apply(under(1), outcome).error().message, HasSubstr("made under cut_version 1"));
}

TEST(Edit, OfAnOutcomeAppliesOnlyInItsTurn) {
    Body body(bake_builtin("bust", 12));
    Body twin(body.asset());
    std::array<Outcome, 2> outcomes;
    for (Outcome& outcome : outcomes) {
        must(body.strike(body.standing(), Blast{{}, 1, 2}, outcome, {.amount = 1e-4F}));
    }
    Outcome echo;
    EXPECT_THAT(twin.apply(outcomes[1].edit.bytes, echo).error().message, HasSubstr("missing"));
    must(twin.apply(outcomes[0].edit.bytes, echo));
    EXPECT_THAT(twin.apply(outcomes[0].edit.bytes, echo).error().message, HasSubstr("repeated"));
    must(twin.apply(outcomes[1].edit.bytes, echo));
    EXPECT_EQ(twin.digest(), body.digest());
}

TEST(Edit, ThatIsDamagedIsRefusedAndOneThatIsForgedLeavesAWholeBody) {
    const Asset asset = bake_sampler();
    Outcome outcome;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        Body sender(asset, {.frontier = 6});
        must(act_at_random(sender, seed % 40, outcome));
        const Bytes edit = outcome.edit.bytes;
        Body body(asset, {.frontier = 6});
        Bytes forged = with_byte_changed(edit, seed);
        EXPECT_FALSE(body.apply(forged, outcome));
        EXPECT_FALSE(body.apply(std::span(edit).first(seed % edit.size()), outcome));

        reseal_edit(forged);
        if (body.apply(forged, outcome)) {
            EXPECT_EQ(find_island_fault(body), "");
            EXPECT_EQ(must(Body::restore(asset, snapshot_of(body))).digest(), body.digest());
        }
    }
}

}  // namespace
}  // namespace sunder::test
