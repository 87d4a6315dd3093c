// The fixture of these tests: the real program, run in a folder of its own.
#pragma once

#include "tools/shell.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace sunder::cli_test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using tools::Finished;

/// A unit cube from the origin to (1, 1, 1). Its last face is its top.
inline const std::string cube_obj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 5 8 4\nf 2 3 7 6\nf 1 2 6 5\nf 4 8 7 3\n";

inline const std::string topless_cube_obj = cube_obj.substr(0, cube_obj.rfind('f'));

/// Real models, which are not distributed with Sunder.
inline const std::filesystem::path shared_models = SUNDER_SOURCE_DIR "/../shared/models";

class CommandTest : public testing::Test {
protected:
    Finished run(Words arguments) const;

    /// Under a limit that the shell's `ulimit` sets, such as "-f 1".
    Finished run_limited(const std::string& limit, Words arguments) const;

    /// The report of a command that is expected to succeed. It adds --json.
    Json report(Words arguments) const;

    /// Expects the exit status, nothing on standard output, and one line on standard error with each of `texts`.
    void expect_failure(const Words& arguments, int status, const Words& texts) const;

    void write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;

    /// A glTF whose first node is the scene's root, and whose mesh 0 is the unit cube. `nodes` is JSON text.
    void write_cubes(const std::string& name, const std::string& nodes) const;

    /// The JSON chunk of a GLB.
    Json read_glb(const std::string& name) const;

    /// The names in a folder, sorted.
    Words files(const std::string& folder = "") const;

    const tools::ScratchFolder& folder() const { return folder_; }

private:
    tools::ScratchFolder folder_;
};

/// That key of each of the rows.
Json column(const Json& rows, const std::string& key);

/// The nodes of a GLB that are fragments.
std::vector<Json> fragment_nodes(const Json& glb);
/// Those that such a node is drawn with.
const Json& primitives_of(const Json& glb, const Json& fragment);

}  // namespace sunder::cli_test
