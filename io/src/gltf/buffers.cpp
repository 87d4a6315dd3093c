#include "gltf/buffers.hpp"

#include "gltf/meshopt.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sunder::io::detail {
namespace {

/// A buffer's bytes are in a file, or else decoded already.
struct BufferSource {
    std::optional<InputFile> file{};
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    Bytes decoded{};
};

BufferSource source_at(const std::string& uri, const Folders& folders) {
    if (is_data_uri(uri)) {
        std::optional<Bytes> bytes = decode_data_uri(uri);
        if (!bytes) refuse("has an embedded buffer that is not base64");
        return {.size = bytes->size(), .decoded = *std::move(bytes)};
    }
    const std::string reference = decode_uri(uri);
    const std::string name = "its buffer " + in_quotes(reference) + ' ';
    const Location location = folders.locate(reference);
    if (!location.path) refuse(name + location.problem, ErrorCode::file_access);
    try {
        const InputFile file = open_source_file(*location.path);
        return {.file = file, .size = file.size()};
    } catch (const Refusal& refusal) {
        refuse(name + refusal.what(), refusal.code());
    }
}

}  // namespace

std::vector<tinygltf::Buffer> load_buffers(const Json& root, const InputFile& file, const Chunks& chunks,
                                           Reading& reading) {
    std::vector<BufferSource> sources;
    for (const Json& description : member(root, "buffers")) {
        const std::size_t index = sources.size();
        BufferSource& source = sources.emplace_back();
        const auto is_fallback_in = [&](const char* name) {
            return member(member(member(description, "extensions"), name), "fallback") == Json(true);
        };
        if (std::any_of(meshopt_extensions.begin(), meshopt_extensions.end(), is_fallback_in)) continue;

        if (description.contains("uri")) {
            source = source_at(description["uri"].get<std::string>(), reading.folders);
        } else if (index == 0) {
            source = {file, chunks.binary_offset, chunks.binary_size};
        } else {
            continue;  // Only a fallback may have no bytes at all. A view of any other is refused when it is checked.
        }
        const std::uint64_t length = description.value("byteLength", std::uint64_t{0});
        if (source.size < length) {
            refuse("buffer " + std::to_string(index) + " is truncated: it has " + std::to_string(source.size) +
                   " of its " + std::to_string(length) + " bytes");
        }
        reading.budget.take(source.size);
    }

    std::vector<tinygltf::Buffer> buffers;
    for (BufferSource& source : sources) {
        buffers.emplace_back().data =
            source.file ? source.file->read(source.offset, source.size) : std::move(source.decoded);
    }
    return buffers;
}

}  // namespace sunder::io::detail
