// Work in a process of its own, so that a batch outlives a model that uses up the memory.
#pragma once

#include <sunder/result.hpp>

#include <functional>
#include <string>

namespace sunder::app::cli {

/// Returns the text that `work` returns, which must not be empty, or else an error about `name` that says why it did
/// not finish. The caller must have no other thread. Where no process can be forked, the work is done in this one.
Result<std::string> run_apart(const std::string& name, const std::function<std::string()>& work);

}  // namespace sunder::app::cli
