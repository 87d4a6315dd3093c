#include "cli/commands.hpp"
#include "cli/terminal.hpp"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) {
    using sunder::cli::Exit;
    try {
        const Exit exit = sunder::cli::run_command_line(argc, argv);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
        sunder::cli::print_diagnostic("the report could not be written to standard output");
    } catch (const std::exception& error) {
        sunder::cli::print_diagnostic(error.what());
    }
    return static_cast<int>(Exit::failure);
}
