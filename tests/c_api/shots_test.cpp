// The whole shot through the C API: holes, many bores, batches, plugs that wait to be read, and clones.
#include "c_api/support.hpp"

#include <map>
#include <set>

namespace sunder::test {
namespace {

using CShot = CTwins;

/// One of a grid of narrow holes through the cube.
sunder_cut c_pellet(int index) {
    const int row = index / 7;
    const float x = -0.4F + 0.13F * static_cast<float>(index % 7);
    const float y = -0.4F + 0.13F * static_cast<float>(row);
    sunder_cut bore = c_bore({x, y, 1}, {x, y, -1}, 0.01F);
    bore.split = SUNDER_SPLIT_NEVER;
    return bore;
}

Bore twin_of(const sunder_cut& bore) {
    return {.from = from_c(bore.from), .to = from_c(bore.to), .radius = bore.radius, .split = Split(bore.split)};
}

/// What a game knows of a body from its outcomes alone: each batch's key, and each island's colliders.
class CMirror {
public:
    explicit CMirror(const sunder_body* body) : body_(body) {
        for (const sunder_batch_id id : listed<sunder_batch_id>(sunder_body_batches, body)) {
            draw(id);
        }
        for (const sunder_island& island : listed<sunder_island>(sunder_body_islands, body)) {
            for (const auto id : listed<sunder_fragment_id>(sunder_body_fragments, body, island.id)) {
                colliders[got<sunder_fragment>(sunder_body_fragment, body, id).collider_of] = island.id;
            }
        }
    }

    void follow(const sunder_outcome* outcome) {
        for (const sunder_change change : {SUNDER_CHANGE_RETIRED, SUNDER_CHANGE_CREATED, SUNDER_CHANGE_CHANGED}) {
            for (const sunder_batch_id id : listed<sunder_batch_id>(sunder_outcome_batches, outcome, change)) {
                EXPECT_EQ(keys.erase({id.island, id.region}), change == SUNDER_CHANGE_CREATED ? 0U : 1U);
                if (change != SUNDER_CHANGE_RETIRED) draw(id);
            }
            for (const auto& fragment : listed<sunder_fragment_change>(sunder_outcome_fragments, outcome, change)) {
                colliders.erase(fragment.collider_of);
                if (change != SUNDER_CHANGE_RETIRED) colliders[fragment.collider_of] = fragment.island;
            }
        }
    }

    std::map<std::pair<sunder_island_id, std::uint32_t>, std::uint64_t> keys;
    std::map<sunder_fragment_id, sunder_island_id> colliders;

private:
    void draw(sunder_batch_id id) {
        keys[{id.island, id.region}] = got<std::uint64_t>(sunder_body_batch_mesh_key, body_, &id, nullptr);
    }

    const sunder_body* body_;
};

TEST_F(CShot, AMirrorOfOutcomesAloneMatchesABodyThatIsRestored) {
    CMirror mirror(c_body.get());
    for (int index = 0; index < 42; ++index) {
        const sunder_cut bore = c_pellet(index);
        ok(sunder_body_cut(c_body.get(), 0, &bore, nullptr, c_outcome.get()));
        mirror.follow(c_outcome.get());
    }
    EXPECT_GT(listed<sunder_batch_id>(sunder_body_island_batches, c_body.get(), 0).size(), 1U);
    auto slice = got<sunder_cut>(sunder_cut_defaults, SUNDER_CUT_SLICE);
    slice.normal = {1, 2, 0};
    ok(sunder_body_cut(c_body.get(), 0, &slice, nullptr, c_outcome.get()));
    mirror.follow(c_outcome.get());

    ok(sunder_body_snapshot(c_body.get(), bytes.get()));
    const auto snapshot = contents(bytes.get());
    const auto restored =
        made(sunder_body_destroy, sunder_body_restore, c_asset.get(), snapshot.data(), snapshot.size(), nullptr);
    const CMirror fresh(restored.get());
    EXPECT_EQ(mirror.keys, fresh.keys);
    EXPECT_EQ(mirror.colliders, fresh.colliders);
}

TEST_F(CShot, ManyBoresMakeOneOutcomeWithAChannelForEach) {
    std::array pellets{c_pellet(0), c_bore({5, 0, 1}, {5, 0, -1}, 0.01F), c_pellet(9)};
    const std::array twins{twin_of(pellets[0]), twin_of(pellets[1]), twin_of(pellets[2])};
    Edit edit;
    must(body.resolve(body.standing(), twins, edit));
    ok(sunder_body_resolve_bores(c_body.get(), 0, pellets.data(), 3, nullptr, bytes.get()));
    EXPECT_TRUE(same_bytes(contents(bytes.get()), edit.bytes));

    must(body.cut(body.standing(), twins, outcome));
    ok(sunder_body_cut_bores(c_body.get(), 0, pellets.data(), 3, nullptr, c_outcome.get()));
    ASSERT_EQ(got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get()).channel_count, 3U);
    for (std::uint32_t index = 0; index < 3; ++index) {
        auto exit = sized<sunder_hit>();
        EXPECT_EQ(got<float>(sunder_outcome_channel, c_outcome.get(), index, nullptr, &exit),
                  outcome.channels[index].wall_area);
        EXPECT_EQ(exit.fragment == SUNDER_NONE, index == 1);
    }
    EXPECT_EQ(sunder_outcome_channel(c_outcome.get(), 3, nullptr, nullptr, nullptr), SUNDER_UNKNOWN_ID);

