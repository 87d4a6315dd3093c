#include "cli/commands.hpp"

int main(int argc, char** argv) {
    return sunder::app::run_program(sunder::app::cli::run_command_line, argc, argv);
}
