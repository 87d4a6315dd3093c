// The documented limits on a model, each checked before the memory is taken.
#pragma once

#include "refusal.hpp"

#include <cstdint>

namespace sunder::io::detail {

inline constexpr std::uint64_t max_triangles = 20'000'000;
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{2} << 30U;
inline constexpr std::uint64_t max_decoded_bytes = std::uint64_t{8} << 30U;
inline constexpr std::uint64_t max_nesting = 1024;

inline void check_triangle_count(std::uint64_t count) {
    if (count <= max_triangles) return;
    refuse("has more than the limit of 20 million triangles, instances counted; simplify it first",
           ErrorCode::limit_exceeded);
}

inline void check_vertex_count(std::uint64_t count) {
    if (count <= 3 * max_triangles) return;
    refuse("has more vertices than the limit of 20 million triangles can use", ErrorCode::limit_exceeded);
}

inline void check_node_count(std::uint64_t count, std::uint64_t most) {
    if (count <= most) return;
    refuse("has more than the limit of " + std::to_string(most) + " nodes with meshes", ErrorCode::limit_exceeded);
}

inline void check_nesting(std::uint64_t depth, const char* what) {
    if (depth <= max_nesting) return;
    refuse(std::string(what) + " nested deeper than the limit of 1,024", ErrorCode::limit_exceeded);
}

/// Counts what a model decompresses to.
class Budget {
public:
    /// Refuses unless there is room for `count` items of `size` bytes. For memory that is soon given back.
    void require(std::uint64_t count, std::uint64_t size = 1) const {
        if (size == 0 || count <= left_ / size) return;
        refuse("decompresses to more than the limit of 8 GiB", ErrorCode::limit_exceeded);
    }

    /// The same, for memory that is kept.
    void take(std::uint64_t count, std::uint64_t size = 1) {
        require(count, size);
        left_ -= count * size;
    }

private:
    std::uint64_t left_ = max_decoded_bytes;
};

}  // namespace sunder::io::detail
