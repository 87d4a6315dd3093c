// Reading files, and finding the ones that a model names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

using Bytes = std::vector<unsigned char>;
using ByteView = std::span<const unsigned char>;

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView bytes_at(const void* data, std::size_t size) {
    return {static_cast<const unsigned char*>(data), size};
}

inline ByteView as_bytes(std::string_view text) {
    return bytes_at(text.data(), text.size());
}

/// True if `size` bytes from `offset` lie within `total`. It cannot overflow.
inline bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t total) {
    return offset <= total && size <= total - offset;
}

/// The unsigned little-endian number of `size` bytes, at most 8, at `offset`. Refuses if the bytes end before it.
std::uint64_t little_endian(ByteView bytes, std::size_t offset, std::size_t size);

/// Folds ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// A file whose size is known, so that it can be judged by its counts before the rest of it is read.
class InputFile {
public:
    /// Refuses what is missing, not a regular file, or past the size limit.
    explicit InputFile(std::filesystem::path path);

    std::uint64_t size() const { return size_; }

    /// Gives fewer than `most` bytes where the file ends first.
    Bytes read(std::uint64_t offset, std::uint64_t most) const;
    Bytes read_all() const { return read(0, size_); }

private:
    std::filesystem::path path_;
    std::uint64_t size_ = 0;
};

/// A model or an asset, which is also refused if it is empty or a Git LFS pointer.
InputFile open_source_file(const std::filesystem::path& path);

/// Where a named file is, or else why it may not be read.
struct Location {
    std::optional<std::filesystem::path> path;
    std::string problem;  ///< Completes a sentence about the file, such as "is missing".
};

/// The folders that one model may read from: its own and those searched, with everything under them.
class Folders {
public:
    Folders(const std::filesystem::path& model, const std::vector<std::filesystem::path>& search);

    /// Takes the reference as written, from the model's folder and then from each searched one.
    Location locate(std::string_view reference) const;

    /// Failing that, looks for the bare file name in any letter case, since artists' own paths end up in models.
    Location locate_by_name(std::string_view reference) const;

private:
    bool covers(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> roots_;  ///< Canonical, so that a link cannot lead out of them.
    std::string media_folder_;                  ///< Where FBX tools put a model's textures.
};

}  // namespace sunder::io::detail
