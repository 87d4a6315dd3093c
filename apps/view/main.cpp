#include "view/show/request.hpp"

int main(int argc, char** argv) {
    return sunder::app::run_program(sunder::app::view::run_command_line, argc, argv);
}
