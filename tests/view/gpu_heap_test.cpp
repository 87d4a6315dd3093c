// The allocator of the buffers that meshes stay in.
#include "view/draw/gpu_heap.hpp"
#include "view/show/headless.hpp"

#include <gtest/gtest.h>

#include <random>

namespace sunder::app::view::test {
namespace {

using Numbers = std::vector<std::uint32_t>;

Numbers read_back(const GpuHeap& heap, HeapRange range) {
    Numbers numbers(range.count);
    glBindBuffer(GL_COPY_READ_BUFFER, heap.id());
    glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(range.first * sizeof(std::uint32_t)),
                       static_cast<GLsizeiptr>(range.count * sizeof(std::uint32_t)), numbers.data());
    return numbers;
}

TEST(GpuHeap, KeepsEachArrayWhileOthersComeAndGoAndLosesNoRoom) {
    const Headless context;
    GpuHeap heap(sizeof(std::uint32_t), 8);
    std::mt19937 random;
    std::vector<std::pair<HeapRange, Numbers>> live;
    std::size_t end = 0;
    for (std::uint32_t step = 0; step < 600; ++step) {
        if (!live.empty() && random() % 5 < 2) {
            std::swap(live[random() % live.size()], live.back());
            heap.remove(live.back().first);
            live.pop_back();
        } else {
            const Numbers numbers(random() % 40, step);
            const HeapRange range = heap.add(numbers);
            live.emplace_back(range, numbers);
            end = std::max(end, range.first + range.count);
        }
    }
    for (const auto& [range, numbers] : live) {
        EXPECT_EQ(read_back(heap, range), numbers);
        heap.remove(range);
    }
    EXPECT_EQ(heap.add(Numbers(end)).first, 0U) << "the gaps have joined up";
}

}  // namespace
}  // namespace sunder::app::view::test
