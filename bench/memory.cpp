#include "bench/memory.hpp"

#include "bench/workloads.hpp"

#include <algorithm>
#include <cstddef>
#include <memory_resource>

namespace sunder::bench {
namespace {

constexpr double megabyte = 1e6;

class CountingResource : public std::pmr::memory_resource {
public:
    std::size_t peak() const { return peak_; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        held_ += bytes;
        peak_ = std::max(peak_, held_);
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held_ -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t held_ = 0;
    std::size_t peak_ = 0;
};

template <class T>
std::size_t bytes_of(const View<T>& view) {
    return view.size() * sizeof(T);
}

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
    return items.capacity() * sizeof(T);
}

template <class Channel>
std::size_t bytes_of_each(const std::vector<Channel>& channels) {
    std::size_t bytes = 0;
    for (const Channel& channel : channels) {
        bytes += bytes_of(channel);
    }
    return bytes;
}

/// Of a `Part` or a `Mesh`.
template <class Vertices>
std::size_t vertex_bytes(const Vertices& vertices) {
    return bytes_of(vertices.positions) + bytes_of(vertices.normals) + bytes_of(vertices.tangents) +
           bytes_of_each(vertices.uv_sets) + bytes_of_each(vertices.color_sets) + bytes_of(vertices.joints) +
           bytes_of(vertices.weights);
}

}  // namespace

double peak_megabytes(const script::Subject& subject) {
    CountingResource memory;
    const script::Shattered shattered = value_of(script::shatter(subject, {.memory = &memory}));
    if (memory.peak() == 0) throw std::runtime_error("the bake did not use its memory resource");

    std::size_t bytes = memory.peak() + bytes_of(shattered.pieces);
    for (const script::Piece& piece : shattered.pieces) {
        bytes += vertex_bytes(piece.mesh) + bytes_of(piece.mesh.indices) + bytes_of(piece.mesh.primitives);
        bytes += bytes_of(piece.collider.points) + bytes_of(piece.collider.indices);
    }
    check_pieces(subject, shattered);
    return static_cast<double>(bytes) / megabyte;
}

double source_megabytes(const script::Subject& subject) {
    std::size_t bytes = 0;
    for (const Part& part : subject.parts) {
        bytes += vertex_bytes(part) + part.indices.size() * sizeof(std::uint32_t);
    }
    return static_cast<double>(bytes) / megabyte;
}

}  // namespace sunder::bench
