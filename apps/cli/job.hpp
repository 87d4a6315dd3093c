// What every command does first: read one model, and bake it as asked.
#pragma once

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "script/pieces.hpp"

#include <sunder/io/model.hpp>
#include <sunder/thread_pool.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::cli {

/// The NAME of builtin:NAME, or nothing for a path.
std::optional<std::string_view> builtin_name(std::string_view model);

struct Job {
    std::string name;  ///< As it was given.
    io::Model model;   ///< Empty for a built-in.
    script::Subject subject;
    script::Shattered shattered;
    std::vector<std::vector<FragmentId>> islands;
    double read_ms = 0;
    double bake_ms = 0;
};

/// What the models of one request share. Each error's message starts with the file that it is about.
class Baker {
public:
    explicit Baker(const Request& request);

    /// Reads the request's file of cells, if it has one. Call it once, before `run`.
    Status read_cells();

    Result<Job> run(const std::string& name, ProgressLine& line);

private:
    const Request& request_;
    script::Recipe recipe_;
    ThreadPool pool_;
};

}  // namespace sunder::cli
