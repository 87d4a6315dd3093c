#include "cli/run_apart.hpp"

#include "cli/out_of_memory.hpp"
#include "common/terminal.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace sunder::app::cli {

#ifdef _WIN32

Result<std::string> run_apart(const std::string& /*name*/, const std::function<std::string()>& work) {
    return work();
}

#else

namespace {

constexpr int out_of_memory_status = 3;

[[noreturn]] void work_as_child(const std::function<std::string()>& work, int pipe_end) try {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // Killing the command stops its work.
#endif
    std::set_new_handler([] { std::_Exit(out_of_memory_status); });
    const std::string text = work();
    std::fflush(stdout);
    std::FILE* pipe = fdopen(pipe_end, "w");
    const bool is_sent = pipe != nullptr && std::fputs(text.c_str(), pipe) >= 0 && std::fclose(pipe) == 0;
    std::_Exit(is_sent ? EXIT_SUCCESS : EXIT_FAILURE);
} catch (const std::exception& error) {
    print_diagnostic(error.what());
    std::_Exit(EXIT_FAILURE);
}

std::string read_to_end(int pipe_end) {
    std::string text;
    std::array<char, 4096> block{};
    while (true) {
        const ssize_t size = read(pipe_end, block.data(), block.size());
        if (size <= 0) return text;
        text.append(block.data(), static_cast<std::size_t>(size));
    }
}

Error unfinished_work(const std::string& name, int status) {
    if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory_status) {
        return {ErrorCode::out_of_memory, out_of_memory_message(name)};
    }
    const std::string cause = WIFSIGNALED(status) ? std::string(": ") + strsignal(WTERMSIG(status)) : "";
    return {ErrorCode::canceled, name + ": the work on it was stopped" + cause};
}

}  // namespace

Result<std::string> run_apart(const std::string& name, const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return work();
    std::fflush(stdout);  // Or the child would print it again.
    const pid_t child = fork();
    if (child == 0) work_as_child(work, ends[1]);
    close(ends[1]);
    const std::string text = read_to_end(ends[0]);
    close(ends[0]);
    if (child < 0) return work();

    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0 || text.empty()) return unfinished_work(name, status);
    return text;
}

#endif

}  // namespace sunder::app::cli
