// One GPU buffer that holds many arrays, each of which comes and goes without moving the others.
#pragma once

#include "view/draw/gl.hpp"

#include <map>

namespace sunder::app::view {

/// Counted in elements.
struct HeapRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// A first-fit allocator. The buffer doubles when nothing fits, and keeps its name, so vertex arrays stay bound to it.
class GpuHeap {
public:
    GpuHeap(std::size_t element_size, std::size_t capacity);

    template <class Element>
    HeapRange add(const std::vector<Element>& elements) {
        return add_bytes(std::as_bytes(std::span(elements)));
    }
    void remove(HeapRange range);

    GLuint id() const { return buffer_.id(); }

private:
    HeapRange add_bytes(std::span<const std::byte> bytes);
    void grow_to(std::size_t capacity);

    GlObject buffer_{GlKind::buffer};
    std::size_t element_size_;
    std::size_t capacity_ = 0;
    std::map<std::size_t, std::size_t> gaps_;  ///< Each free range's count, by its first element. No two touch.
};

}  // namespace sunder::app::view
