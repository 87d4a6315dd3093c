#include "checks/stored.hpp"

#include "math/hash.hpp"
#include "serial/sections.hpp"

#include <cstring>
#include <fstream>

namespace sunder::test {
namespace {

constexpr std::size_t header_size = 20;

void put(std::span<std::byte> bytes, std::size_t at, std::uint64_t value) {
    for (std::size_t i = 0; i < 8; ++i) {
        bytes[at + i] = static_cast<std::byte>(value >> (8 * i));
    }
}

}  // namespace

Bytes bytes_of(const Asset& asset, std::span<const std::byte> attachment) {
    Bytes bytes;
    must(asset.save(bytes, attachment));
    return bytes;
}

Bytes save_of(const Body& body) {
    Bytes bytes;
    must(body.save(bytes));
    return bytes;
}

Bytes read_file(const std::filesystem::path& path) {
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

Bytes read_sample(const std::string& name) {
    return read_file(std::filesystem::path(SUNDER_SAMPLES_DIR) / name);
}

Asset bake_sampler() {
    Shape open = box();
    open.indices.resize(30);
    const std::array shapes{open, square().moved({0, 0, 0.6F}), box({0.7F, 0, 0}, {0.3F, 0.1F, 0.1F})};
    const std::vector<Vec2> uvs(8, {0.25F, 0.5F});
    const std::vector<Vec4> fours(8, {1, 0, 0, 1});
    const std::vector<Joints> joints(8, {3, 0, 0, 9});
    std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[0].uv_sets = {uvs};
    parts[0].color_sets = {fours};
    parts[0].tangents = parts[0].weights = fours;
    parts[0].joints = joints;
    parts[2].role = Role::kept;
    parts[2].tag = 0x1234567890;

    BakeOptions options = flesh();
    options.pieces = 8;
    options.cells = {Cell::from_box({}, {0.5F, 0.5F, 0.7F})};
    options.bores = {{.from = {0.2F, 1, 0}, .to = {0.2F, -1, 0}, .radius = 0.1F, .sides = 3, .shatter = 2}};
    options.anchors = {{{-1, -1, -1}, {-0.4F, -0.4F, -0.4F}}};
    return must(bake(parts, options));
}

Body played(const Asset& asset, std::uint32_t action_count) {
    Body body(asset, {.frontier = 6});
    Outcome outcome;
    for (std::uint32_t step = 0; step < action_count; ++step) {
        must(act_at_random(body, detail::derive_seed(5, step), outcome));
    }
    return body;
}

void reseal(std::span<std::byte> bytes) {
    if (bytes.size() < header_size) return;
    put(bytes, 12, bytes.size());
    for (std::size_t at = header_size; at + 20 <= bytes.size();) {
        const auto length = detail::load_little_endian<std::uint64_t>(&bytes[at + 12]);
        if (length > bytes.size() - at - 20) return;
        const bool holds_asset = at > header_size && std::memcmp(&bytes[at + 8], "aset", 4) == 0;
        if (holds_asset) reseal(bytes.subspan(at + 20, length));
        put(bytes, at, detail::checksum(bytes.subspan(at + 8, 12 + length)));
        at += 20 + length;
    }
}

void reseal_edit(Bytes& bytes) {
    if (bytes.size() < sizeof(std::uint32_t)) return;
    bytes.resize(bytes.size() - sizeof(std::uint32_t));
    const std::uint64_t sum = detail::checksum(bytes);
    detail::ByteWriter(bytes).word(static_cast<std::uint32_t>(sum ^ (sum >> 32U)));
}

}  // namespace sunder::test
