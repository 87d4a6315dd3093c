#include "replace_file.hpp"

#include "refusal.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace sunder::io::detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

[[noreturn]] void refuse_write(const std::error_code& error) {
    refuse("cannot be written: " + error.message(), ErrorCode::file_access);
}

/// A full disk may show only when the last buffer is flushed, so closing is checked too.
std::error_code write_and_close(std::FILE* file, const std::vector<ByteView>& pieces) {
    std::error_code error;
    for (const ByteView piece : pieces) {
        if (piece.empty() || std::fwrite(piece.data(), 1, piece.size(), file) == piece.size()) continue;
        error = last_error();
        break;
    }
    if (std::fclose(file) != 0 && !error) error = last_error();
    return error;
}

struct Temporary {
    fs::path path;
    std::FILE* file = nullptr;
};

/// Creation is exclusive, so writers in other threads and processes never share a file.
Temporary create_beside(const fs::path& target) {
    for (unsigned number = 0;; ++number) {
        const fs::path path = target.parent_path() / (".sunder-" + std::to_string(number) + ".tmp");
        if (std::FILE* file = std::fopen(path.string().c_str(), "wbx")) return {path, file};
        if (errno == ENOENT) refuse("cannot be written: its folder does not exist", ErrorCode::file_access);
        if (errno != EEXIST) refuse_write(last_error());
    }
}

}  // namespace

void replace_file(const fs::path& path, const std::vector<ByteView>& pieces) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::is_directory(old)) refuse("cannot be written: it is a folder", ErrorCode::file_access);
    if (fs::is_other(old)) {
        std::FILE* device = std::fopen(path.string().c_str(), "wb");
        if (device == nullptr) refuse_write(last_error());
        if (const std::error_code error = write_and_close(device, pieces)) refuse_write(error);
        return;
    }

    const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
    const Temporary temporary = create_beside(target);
    std::error_code error = write_and_close(temporary.file, pieces);
    if (!error && fs::exists(old)) fs::permissions(temporary.path, old.permissions(), ignored);
    if (!error) fs::rename(temporary.path, target, error);
    if (error) {
        fs::remove(temporary.path, ignored);
        refuse_write(error);
    }
}

}  // namespace sunder::io::detail
