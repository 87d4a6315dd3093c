#include "gltf/container.hpp"

#include "refusal.hpp"

#include <tiny_gltf.h>

#include <charconv>

namespace sunder::io::detail {

Chunks read_chunks(const InputFile& file) {
    constexpr std::size_t header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    const Bytes header = file.read(0, header_size);
    if (!as_text(header).starts_with("glTF")) return {file.read_all()};

    const std::uint64_t version = little_endian(header, 4, 4);
    if (version != 2) {
        refuse("is a GLB of version " + std::to_string(version) + "; export it as glTF 2.0", ErrorCode::unsupported);
    }
    const std::uint64_t length = little_endian(header, 8, 4);
    if (length > file.size()) {
        refuse("is truncated: it has " + std::to_string(file.size()) + " of its " + std::to_string(length) + " bytes");
    }

    Chunks chunks;
    std::uint64_t offset = header_size;
    // Any chunks of other kinds come after these two.
    for (int chunk = 0; chunk < 2 && fits(offset, chunk_header_size, length); ++chunk) {
        const Bytes chunk_header = file.read(offset, chunk_header_size);
        const std::uint64_t size = little_endian(chunk_header, 0, 4);
        const std::string_view type = as_text(chunk_header).substr(4);
        offset += chunk_header_size;
        if (!fits(offset, size, length)) refuse("is truncated: a chunk runs past the end of the file");
        if (type == "JSON" && chunks.json.empty()) chunks.json = file.read(offset, size);
        if (type.starts_with("BIN")) {
            chunks.binary_offset = offset;
            chunks.binary_size = size;
        }
        offset += size;
    }
    if (chunks.json.empty()) refuse("is a GLB with no JSON chunk");
    return chunks;
}

bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::optional<Bytes> decode_base64(std::string_view text) {
    // tinygltf decodes only a URI, and only of a few media types.
    const std::string uri = "data:application/octet-stream;base64," + std::string(text);
    Bytes bytes;
    std::string media_type;
    if (!tinygltf::DecodeDataURI(&bytes, media_type, uri, 0, false)) return std::nullopt;
    return bytes;
}

std::optional<Bytes> decode_data_uri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t found = uri.find(marker);
    return found == std::string_view::npos ? std::nullopt : decode_base64(uri.substr(found + marker.size()));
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
