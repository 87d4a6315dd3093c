// Checks that this compiler and machine give the same bits as every other.
#include "platforms/workloads.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>

namespace {

using sunder::test::NamedDigest;
using sunder::test::SavedGame;

constexpr const char* usage = R"(Usage: same_bits DIGESTS [WRITE [READ...]]

Prints a digest of each workload, and fails unless each is a line of the file DIGESTS.
It stores an asset and a snapshot as WRITE.sunder and WRITE.snapshot, and plays on from each such pair that READ names.
)";

std::set<std::string> lines_of(const std::string& path) {
    std::set<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        lines.insert(line);
    }
    return lines;
}

std::vector<std::byte> read_bytes(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const std::string text{std::istreambuf_iterator<char>(file), {}};
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

bool write_bytes(const std::string& path, const std::vector<std::byte>& bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    return file.flush().good();
}

bool is_expected(const NamedDigest& digest, const std::set<std::string>& expected) {
    std::ostringstream line;
    line << std::hex << std::setfill('0') << std::setw(16) << digest.value << ' ' << digest.name;
    const bool matches = expected.contains(line.str());
    std::cout << line.str() << '\n';
    if (!matches) std::cerr << "same_bits: " << digest.name << " differs\n";
    return matches;
}

int check(const std::vector<std::string>& arguments) {
    std::vector<NamedDigest> digests = sunder::test::run_workloads();
    const SavedGame own = sunder::test::save_game();
    digests.push_back(sunder::test::resume_game(own));

    if (arguments.size() > 1 &&
        !(write_bytes(arguments[1] + ".sunder", own.asset) && write_bytes(arguments[1] + ".snapshot", own.snapshot))) {
        std::cerr << "same_bits: cannot write " << arguments[1] << '\n';
        return EXIT_FAILURE;
    }
    for (std::size_t i = 2; i < arguments.size(); ++i) {
        const SavedGame other{read_bytes(arguments[i] + ".sunder"), read_bytes(arguments[i] + ".snapshot")};
        digests.push_back(sunder::test::resume_game(other));
    }

    const std::set<std::string> expected = lines_of(arguments[0]);
    const auto matches = [&](const NamedDigest& digest) { return is_expected(digest, expected); };
    return std::count_if(digests.begin(), digests.end(), matches) == std::ssize(digests) ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << usage;
        return 2;
    }
    try {
        return check({argv + 1, argv + argc});
    } catch (const std::exception& failure) {
        std::cerr << "same_bits: " << failure.what() << '\n';
        return EXIT_FAILURE;
    }
}
