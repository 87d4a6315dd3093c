// Where a glTF file keeps its bytes: in GLB chunks, in data URIs and in other files.
#pragma once

#include "files.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace sunder::io::detail {

struct Chunks {
    Bytes json;
    std::uint64_t binary_offset = 0;  ///< In the file.
    std::uint64_t binary_size = 0;
};

/// Reads a GLB's JSON chunk, and finds its binary one. Any other file is all JSON.
Chunks read_chunks(const InputFile& file);

bool is_data_uri(std::string_view uri);

// Each gives nothing if it is not base64.
std::optional<Bytes> decode_base64(std::string_view text);
std::optional<Bytes> decode_data_uri(std::string_view uri);

/// The path that a URI stands for, with its percent escapes undone.
std::string decode_uri(std::string_view uri);

}  // namespace sunder::io::detail
