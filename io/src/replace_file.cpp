#include "replace_file.hpp"

#include "refusal.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#ifdef __linux__
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace sunder::io::detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

[[noreturn]] void refuse_write(const std::error_code& error) {
    refuse("cannot be written: " + error.message(), ErrorCode::file_access);
}

/// A full disk may show only when the last buffer is flushed.
std::error_code write_pieces(std::FILE* file, const std::vector<ByteView>& pieces) {
    for (const ByteView piece : pieces) {
        if (!piece.empty() && std::fwrite(piece.data(), 1, piece.size(), file) != piece.size()) return last_error();
    }
    return std::fflush(file) == 0 ? std::error_code() : last_error();
}

std::error_code write_and_close(std::FILE* file, const std::vector<ByteView>& pieces) {
    std::error_code error = write_pieces(file, pieces);
    if (std::fclose(file) != 0 && !error) error = last_error();
    return error;
}

fs::path temporary_name(const fs::path& target, unsigned number) {
    return target.parent_path() / (".sunder-" + std::to_string(number) + ".tmp");
}

/// Removes the temporary file if it cannot take the target's place.
void rename_over(const fs::path& temporary, const fs::path& target, std::error_code error = {}) {
    if (!error) fs::rename(temporary, target, error);
    if (!error) return;
    std::error_code ignored;
    fs::remove(temporary, ignored);
    refuse_write(error);
}

#ifdef O_TMPFILE
/// Writes a file that has no name until it is whole, so that a killed process leaves nothing behind. Returns false,
/// having changed nothing, where the system cannot do that.
bool replace_with_unnamed(const fs::path& target, const fs::file_status& old, const std::vector<ByteView>& pieces) {
    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) return false;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(fdopen(descriptor, "wb"), std::fclose);
    if (!file) {
        close(descriptor);
        return false;
    }
    if (const std::error_code error = write_pieces(file.get(), pieces)) refuse_write(error);
    if (fs::exists(old)) fchmod(descriptor, static_cast<mode_t>(old.permissions()));

    const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor);
    const auto give_name = [&](const fs::path& name) {
        return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (give_name(target)) return true;
    // A link cannot replace a file, so the new one has another name for a moment.
    for (unsigned number = 0; errno == EEXIST; ++number) {
        const fs::path temporary = temporary_name(target, number);
        if (!give_name(temporary)) continue;
        rename_over(temporary, target);
        return true;
    }
    return false;
}
#endif

struct Temporary {
    fs::path path;
    std::FILE* file = nullptr;
};

/// Creation is exclusive, so writers in other threads and processes never share a file.
Temporary create_beside(const fs::path& target) {
    for (unsigned number = 0;; ++number) {
        const fs::path path = temporary_name(target, number);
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
#ifdef O_TMPFILE
    if (replace_with_unnamed(target, old, pieces)) return;
#endif
    const Temporary temporary = create_beside(target);
    const std::error_code error = write_and_close(temporary.file, pieces);
    if (fs::exists(old)) fs::permissions(temporary.path, old.permissions(), ignored);
    rename_over(temporary.path, target, error);
}

}  // namespace sunder::io::detail
