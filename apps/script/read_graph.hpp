// A graph of cells as JSON: {"masses": [1, 1, 1], "faces": [[0, 1, 1.0], [1, 2, 0.05]]}.
#pragma once

#include <sunder/modes.hpp>
#include <sunder/result.hpp>

#include <filesystem>
#include <vector>

namespace sunder::script {

struct Graph {
    std::vector<float> masses;
    std::vector<CellFace> faces;
};

/// An error starts with the file's path, and names the place and the cause.
Result<Graph> read_graph(const std::filesystem::path& path);

/// Whether it names a JSON file that is no script with an assembly.
bool is_graph(const std::string& model);

}  // namespace sunder::script
