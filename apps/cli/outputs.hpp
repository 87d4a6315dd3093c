// Where the fragments of each model go.
#pragma once

#include "cli/commands.hpp"

#include <sunder/result.hpp>

#include <filesystem>
#include <set>
#include <vector>

namespace sunder::cli {

/// Several models go into a folder. So does one, if the output is a folder or ends in a slash.
bool writes_folder(const Request& request);

/// Fails if the output's name promises something other than what would be written there.
Status check_output_name(const Request& request);

/// One path for each model, all different. In a folder it is the model's stem, numbered where stems are equal.
std::vector<std::filesystem::path> output_paths(const Request& request);

/// Stands between a request and the files that it must not replace.
class OutputGuard {
public:
    explicit OutputGuard(const Request& request);

    /// Fails if `output` is one of the request's inputs, or is there already as anything but a plain file.
    Status check(const std::filesystem::path& output) const;

private:
    std::set<std::filesystem::path> inputs_;
};

}  // namespace sunder::cli
