#include "gltf/container.hpp"

#include "refusal.hpp"

#include <tiny_gltf.h>

#include <charconv>

namespace sunder::io::detail {

Chunks split_chunks(ByteView file) {
    constexpr std::size_t header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    if (!as_text(file).starts_with("glTF")) return {as_text(file), {}};

    const std::uint64_t version = little_endian(file, 4, 4);
    if (version != 2) {
        refuse("is a GLB of version " + std::to_string(version) + "; export it as glTF 2.0", ErrorCode::unsupported);
    }
    const std::uint64_t length = little_endian(file, 8, 4);
    if (length > file.size()) {
        refuse("is truncated: it has " + std::to_string(file.size()) + " of its " + std::to_string(length) + " bytes");
    }

    Chunks chunks;
    for (std::size_t offset = header_size; fits(offset, chunk_header_size, length);) {
        const std::uint64_t size = little_endian(file, offset, 4);
        const std::string_view type = as_text(file).substr(offset + 4, 4);
        offset += chunk_header_size;
        if (!fits(offset, size, length)) refuse("is truncated: a chunk runs past the end of the file");
        if (type == "JSON" && chunks.json.empty()) chunks.json = as_text(file.subspan(offset, size));
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = file.subspan(offset, size);
        offset += size;
    }
    if (chunks.json.empty()) refuse("is a GLB with no JSON chunk");
    return chunks;
}

bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::optional<Bytes> decode_data_uri(std::string_view uri) {
    const std::size_t payload = uri.find(";base64,");
    if (payload == std::string_view::npos) return std::nullopt;
    // tinygltf decodes only a few media types, and the type is not needed.
    const std::string untyped = "data:application/octet-stream" + std::string(uri.substr(payload));
    Bytes bytes;
    std::string media_type;
    if (!tinygltf::DecodeDataURI(&bytes, media_type, untyped, 0, false)) return std::nullopt;
    return bytes;
}

std::string decode_uri(std::string_view uri) {
    std::string path;
    while (!uri.empty()) {
        unsigned char code = 0;
        const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                               std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
        path += is_escape ? static_cast<char>(code) : uri[0];
        uri.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
}

}  // namespace sunder::io::detail
