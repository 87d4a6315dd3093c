#include "view/draw/gpu_heap.hpp"

#include <cassert>

namespace sunder::app::view {
namespace {

void allocate(const GlObject& buffer, std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STATIC_DRAW);
}

void copy_buffer(const GlObject& from, const GlObject& to, std::size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, from.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, to.id());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(bytes));
}

}  // namespace

GpuHeap::GpuHeap(std::size_t element_size, std::size_t capacity)
    : element_size_(element_size), capacity_(capacity), gaps_{{0, capacity}} {
    allocate(buffer_, capacity * element_size);
}

HeapRange GpuHeap::add_bytes(std::span<const std::byte> bytes) {
    assert(bytes.size() % element_size_ == 0);
    const std::size_t count = bytes.size() / element_size_;
    if (count == 0) return {};

    auto gap = std::find_if(gaps_.begin(), gaps_.end(), [&](const auto& each) { return each.second >= count; });
    if (gap == gaps_.end()) {
        grow_to(capacity_ + std::max(capacity_, count));
        gap = std::prev(gaps_.end());
    }
    const auto [first, room] = *gap;
    gaps_.erase(gap);
    if (room > count) gaps_.emplace(first + count, room - count);

    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.id());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(first * element_size_),
                    static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    return {first, count};
}

void GpuHeap::remove(HeapRange range) {
    if (range.count == 0) return;
    if (const auto after = gaps_.extract(range.first + range.count)) range.count += after.mapped();

    const auto gap = gaps_.emplace(range.first, range.count).first;
    if (gap == gaps_.begin()) return;
    auto& [first_before, count_before] = *std::prev(gap);
    if (first_before + count_before == range.first) {
        count_before += range.count;
        gaps_.erase(gap);
    }
}

/// What it holds is copied out and back on the GPU.
void GpuHeap::grow_to(std::size_t capacity) {
    const std::size_t bytes = capacity_ * element_size_;
    const GlObject spare(GlKind::buffer);
    allocate(spare, bytes);
    copy_buffer(buffer_, spare, bytes);
    allocate(buffer_, capacity * element_size_);
    copy_buffer(spare, buffer_, bytes);
    remove({capacity_, capacity - capacity_});
    capacity_ = capacity;
}

}  // namespace sunder::app::view
