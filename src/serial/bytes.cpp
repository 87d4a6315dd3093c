#include "serial/bytes.hpp"

#include "math/hash.hpp"

namespace sunder::detail {
namespace {

std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
    return std::rotl((state ^ word) * wide_golden, 29);
}

}  // namespace

void warm_up(const void* block, std::size_t size) {
    constexpr std::size_t line = 64;
    constexpr std::size_t limit = std::size_t{256} << 10U;  // Any more would evict the start before it is used.
    for (std::size_t at = 0; at < std::min(size, limit); at += line) {
        prefetch(static_cast<const std::byte*>(block) + at);
    }
}

std::uint64_t checksum(std::span<const std::byte> bytes) {
    // Four independent sums, so that the multiplications can overlap in the pipeline.
    std::array<std::uint64_t, 4> lanes{1, 2, 3, 4};
    std::uint64_t sum = mix(0xCBF29CE484222325, bytes.size());
    for (; bytes.size() >= sizeof(lanes); bytes = bytes.subspan(sizeof(lanes))) {
        constexpr std::size_t lead = 2048;
        if (bytes.size() > lead) prefetch(&bytes[lead]);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            lanes[lane] = mix(lanes[lane], load_little_endian<std::uint64_t>(&bytes[8 * lane]));
        }
    }
    for (const std::uint64_t lane : lanes) {
        sum = mix(sum, lane);
    }
    for (const std::byte last : bytes) {
        sum = mix(sum, static_cast<std::uint64_t>(last));
    }
    return sum;
}

Index ByteReader::take_count(Index limit) {
    std::uint64_t wide = 0;
    bool goes_on = true;
    for (unsigned shift = 0; goes_on && shift < 35; shift += 7) {
        const auto part = take<std::uint8_t>();
        wide |= std::uint64_t{part & 0x7FU} << shift;
        goes_on = part >= 0x80;
    }
    require(!goes_on && wide <= limit);
    return failed_ ? 0 : static_cast<Index>(wide);
}

bool ByteReader::are_floats_within(std::span<const std::byte> stored, float limit) {
    // Without their signs, floats order as their bits do, with NaN above all. So subtracting one that is too large from
    // the limit sets the top bit, and the loop needs no branch.
    constexpr std::uint32_t sign = 0x80000000U;
    const auto limit_bits = std::bit_cast<std::uint32_t>(limit);
    std::uint32_t margins = 0;
    for (std::size_t at = 0; at < stored.size(); at += sizeof(float)) {
        margins |= limit_bits - (load_little_endian<std::uint32_t>(&stored[at]) & ~sign);
    }
    return (margins & sign) == 0;
}

Index ByteReader::take_length(std::size_t min_bytes) {
    Index length = 0;
    varint(length);
    require(length <= left() / min_bytes);
    return failed_ ? 0 : length;
}

std::span<const std::byte> ByteReader::take_bytes(std::uint64_t size) {
    require(size <= left());
    if (failed_) return {};
    const std::span<const std::byte> taken(next_, static_cast<std::size_t>(size));
    next_ += taken.size();
    return taken;
}

}  // namespace sunder::detail
