// Where the output of a command goes.
#pragma once

#include "cli/commands.hpp"

#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <set>
#include <vector>

namespace sunder::app::cli {

/// Several models go into a folder. So does one, if the output is a folder or ends in a slash.
bool writes_folder(const Request& request);

enum class Format : std::uint8_t { glb, asset };

/// Fails if the name of one output file is empty, or promises another format than would be written there.
Status check_output_name(const std::filesystem::path& output, Format format);

/// The same for the output of `shatter`, which may be a folder.
Status check_shatter_output(const Request& request);

/// One path for each model, all different. In a folder it is the model's stem, numbered where stems are equal.
std::vector<std::filesystem::path> output_paths(const Request& request);

/// Stands between a request and the files that it must not replace.
class OutputGuard {
public:
    explicit OutputGuard(const Request& request) : OutputGuard(request.models, request.bake) {}
    /// The inputs are the script that is played, the models, the cells, and all of those that an assembly among the
    /// models names.
    OutputGuard(const std::vector<std::string>& models, const script::BakeRequest& bake,
                const std::filesystem::path& played = {});

    /// Fails if `output` is one of the inputs, or is there already as anything but a plain file.
    Status check(const std::filesystem::path& output) const;

private:
    std::set<std::filesystem::path> inputs_;
};

}  // namespace sunder::app::cli
