// Samples of what is stored, and ways to forge it.
#pragma once

#include "checks/body_checks.hpp"

#include <filesystem>

namespace sunder::test {

using Bytes = std::vector<std::byte>;

Bytes bytes_of(const Asset& asset, std::span<const std::byte> attachment = {});
Bytes save_of(const Body& body);
Bytes read_file(const std::filesystem::path& path);
/// A file of tests/formats, such as "v1/sampler.sunder".
Bytes read_sample(const std::string& name);

/// It has something in every list of the format.
Asset bake_sampler();
/// A body of a coarse frontier, after seeded blows and cuts.
Body played(const Asset& asset, std::uint32_t action_count = 12);

// These repair lengths and checksums, so that damage gets past them.
void reseal(std::span<std::byte> bytes);
void reseal_edit(Bytes& bytes);

}  // namespace sunder::test
