// What a body takes from the heap. This file replaces the global allocator of the tests with one that counts.
#include "core/body_checks.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocation_count{0};

void* counted(std::size_t size, std::size_t alignment) {
    ++allocation_count;
    void* block = nullptr;
    if (posix_memalign(&block, std::max(alignment, sizeof(void*)), std::max<std::size_t>(size, 1)) != 0) std::abort();
    return block;
}

}  // namespace

// Inlined, they would look to GCC like a mismatch of new and free.
[[gnu::noinline]] void* operator new(std::size_t size) {
    return counted(size, alignof(std::max_align_t));
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(block);
}

namespace sunder::test {
namespace {

TEST(Allocation, AWarmedUpBlowMakesNone) {
    Body body(bake_shape(box({}, {8, 0.5F, 0.5F}), flat(600)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{-9, 0, 0}, {9, 0, 0}, 0.05F}, outcome));
    const std::size_t at_start = allocation_count;
    must(body.strike(body.standing(), Projectile{{-7, 0, 0}, 2.5F, 3}, outcome, {.threshold = 0}));
    ASSERT_GT(allocation_count, at_start);

    const std::array<Blow, 5> blows{Projectile{{-2, 0.5F, 0}, 0.5F, 0.8F},
                                    Slash{{0, 0.5F, -1}, {0, 0.5F, 1}, 0.3F, 0.5F}, Blast{{2, 0.5F, 0}, 0.4F, 0.7F},
                                    Pull{{4, 0, 0}, {1, 1, 0}, 0.6F, 0.7F},
                                    Blade{{7.8F, -9, -9}, {7.8F, 9, -9}, {7.8F, 0, 9}}};
    for (const Blow& blow : blows) {
        const std::size_t before = allocation_count;
        const Status status = body.strike(body.standing(), blow, outcome, {.threshold = 0.1F});
        EXPECT_EQ(allocation_count, before) << "blow " << blow.index();
        EXPECT_TRUE(status && !outcome.detached.empty()) << "blow " << blow.index();
    }
}

}  // namespace
}  // namespace sunder::test
