// What a fuzzer is made of.
#pragma once

#include "checks/stored.hpp"

#include <span>
#include <string>
#include <string_view>

namespace sunder::test {

using Input = std::span<const std::byte>;

struct FuzzTarget {
    std::string_view name;
    /// Anything that it throws is a finding.
    void (*run)(Input input) = nullptr;
    std::vector<Bytes> (*seeds)() = nullptr;
    /// Optional. It knows the input's structure, and may change nothing.
    Bytes (*mutate)(Input input, std::uint32_t seed) = nullptr;
};

FuzzTarget asset_target();
FuzzTarget snapshot_target();
FuzzTarget edit_target();
FuzzTarget scene_target();
FuzzTarget stream_target();
FuzzTarget script_target();
FuzzTarget gltf_target();
FuzzTarget model_target();
FuzzTarget soup_target();
FuzzTarget cuts_target();

inline std::string_view text_of(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

inline Bytes bytes_of(std::string_view text) {
    const Input bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

/// Every file in a folder of the source tree, by name. None if there is no such folder.
std::vector<Bytes> files_in(const std::filesystem::path& folder);

/// This process's own.
const std::filesystem::path& scratch_folder();
/// Writes the input there.
std::filesystem::path as_file(const char* name, Input input);

/// Throws unless there is no fault.
void expect_no(const std::string& fault);

/// Throws unless a refusal says something, in one line.
void expect_clear(const Error& error);

}  // namespace sunder::test
