#include "view/show/ffmpeg.hpp"

#include "view/failure.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

namespace sunder::app::view {

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments, std::filesystem::path log) : log_(std::move(log)) {
    std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });

    // If it ends early, a write must fail rather than end this program.
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "ffmpeg cannot be started");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw Failure("a GIF or an MP4 needs ffmpeg, which cannot be run (" + std::generic_category().message(error) +
                      "); install the package ffmpeg, or record to a folder of PNGs");
    }
    input_ = ends[1];
}

Ffmpeg::~Ffmpeg() {
    if (input_ < 0) return;
    kill(process_, SIGKILL);
    wait();
}

void Ffmpeg::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(input_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            wait();
            fail();
        }
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void Ffmpeg::finish() {
    if (!wait()) fail();
}

bool Ffmpeg::wait() {
    close(std::exchange(input_, -1));
    int status = 0;
    while (waitpid(process_, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void Ffmpeg::fail() const {
    std::string last = "it gave no reason";
    std::ifstream log(log_);
    for (std::string line; std::getline(log, line);) {
        if (!line.empty()) last = line;
    }
    throw Failure("ffmpeg failed: " + last);
}

std::string ffmpeg_path(const std::filesystem::path& path) {
    return "file:" + std::filesystem::absolute(path).string();
}

}  // namespace sunder::app::view
