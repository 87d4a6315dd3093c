// Many bodies of one asset on several threads.
#include <sunder/sunder.hpp>

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>
#include <thread>

namespace sunder::test {
namespace {

constexpr std::size_t body_count = 40;

Result<Asset> bake_crystal() {
    const std::array<Vec3, 6> corners{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const std::array<std::uint32_t, 24> indices{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    BakeOptions options = flesh();
    options.pieces = 24;
    return bake({.positions = corners, .indices = indices}, options);
}

struct Fate {
    bool succeeded = true;
    std::uint64_t digest = 0;
    std::map<std::pair<FragmentId, Form>, std::uint64_t> baked_keys;

    friend bool operator==(const Fate&, const Fate&) = default;
};

/// Each body is hit in its own place, and a third of them start from a coarser frontier.
Fate play(const Asset& asset, std::size_t number) {
    Fate fate;
    const auto check = [&](const Status& status) { fate.succeeded = fate.succeeded && status; };
    Body body(asset, {.frontier = number % 3 == 0 ? 12U : 24U});
    const float x = 0.03F * static_cast<float>(number) - 0.6F;
    Outcome outcome;
    check(body.strike(body.standing(), Blast{{x, 0.6F, 0}, 0.3F, 0.6F}, outcome));
    check(body.cut(body.standing(), Bore{{x, 0, 2}, {x, 0, -2}, 0.03F}, outcome));
    check(body.cut(body.standing(), Slice{{0, -0.7F, 0}, {x, 1, 0}}, outcome));
    check(body.strike(body.standing(), Projectile{{x, 0, 0.5F}, 0.2F, 0.5F}, outcome));

    Mesh mesh;
    std::vector<FragmentId> ids;
    check(body.mesh(body.standing(), mesh));
    check(body.fragments(body.standing(), ids));
    for (const FragmentId id : ids) {
        const Form form = body.fragment(id)->form;
        check(body.mesh(id, mesh, {form}));
        fate.succeeded = fate.succeeded && *body.mesh_key(id, {form}) == mesh.key;
        if (asset.fragment(id) != nullptr) fate.baked_keys[{id, form}] = mesh.key;
    }

    std::vector<std::byte> bytes;
    body.snapshot(bytes);
    const Result<Body> restored = Body::restore(asset, bytes);
    fate.digest = restored ? restored->digest() : 0;
    fate.succeeded = fate.succeeded && fate.digest == body.digest();
    return fate;
}

TEST(Crowd, FortyBodiesOnSeveralThreadsEndAsTheyDoAloneAndShareTheirMeshes) {
    const Result<Asset> shared = bake_crystal();
    const Result<Asset> own = bake_crystal();
    ASSERT_TRUE(shared && own);

    std::vector<Fate> fates(body_count);
    constexpr std::size_t thread_count = 5;
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::size_t first = 0; first < thread_count; ++first) {
        threads.emplace_back([&, first] {
            for (std::size_t number = first; number < body_count; number += thread_count) {
                fates[number] = play(*shared, number);
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }

    Mesh mesh;
    std::set<std::uint64_t> keys;
    std::size_t drawn = 0;
    for (std::size_t number = 0; number < body_count; ++number) {
        EXPECT_TRUE(fates[number].succeeded);
        EXPECT_TRUE(fates[number] == play(*own, number));
        for (const auto& [which, key] : fates[number].baked_keys) {
            ASSERT_TRUE(shared->mesh(which.first, mesh, {which.second}));
            EXPECT_EQ(key, mesh.key);
            keys.insert(key);
            ++drawn;
        }
    }
    EXPECT_GT(drawn, 10 * keys.size());
}

}  // namespace
}  // namespace sunder::test
