// Running programs in scratch folders, for the tests of the command line and for the benchmarks. POSIX only.
#pragma once

#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

namespace sunder::tools {

/// A new, empty folder that is removed with all that it then holds.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "sunder-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
        path_ = name;
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

struct Finished {
    int status = 0;  ///< The exit status; -1 if a signal ended it.
    std::string out;
    std::string err;
};

/// Runs a program with its arguments in `folder`, and waits for it.
inline Finished run_program(const std::vector<std::string>& words, const std::filesystem::path& folder = ".") {
    const ScratchFolder streams;
    std::string command = "cd " + shell_word(folder) + " && exec";
    for (const std::string& word : words) {
        command += ' ';
        command += shell_word(word);
    }
    command += " </dev/null >" + shell_word(streams / "out") + " 2>" + shell_word(streams / "err");
    const int ended = std::system(command.c_str());  // NOLINT(bugprone-command-processor): every word is quoted.
    return {WIFEXITED(ended) ? WEXITSTATUS(ended) : -1, read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace sunder::tools
