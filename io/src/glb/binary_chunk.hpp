// The binary chunk of a GLB being written, with the accessors and views that describe it.
#pragma once

#include "appearance.hpp"
#include "files.hpp"
#include "glb/byte_blocks.hpp"

#include <sunder/part.hpp>
#include <sunder/vector.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder::io::detail {

/// All data of one shape shares one view, so that an importer makes a few buffers however many fragments there are.
/// Each `add` returns an accessor's index. Nothing added may be empty.
class BinaryChunk {
public:
    std::size_t add(std::span<const Vec2> values);
    std::size_t add(std::span<const Vec3> values);
    std::size_t add(std::span<const Vec4> values);
    std::size_t add(std::span<const Joints> values);

    /// Numbers that no vertex has, such as keys and matrices: `width` of them to an element, 1 to 4 or 16.
    std::size_t add_numbers(std::span<const float> numbers, std::size_t width);

    /// With the bounds that glTF requires of positions.
    std::size_t add_positions(std::span<const Vec3> positions);

    /// Stores each index less `first_vertex`, in 16 bits where `vertex_count` allows.
    std::size_t add_indices(std::span<const std::uint32_t> indices, std::uint32_t first_vertex,
                            std::size_t vertex_count);

    /// Returns a view's index. The bytes are not copied, and must outlive the chunk.
    std::size_t add_image(ByteView bytes);

    /// Puts the views and the buffer into `root`, and returns the chunk's bytes in pieces, padded to 4.
    std::vector<ByteView> finish(Json& root);
    const JsonList& accessors() const { return accessors_; }

private:
    struct Stream {
        std::optional<std::size_t> view;
        ByteBlocks bytes;
    };

    /// Which view data goes to.
    enum class Use : std::uint8_t { indices, pairs, triples, quadruples, joints, matrices, keys };

    /// `width` is the number of components, and 1 for indices. `accessor` has the bounds, if there are any.
    std::size_t add_accessor(Use use, const void* data, std::size_t count, std::size_t width, int component_type,
                             Json accessor = {});

    std::array<Stream, 7> streams_;  ///< By use.
    JsonList accessors_;
    Json views_ = Json::array();
    std::vector<ByteView> images_;  ///< By view. That of a stream is empty.
};

}  // namespace sunder::io::detail
