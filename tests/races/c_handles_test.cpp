// The C API's handles on several threads.
#include <sunder/sunder.h>

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <latch>
#include <new>
#include <set>
#include <thread>
#include <vector>

namespace sunder::test::c_handles {
namespace {

constexpr std::size_t caller_count = 8;

/// Runs `work(index)` on each of the threads, which start together.
template <class Work>
void on_every_thread(const Work& work) {
    std::latch start(caller_count);
    std::vector<std::thread> threads;
    threads.reserve(caller_count);
    for (std::size_t index = 0; index < caller_count; ++index) {
        threads.emplace_back([&, index] {
            start.arrive_and_wait();
            work(index);
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void ok(sunder_status status) {
    EXPECT_EQ(status, SUNDER_OK) << sunder_last_error();
}

sunder_asset* bake_tetrahedron(const sunder_services* services = nullptr) {
    const std::array<sunder_vec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const std::array<std::uint32_t, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    sunder_part part{};
    part.size = sizeof part;
    part.vertex_count = corners.size();
    part.positions.first = corners.data();
    part.indices = {indices.data(), indices.size(), sizeof indices[0]};
    sunder_asset* asset = nullptr;
    ok(sunder_bake(&part, 1, nullptr, services, &asset));
    return asset;
}

/// Makes a body, blasts it by so much, and gives its digest.
std::uint64_t digest_after_blast(const sunder_asset* asset, std::size_t strength) {
    sunder_body* body = nullptr;
    sunder_outcome* outcome = nullptr;
    ok(sunder_body_create(asset, nullptr, &body));
    ok(sunder_outcome_create(&outcome));

    sunder_blow blast{};
    blast.size = sizeof blast;
    blast.kind = SUNDER_BLOW_BLAST;
    blast.outer = 0.4F + 0.2F * static_cast<float>(strength);
    std::uint64_t digest = 0;
    ok(sunder_body_strike(body, 0, &blast, nullptr, outcome));
    ok(sunder_body_digest(body, &digest));

    ok(sunder_outcome_destroy(outcome));
    ok(sunder_body_destroy(body));
    return digest;
}

/// The ids of a fragment's bonds.
std::vector<sunder_bond_id> bonds_at(const sunder_body* body, sunder_fragment_id fragment) {
    std::array<sunder_bond, 64> bonds{};
    bonds[0].size = sizeof(sunder_bond);
    std::uint32_t count = 0;
    ok(sunder_body_fragment_bonds(body, fragment, bonds.data(), bonds.size(), &count));
    std::vector<sunder_bond_id> ids(count);
    for (std::size_t i = 0; i < count; ++i) {
        ids[i] = bonds.at(i).id;
    }
    return ids;
}

TEST(CHandles, BodiesOfOneAssetOnSeparateThreadsEndAsTheyDoAlone) {
    sunder_asset* const asset = bake_tetrahedron();
    std::array<std::uint64_t, caller_count> digests{};
    on_every_thread([&](std::size_t index) { digests[index] = digest_after_blast(asset, index); });

    for (std::size_t index = 0; index < caller_count; ++index) {
        EXPECT_EQ(digests[index], digest_after_blast(asset, index));
    }
    EXPECT_NE(digests.front(), digests.back());
    ok(sunder_asset_destroy(asset));
    EXPECT_EQ(sunder_handle_count(), 0U);
}

// Each thread keeps half of what it makes, so the table grows by several blocks while slots are reused.
TEST(CHandles, StaleOnesAreRefusedAndLiveOnesWorkWhileTheTableGrows) {
    constexpr std::size_t rounds = 600;
    std::array<std::vector<sunder_progress*>, caller_count> kept;
    on_every_thread([&](std::size_t index) {
        std::vector<sunder_bytes*> stale;
        for (std::size_t round = 0; round < rounds; ++round) {
            ok(sunder_progress_create(&kept[index].emplace_back()));
            ok(sunder_bytes_create(&stale.emplace_back()));
            EXPECT_EQ(sunder_mesh_destroy(reinterpret_cast<sunder_mesh*>(stale.back())), SUNDER_INVALID_HANDLE);
            EXPECT_STREQ(sunder_last_error(), "the mesh handle is of another type: bytes");
            ok(sunder_bytes_destroy(stale.back()));
            EXPECT_EQ(sunder_bytes_destroy(stale[round / 2]), SUNDER_INVALID_HANDLE);
            EXPECT_STREQ(sunder_last_error(), "the bytes handle has been destroyed, or was never made");
        }
    });

    std::set<sunder_progress*> distinct;
    for (const auto& handles : kept) {
        distinct.insert(handles.begin(), handles.end());
    }
    EXPECT_EQ(distinct.size(), caller_count * rounds);
    EXPECT_EQ(sunder_handle_count(), caller_count * rounds);

    on_every_thread([&](std::size_t index) {
        for (sunder_progress* const progress : kept[(index + 1) % caller_count]) {
            ok(sunder_progress_cancel(progress));
            ok(sunder_progress_destroy(progress));
        }
    });
    EXPECT_EQ(sunder_handle_count(), 0U);
}

TEST(CHandles, OfThreadsThatDestroyTheSameHandleOneSucceeds) {
    std::array<sunder_bytes*, 300> handles{};
    for (sunder_bytes*& handle : handles) {
        ok(sunder_bytes_create(&handle));
    }
    std::atomic<std::size_t> successes = 0;
    on_every_thread([&](std::size_t /*index*/) {
        for (sunder_bytes* const handle : handles) {
            if (sunder_bytes_destroy(handle) == SUNDER_OK) ++successes;
        }
    });
    EXPECT_EQ(successes, handles.size());
    EXPECT_EQ(sunder_handle_count(), 0U);
}

TEST(CHandles, ThreadsThatAskOneBodyForListsEachGetTheirOwn) {
    sunder_asset* const asset = bake_tetrahedron();
    sunder_body* body = nullptr;
    ok(sunder_body_create(asset, nullptr, &body));
    std::array<sunder_fragment_id, caller_count> fragments{};
    std::uint32_t count = 0;
    ok(sunder_body_fragments(body, 0, fragments.data(), fragments.size(), &count));
    ASSERT_GE(count, fragments.size());

    std::array<std::vector<sunder_bond_id>, caller_count> expected;
    for (std::size_t index = 0; index < caller_count; ++index) {
        expected[index] = bonds_at(body, fragments[index]);
    }
    ASSERT_NE(expected[0], expected[1]);
    on_every_thread([&](std::size_t index) {
        for (int round = 0; round < 200; ++round) {
            EXPECT_EQ(bonds_at(body, fragments[index]), expected[index]);
        }
    });
    ok(sunder_body_destroy(body));
    ok(sunder_asset_destroy(asset));
}

TEST(CHandles, OutcomesAreReadAndDestroyedWhileTheirAssetsAllocatorGoes) {
    std::atomic<std::size_t> held = 0;
    sunder_allocator allocator{sizeof(sunder_allocator), nullptr, nullptr, &held};
    allocator.allocate = [](void* context, std::size_t bytes, std::size_t alignment) {
        *static_cast<std::atomic<std::size_t>*>(context) += bytes;
        return operator new (bytes, std::align_val_t{alignment});
    };
    allocator.deallocate = [](void* context, void* memory, std::size_t bytes, std::size_t alignment) {
        *static_cast<std::atomic<std::size_t>*>(context) -= bytes;
        operator delete (memory, std::align_val_t{alignment});
    };
    sunder_services services{};
    services.size = sizeof services;
    services.allocator = &allocator;
    sunder_asset* const asset = bake_tetrahedron(&services);
    sunder_body* body = nullptr;
    ok(sunder_body_create(asset, nullptr, &body));
    ok(sunder_asset_destroy(asset));

    std::array<sunder_outcome*, caller_count> outcomes{};
    sunder_cut bore{};
    bore.size = sizeof bore;
    ok(sunder_cut_defaults(SUNDER_CUT_BORE, &bore));
    bore.radius = 0.01F;
    for (sunder_outcome*& outcome : outcomes) {
        bore.from = {bore.from.x + 0.05F, 0.1F, -1};
        bore.to = {bore.from.x, 0.1F, 1};
        ok(sunder_outcome_create(&outcome));
        ok(sunder_body_cut(body, 0, &bore, nullptr, outcome));
    }
    ok(sunder_outcome_share_ejecta(outcomes[1], outcomes[3]));

    on_every_thread([&](std::size_t index) {
        if (index == 0) {
            ok(sunder_body_destroy(body));
            EXPECT_EQ(held, 0U);
        } else if (index % 2 == 1) {
            std::uint32_t count = 0;
            ok(sunder_outcome_ejecta(outcomes[index], nullptr, 0, &count));
            EXPECT_GT(count, 0U);
        }
        ok(sunder_outcome_destroy(outcomes[index]));
    });
    EXPECT_EQ(sunder_handle_count(), 0U);
}

}  // namespace
}  // namespace sunder::test::c_handles
