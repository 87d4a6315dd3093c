#include "gltf/meshopt.hpp"

#include "gltf/document.hpp"
#include "gltf/meshopt_attributes.hpp"
#include "refusal.hpp"

#include <meshoptimizer.h>

#include <optional>
#include <utility>

namespace sunder::io::detail {
namespace {

struct Stream {
    tinygltf::BufferView source;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

Stream describe_stream(const tinygltf::Value& extension) {
    const auto size = [&](const char* key) { return static_cast<std::size_t>(integer_or(extension, key, 0)); };
    Stream stream;
    stream.source.buffer = integer_or(extension, "buffer", -1);
    stream.source.byteOffset = size("byteOffset");
    stream.source.byteLength = size("byteLength");
    stream.count = size("count");
    stream.stride = size("byteStride");
    stream.mode = extension.Get("mode").Get<std::string>();
    stream.filter = extension.Has("filter") ? extension.Get("filter").Get<std::string>() : "NONE";
    return stream;
}

/// The decoders assert these conditions rather than report them.
bool is_decodable(const Stream& stream) {
    if (stream.mode == "ATTRIBUTES") {
        if (stream.filter == "OCTAHEDRAL" || stream.filter == "COLOR") return stream.stride == 4 || stream.stride == 8;
        if (stream.filter == "QUATERNION") return stream.stride == 8;
        const bool known_filter = stream.filter == "NONE" || stream.filter == "EXPONENTIAL";
        return known_filter && stream.stride > 0 && stream.stride <= 256 && stream.stride % 4 == 0;
    }
    const bool known_mode = stream.mode == "INDICES" || (stream.mode == "TRIANGLES" && stream.count % 3 == 0);
    return known_mode && stream.filter == "NONE" && (stream.stride == 2 || stream.stride == 4);
}

/// Nothing for a view that is not compressed.
std::optional<Stream> stream_of(const tinygltf::BufferView& view) {
    for (const char* name : meshopt_extensions) {
        const tinygltf::Value& extension = extension_of(view.extensions, name);
        if (extension.Size() == 0) continue;
        Stream stream = describe_stream(extension);
        if (!is_decodable(stream)) refuse("has a meshopt view with an invalid mode, filter, count or stride");
        return stream;
    }
    return std::nullopt;
}

Bytes decode(const Stream& stream, ByteView source) {
    // The vertex codec spends at least 2 bits on 256 bytes, and the index codecs compress less.
    constexpr std::size_t best_ratio = 1024;
    const std::size_t size = stream.count * stream.stride;
    if (size / best_ratio > source.size()) refuse("has a meshopt count far past the size of its data");

    auto* decoder = meshopt_decodeVertexBuffer;
    if (stream.mode == "TRIANGLES") decoder = meshopt_decodeIndexBuffer;
    if (stream.mode == "INDICES") decoder = meshopt_decodeIndexSequence;
    Bytes bytes(size);
    if (stream.mode == "ATTRIBUTES" && !source.empty() && source[0] == meshopt_version_1_header) {
        decode_meshopt_attributes(source, stream.stride, bytes);
    } else if (decoder(bytes.data(), stream.count, stream.stride, source.data(), source.size()) != 0) {
        refuse_damaged_meshopt();
    }
    if (stream.filter == "COLOR") undo_meshopt_color_filter(bytes, stream.stride);
    if (stream.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), stream.count, stream.stride);
    if (stream.filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), stream.count, stream.stride);
    if (stream.filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), stream.count, stream.stride);
    return bytes;
}

}  // namespace

void charge_meshopt_views(const tinygltf::Model& model, Budget& budget) {
    for (const tinygltf::BufferView& view : model.bufferViews) {
        if (const std::optional<Stream> stream = stream_of(view)) budget.take(stream->count, stream->stride);
    }
}

void decode_meshopt_views(tinygltf::Model& model) {
    for (tinygltf::BufferView& view : model.bufferViews) {
        const std::optional<Stream> stream = stream_of(view);
        if (!stream) continue;
        Bytes bytes = decode(*stream, view_bytes(model, stream->source));
        view.buffer = static_cast<int>(model.buffers.size());
        view.byteOffset = 0;
        view.byteLength = bytes.size();
        model.buffers.emplace_back().data = std::move(bytes);
    }
}

}  // namespace sunder::io::detail
