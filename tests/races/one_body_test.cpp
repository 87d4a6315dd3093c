// Several threads that ask things of one body at once.
#include <sunder/sunder.hpp>

#include "checks/counting_memory.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <latch>
#include <thread>

namespace sunder::test {
namespace {

constexpr std::size_t asker_count = 8;

/// An octahedron whose top follows one joint, and whose bottom another.
Result<Asset> bake_jointed_crystal() {
    const std::array<Vec3, 6> corners{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const std::array<std::uint32_t, 24> indices{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    std::array<Joints, 6> joints{};
    joints[2] = {1, 0, 0, 0};
    std::array<Vec4, 6> weights{};
    weights.fill({1, 0, 0, 0});
    Result<Asset> asset =
        bake({.positions = corners, .indices = indices, .joints = joints, .weights = weights}, {.pieces = 16});
    return asset ? bake_modes(*asset, {.count = 2}) : asset;
}

/// Nothing has yet asked for the hulls of its shards, so the threads will race to fit them.
Body shot_body(const Asset& asset, std::pmr::memory_resource* memory, bool is_posed) {
    Body body(asset, {.memory = memory});
    Outcome outcome;
    for (const float x : {-0.4F, 0.0F, 0.4F}) {
        EXPECT_TRUE(body.cut(body.standing(), Bore{{x, 0.1F, 2}, {x, 0.1F, -2}, 0.04F}, outcome));
    }
    std::array pose{identity_matrix, identity_matrix};
    pose[1][12] = 0.3F;
    EXPECT_TRUE(!is_posed || body.pose(body.standing(), pose));
    return body;
}

/// Makes every kind of const call, in an order that depends on the number, and returns what each gave.
std::vector<std::uint64_t> ask(const Body& body, std::size_t number) {
    const IslandId island = body.standing();
    const float x = 0.1F * static_cast<float>(number) - 0.35F;
    std::vector<std::uint64_t> answers;
    const auto note = [&](const auto& status, std::uint64_t answer) { answers.push_back(status ? answer : 0); };

    std::vector<FragmentId> ids;
    EXPECT_TRUE(body.fragments(island, ids));
    Mesh mesh;
    Hull hull;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const FragmentId id = ids[(i + number / 2) % ids.size()];
        if (number % 2 == 0) answers.push_back(std::bit_cast<std::uint32_t>(body.fragment(id)->cell_volume));
        const Status fitted = body.collider(id, hull);
        note(fitted, hull.indices.size());
        const Status meshed = body.mesh(id, mesh);
        note(meshed, mesh.key);
    }

    for (int ray = 0; ray < 10; ++ray) {
        std::optional<Hit> hit;
        const float y = 0.05F * static_cast<float>(ray);
        const Status cast = body.cast_ray(island, {x, y, 2}, {x, y, -2}, hit);
        note(cast, hit ? static_cast<std::uint64_t>(hit->fragment) + 1 : 1);
    }
    const Status merged = body.mesh(island, mesh);
    note(merged, mesh.indices.size());
    answers.push_back(body.hulls(island)->size());

    Edit edit;
    std::vector<Reached> reached;
    for (const Blow& blow : std::array<Blow, 2>{Projectile{{x, 0, 0.5F}, 0.2F, 0.6F}, Impact{{x, 0.5F, 0}, 0, 2}}) {
        const Status felt = body.reach(island, blow, reached);
        note(felt, reached.size());
        const Status resolved = body.resolve(island, blow, edit);
        note(resolved, edit.bytes.size());
    }
    const Status aimed = body.resolve(island, Bore{{x, 0, 2}, {x, 0, -2}, 0.05F}, edit);
    note(aimed, edit.bytes.size());

    const Bullet bullet{{x, 0, 2}, {x, 0, -2}, 0.00285F, 1800};
    std::vector<Passage> passages;
    const Status traced = body.trace(island, bullet, passages);
    note(traced, passages.size() + 1);
    for (const Harm& harm :
         std::array<Harm, 3>{bullet, Explosion{{x, 0, 0.6F}, 0.4F, 5e4F}, Collision{{x, 0, 0.6F}, {0, 0, -1}, 5e3F}}) {
        const Status resolved = body.resolve(island, harm, edit);
        note(resolved, edit.bytes.size() + 1);
    }

    std::vector<std::byte> bytes;
    const Status saved = body.save(bytes);
    note(saved, bytes.size());
    answers.push_back(body.digest());
    return answers;
}

TEST(OneBody, EightThreadsThatMeshItAndCastRaysAtItGetWhatOneDoes) {
    const Result<Asset> asset = bake_jointed_crystal();
    ASSERT_TRUE(asset);
    for (const bool is_posed : {false, true}) {
        // It is not thread safe, so the thread sanitizer notices if two threads are ever in it at once.
        CountingMemory memory;
        const Body shared = shot_body(*asset, &memory, is_posed);
        std::array<std::vector<std::uint64_t>, asker_count> answers;
        std::latch start(asker_count);
        std::vector<std::thread> threads;
        threads.reserve(asker_count);
        for (std::size_t number = 0; number < asker_count; ++number) {
            threads.emplace_back([&, number] {
                start.arrive_and_wait();
                answers[number] = ask(shared, number);
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }

        const Body own = shot_body(*asset, nullptr, is_posed);
        for (std::size_t number = 0; number < asker_count; ++number) {
            EXPECT_EQ(answers[number], ask(own, number));
            EXPECT_EQ(std::ranges::count(answers[number], 0), 0);
        }
    }
}

}  // namespace
}  // namespace sunder::test
