// What the command does when the heap runs out. The core is built without exceptions, so nothing can be unwound.
#pragma once

#include <string>

namespace sunder::app::cli {

/// `name` is the model or the script.
std::string out_of_memory_message(const std::string& name);

/// From now on, an allocation that fails on any thread prints that message as `print_failure` would, and ends the
/// process with `Exit::failure`.
void fail_when_out_of_memory(const std::string& name, bool json);

}  // namespace sunder::app::cli
