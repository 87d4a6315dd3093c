// Picks a target by the first argument, seeds its corpus, and leaves the rest to libFuzzer.
#include "fuzz/target.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace sunder::test {
namespace {

namespace fs = std::filesystem;

FuzzTarget chosen;

class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sunder-fuzz-" + std::to_string(getpid()));
};

void choose(std::span<char*> arguments) {
    const std::array targets{asset_target(),  snapshot_target(), edit_target(),  scene_target(), stream_target(),
                             script_target(), gltf_target(),     model_target(), soup_target(),  cuts_target()};
    for (const FuzzTarget& target : targets) {
        if (arguments.size() > 2 && target.name == arguments[1]) chosen = target;
    }
    if (chosen.run != nullptr) return;

    std::cerr << "Usage: sunder-fuzz TARGET CORPUS_FOLDER|INPUT_FILE [libFuzzer's options]\nThe targets are:";
    for (const FuzzTarget& target : targets) {
        std::cerr << ' ' << target.name;
    }
    std::cerr << '\n';
    std::exit(2);
}

void write_seeds(const fs::path& corpus) {
    fs::create_directories(corpus);
    std::vector<Bytes> seeds = files_in(fs::path("tests/fuzz/findings") / chosen.name);
    for (Bytes& seed : chosen.seeds()) {
        seeds.push_back(std::move(seed));
    }
    for (std::size_t i = 0; i < seeds.size(); ++i) {
        std::ofstream(corpus / ("seed-" + std::to_string(i)), std::ios::binary) << text_of(seeds[i]);
    }
}

}  // namespace

std::vector<Bytes> files_in(const fs::path& folder) {
    std::error_code absent;
    std::vector<fs::path> paths(fs::directory_iterator(SUNDER_SOURCE_DIR / folder, absent), {});
    std::sort(paths.begin(), paths.end());
    std::vector<Bytes> files(paths.size());
    std::transform(paths.begin(), paths.end(), files.begin(), read_file);
    return files;
}

const fs::path& scratch_folder() {
    static const ScratchFolder folder;
    return folder.path;
}

fs::path as_file(const char* name, Input input) {
    std::ofstream(scratch_folder() / name, std::ios::binary) << text_of(input);
    return scratch_folder() / name;
}

void expect_no(const std::string& fault) {
    if (!fault.empty()) throw std::runtime_error(fault);
}

void expect_clear(const Error& error) {
    if (error.message.empty() || error.message.find('\n') != std::string::npos) {
        throw std::runtime_error("the refusal is not one line: " + error.message);
    }
}

}  // namespace sunder::test

using sunder::test::chosen;

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::span arguments(*argv, static_cast<std::size_t>(*argc));
    sunder::test::choose(arguments);
    if (!std::filesystem::is_regular_file(arguments[2])) sunder::test::write_seeds(arguments[2]);

    // The target's name gives way to a default, which a later option may override.
    static std::string patience = "-timeout=60";
    arguments[1] = patience.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.run(std::as_bytes(std::span(data, size)));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    if (chosen.mutate == nullptr || seed % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
    const sunder::test::Bytes changed = chosen.mutate(std::as_bytes(std::span(data, size)), seed);
    if (changed.size() > max_size) return size;
    std::copy(changed.begin(), changed.end(), reinterpret_cast<std::byte*>(data));
    return changed.size();
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