    const auto changed = listed<sunder_batch_id>(sunder_body_batches, c_body.get());
    Mesh drawn;
    must(body.mesh(std::bit_cast<BatchId>(changed.at(0)), drawn));
    ok(sunder_body_batch_mesh(c_body.get(), changed.data(), nullptr, mesh.get()));
    expect_mesh(drawn);

    pellets[2].split = 3;
    EXPECT_EQ(sunder_body_cut_bores(c_body.get(), 0, pellets.data(), 3, nullptr, c_outcome.get()),
              SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "3 is no split");
    pellets[1].kind = SUNDER_CUT_SLICE;
    EXPECT_EQ(sunder_body_cut_bores(c_body.get(), 0, pellets.data(), 2, nullptr, c_outcome.get()),
              SUNDER_INVALID_INPUT);
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
}

TEST_F(CShot, AProgramOfTheFirstReleaseHasShorterStructsAndItsBoresAreAutomatic) {
    sunder_cut bore = c_bore({0, 0, 1}, {0, 0, -1}, 0.01F);
    must(body.cut(body.standing(), twin_of(bore), outcome));
    bore.size = offsetof(sunder_cut, split);
    bore.split = SUNDER_SPLIT_ALWAYS;
    ok(sunder_body_cut(c_body.get(), 0, &bore, nullptr, c_outcome.get()));
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());

    constexpr std::uint32_t untouched = 12345;
    auto data = sized<sunder_outcome_data>();
    data.size = offsetof(sunder_outcome_data, channel_count);
    data.channel_count = untouched;
    ok(sunder_outcome_read(c_outcome.get(), &data));
    sunder_fragment_change change{offsetof(sunder_fragment_change, collider_of), 0, 0, 0, 0, untouched};
    std::uint32_t count = 0;
    ok(sunder_outcome_fragments(c_outcome.get(), SUNDER_CHANGE_CREATED, &change, 1, &count));
    auto fragment = sized<sunder_fragment>();
    fragment.size = offsetof(sunder_fragment, collider_of);
    fragment.collider_of = untouched;
    ok(sunder_body_fragment(c_body.get(), change.id, &fragment));
    EXPECT_THAT((std::array{data.channel_count, change.collider_of, fragment.collider_of}), testing::Each(untouched));
}

TEST_F(CShot, SharedEjectaOutlastTheNextChangeAndTheBody) {
    shoot_both();
    const auto kept = made(sunder_outcome_destroy, sunder_outcome_create);
    ok(sunder_outcome_share_ejecta(c_outcome.get(), kept.get()));
    ok(sunder_body_release(c_body.get(), 0, c_outcome.get()));
    EXPECT_TRUE(listed<sunder_plug>(sunder_outcome_plug_summaries, c_outcome.get()).empty());
    EXPECT_TRUE(listed<sunder_plug>(sunder_outcome_ejecta, c_outcome.get()).empty());
    c_body.reset();
    c_asset.reset();

    const auto summaries = listed<sunder_plug>(sunder_outcome_plug_summaries, kept.get());
    ASSERT_EQ(summaries.size(), outcome.ejecta.summaries().size());
    EXPECT_EQ(summaries.back().volume, outcome.ejecta.summaries().back().volume);
    EXPECT_EQ(got<sunder_material>(sunder_outcome_summary_material, kept.get(), 0).density, flesh().material.density);
    ok(sunder_outcome_plug(kept.get(), 1, mesh.get(), nullptr, nullptr));
    expect_mesh(outcome.ejecta[1].mesh);
}

TEST_F(CShot, AnAllocatorMayGoWithItsLastBodyWhileAnOutcomeHasUnreadPlugs) {
    std::set<void*> blocks;
    auto allocator = sized<sunder_allocator>();
    allocator.context = &blocks;
    allocator.allocate = [](void* context, std::size_t size, std::size_t alignment) {
        return *static_cast<std::set<void*>*>(context)->insert(operator new (size, std::align_val_t{alignment})).first;
    };
    allocator.deallocate = [](void* context, void* memory, std::size_t /*size*/, std::size_t alignment) {
        static_cast<std::set<void*>*>(context)->erase(memory);
        operator delete (memory, std::align_val_t{alignment});
    };
    ok(sunder_body_save(c_body.get(), bytes.get()));
    const auto save = contents(bytes.get());
    c_body = made(sunder_body_destroy, sunder_body_load, save.data(), save.size(), &allocator);
    c_body = made(sunder_body_destroy, sunder_body_clone, c_body.get());
    shoot_both();

    c_body.reset();
    EXPECT_TRUE(blocks.empty());
    ok(sunder_outcome_plug(c_outcome.get(), 1, mesh.get(), nullptr, nullptr));
    expect_mesh(outcome.ejecta[1].mesh);
}

TEST_F(CShot, ACloneGoesItsOwnWay) {
    shoot_both();
    const auto clone = made(sunder_body_destroy, sunder_body_clone, c_body.get());
    const sunder_cut bore = c_pellet(0);
    ok(sunder_body_cut(clone.get(), 0, &bore, nullptr, c_outcome.get()));
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
    c_body.reset();
    must(body.cut(body.standing(), twin_of(bore), outcome));
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, clone.get()), body.digest());
}

}  // namespace
}  // namespace sunder::test
