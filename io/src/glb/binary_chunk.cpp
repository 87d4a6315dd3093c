#include "glb/binary_chunk.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace sunder::io::detail {
namespace {

constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;
constexpr int vertex_target = 34962;
constexpr int index_target = 34963;
constexpr std::array<const char*, 4> type_names{"SCALAR", "VEC2", "VEC3", "VEC4"};
constexpr std::array<unsigned char, 3> zeros{};

std::size_t padding_after(std::size_t size) {
    return (4 - size % 4) % 4;
}

template <class Index>
std::vector<Index> rebased(std::span<const std::uint32_t> indices, std::uint32_t first_vertex) {
    std::vector<Index> local(indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        local[i] = static_cast<Index>(indices[i] - first_vertex);
    }
    return local;
}

}  // namespace

std::size_t BinaryChunk::add(std::span<const Vec2> values) {
    return add_accessor(Use::pairs, values.data(), values.size(), 2, float_type);
}

std::size_t BinaryChunk::add(std::span<const Vec3> values) {
    return add_accessor(Use::triples, values.data(), values.size(), 3, float_type);
}

std::size_t BinaryChunk::add(std::span<const Vec4> values) {
    return add_accessor(Use::quadruples, values.data(), values.size(), 4, float_type);
}

std::size_t BinaryChunk::add(std::span<const Joints> values) {
    return add_accessor(Use::joints, values.data(), values.size(), 4, unsigned_short_type);
}

std::size_t BinaryChunk::add_numbers(std::span<const float> numbers, std::size_t width) {
    const Use use = width > type_names.size() ? Use::matrices : Use::keys;
    Json bounds;
    // The times of an animation must have bounds.
    if (width == 1) {
        bounds["min"] = {*std::min_element(numbers.begin(), numbers.end())};
        bounds["max"] = {*std::max_element(numbers.begin(), numbers.end())};
    }
    return add_accessor(use, numbers.data(), numbers.size() / width, width, float_type, std::move(bounds));
}

std::size_t BinaryChunk::add_positions(std::span<const Vec3> positions) {
    Vec3 low = positions.front();
    Vec3 high = low;
    for (const Vec3& p : positions) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    return add_accessor(Use::triples, positions.data(), positions.size(), 3, float_type,
                        {{"min", {low.x, low.y, low.z}}, {"max", {high.x, high.y, high.z}}});
}

std::size_t BinaryChunk::add_indices(std::span<const std::uint32_t> indices, std::uint32_t first_vertex,
                                     std::size_t vertex_count) {
    // The index 65,535 itself is forbidden: it restarts a strip in some graphics APIs.
    if (vertex_count <= std::numeric_limits<std::uint16_t>::max()) {
        return add_accessor(Use::indices, rebased<std::uint16_t>(indices, first_vertex).data(), indices.size(), 1,
                            unsigned_short_type);
    }
    return add_accessor(Use::indices, rebased<std::uint32_t>(indices, first_vertex).data(), indices.size(), 1,
                        unsigned_int_type);
}

std::size_t BinaryChunk::add_image(ByteView bytes) {
    views_.push_back(Json::object());
    images_.push_back(bytes);
    return views_.size() - 1;
}

std::size_t BinaryChunk::add_accessor(Use use, const void* data, std::size_t count, std::size_t width,
                                      int component_type, Json accessor) {
    const std::size_t element_size = width * (component_type == unsigned_short_type ? 2 : 4);
    Stream& stream = streams_[static_cast<std::size_t>(use)];
    if (!stream.view) {
        stream.view = views_.size();
        images_.emplace_back();
        Json& view = views_.emplace_back();
        const bool is_drawn = use != Use::matrices && use != Use::keys;
        if (is_drawn) view["target"] = use == Use::indices ? index_target : vertex_target;
        if (is_drawn && use != Use::indices) view["byteStride"] = element_size;
    }

    accessor["bufferView"] = *stream.view;
    accessor["byteOffset"] = stream.bytes.size();
    accessor["componentType"] = component_type;
    accessor["count"] = count;
    accessor["type"] = width <= type_names.size() ? type_names[width - 1] : "MAT4";

    stream.bytes.append(bytes_at(data, count * element_size));
    stream.bytes.append({zeros.data(), padding_after(stream.bytes.size())});
    return accessors_.add(accessor);
}

std::vector<ByteView> BinaryChunk::finish(Json& root) {
    std::vector<ByteView> pieces;
    std::size_t size = 0;
    for (std::size_t view = 0; view < images_.size(); ++view) {
        std::size_t length = images_[view].size();
        pieces.push_back(images_[view]);
        for (const Stream& stream : streams_) {
            if (stream.view != view) continue;
            length = stream.bytes.size();
            stream.bytes.list_in(pieces);
        }
        views_[view]["buffer"] = 0;
        views_[view]["byteOffset"] = size;
        views_[view]["byteLength"] = length;
        pieces.emplace_back(zeros.data(), padding_after(length));
        size += length + pieces.back().size();
    }
    root["bufferViews"] = std::move(views_);
    if (size > 0) root["buffers"][0]["byteLength"] = size;
    return pieces;
}

}  // namespace sunder::io::detail
