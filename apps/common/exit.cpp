#include "common/exit.hpp"

#include "common/terminal.hpp"

#include <csignal>
#include <cstdio>
#include <exception>

namespace sunder::app {

int run_program(Exit (*run)(int argc, const char* const* argv), int argc, const char* const* argv) {
#ifdef SIGXFSZ
    // Past a limit on the size of files, a write must fail rather than end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        const Exit exit = run(argc, argv);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
        print_diagnostic("the report could not be written to standard output");
    } catch (const std::exception& error) {
        print_diagnostic(error.what());
    }
    return static_cast<int>(Exit::failure);
}

}  // namespace sunder::app
