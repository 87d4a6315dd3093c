#pragma once

namespace sunder::app {

enum class Exit : int {
    success = 0,
    failure = 1,  ///< Bad input, or a failed write.
    bad_usage = 2,
};

/// The whole of a program's `main`. Whatever `run` throws, and a report that cannot be written, are failures.
int run_program(Exit (*run)(int argc, const char* const* argv), int argc, const char* const* argv);

}  // namespace sunder::app
