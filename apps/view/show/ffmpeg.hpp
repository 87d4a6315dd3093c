// Running ffmpeg, with no shell between, so that a path is never anything but a path. POSIX only.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace sunder::app::view {

/// Each call throws `Failure`, with ffmpeg's own last words if it has any.
class Ffmpeg {
public:
    /// Fails, with the remedy, if it is not installed. It writes its complaints to `log`.
    Ffmpeg(const std::vector<std::string>& arguments, std::filesystem::path log);
    /// Ends it, if `finish` has not.
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    /// To its standard input.
    void write(std::span<const std::uint8_t> bytes);
    void finish();

private:
    /// Whether it succeeded.
    bool wait();
    [[noreturn]] void fail() const;

    std::filesystem::path log_;
    pid_t process_ = 0;
    int input_ = -1;
};

/// As an argument that ffmpeg cannot take for an option or a URL.
std::string ffmpeg_path(const std::filesystem::path& path);

}  // namespace sunder::app::view
