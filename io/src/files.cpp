#include "files.hpp"

#include "limits.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace sunder::io::detail {
namespace {

namespace fs = std::filesystem;

bool is_url(std::string_view reference) {
    // One letter before the colon is a Windows drive.
    const std::size_t colon = reference.find("://");
    return colon != std::string_view::npos && colon > 1;
}

fs::path with_forward_slashes(std::string_view reference) {
    std::string text(reference);
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
}

/// The entry of that name, or else the first in sorted order that differs from it only in letter case.
std::optional<fs::path> find_entry(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;

    const std::string wanted = lower_case(name);
    std::optional<fs::path> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const bool matches = lower_case(entry.path().filename().string()) == wanted;
        if (matches && (!found || entry.path() < *found)) found = entry.path();
    }
    return found;
}

}  // namespace

std::uint64_t little_endian(ByteView bytes, std::size_t offset, std::size_t size) {
    if (!fits(offset, size, bytes.size())) refuse("is truncated");
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        value |= std::uint64_t{bytes[offset + i]} << (8 * i);
    }
    return value;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

InputFile::InputFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (error) refuse("cannot be read: " + error.message(), ErrorCode::file_access);
    if (fs::is_directory(status)) refuse("is a folder, not a file", ErrorCode::file_access);
    if (!fs::is_regular_file(status)) refuse("is not a regular file", ErrorCode::file_access);

    size_ = fs::file_size(path_);
    if (size_ > max_file_bytes) refuse("is larger than the limit of 2 GiB", ErrorCode::limit_exceeded);
}

Bytes InputFile::read(std::uint64_t offset, std::uint64_t most) const {
    if (offset >= size_) return {};
    std::ifstream file(path_, std::ios::binary);
    if (!file) refuse("cannot be read: " + std::generic_category().message(errno), ErrorCode::file_access);
    Bytes bytes(std::min(most, size_ - offset));
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!file) refuse("cannot be read to its end", ErrorCode::file_access);
    return bytes;
}

InputFile open_source_file(const fs::path& path) {
    constexpr std::string_view pointer_start = "version https://git-lfs";
    InputFile file(path);
    if (file.size() == 0) refuse("is empty");
    if (as_text(file.read(0, pointer_start.size())) == pointer_start) {
        refuse("is a Git LFS pointer, not the model itself; run git lfs pull");
    }
    return file;
}

Folders::Folders(const fs::path& model, const std::vector<fs::path>& search)
    : media_folder_(model.stem().string() + ".fbm") {
    roots_.push_back(fs::canonical(fs::absolute(model).parent_path()));
    // A model reached through a link has its buffers beside the real file.
    const fs::path real_folder = fs::canonical(model).parent_path();
    if (real_folder != roots_.front()) roots_.push_back(real_folder);

    for (const fs::path& folder : search) {
        std::error_code error;
        if (!fs::is_directory(folder, error)) {
            refuse("the folder to search, " + in_quotes(folder.string()) + ", does not exist", ErrorCode::file_access);
        }
        roots_.push_back(fs::canonical(folder));
    }
}

bool Folders::covers(const fs::path& path) const {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return !error && std::any_of(roots_.begin(), roots_.end(), [&](const fs::path& root) {
        return std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
    });
}

Location Folders::locate(std::string_view reference) const {
    if (is_url(reference)) return {std::nullopt, "is a URL, and only files are read; save it beside the model"};

    const fs::path relative = with_forward_slashes(reference);
    for (const fs::path& root : roots_) {
        const fs::path path = root / relative;
        std::error_code error;
        if (covers(path) && fs::is_regular_file(path, error)) return {path, {}};
    }
    if (covers(roots_.front() / relative)) {
        return {std::nullopt, "is missing; put it beside the model, or name its folder with --search"};
    }
    return {std::nullopt, "is outside the model's folder; name its folder with --search"};
}

Location Folders::locate_by_name(std::string_view reference) const {
    // Some exporters put quotes round a name that has spaces.
    if (reference.size() > 2 && reference.starts_with('"') && reference.ends_with('"')) {
        reference = reference.substr(1, reference.size() - 2);
    }
    Location as_written = locate(reference);
    if (as_written.path) return as_written;

    const std::string name = with_forward_slashes(reference).filename().string();
    for (const fs::path& root : roots_) {
        for (const auto& folder :
             {std::optional(root), find_entry(root, "textures"), find_entry(root, media_folder_)}) {
            const std::optional<fs::path> path = folder ? find_entry(*folder, name) : std::nullopt;
            std::error_code error;
            if (path && covers(*path) && fs::is_regular_file(*path, error)) return {path, {}};
        }
    }
    return as_written;
}

}  // namespace sunder::io::detail
