#include "serial/keyed_hash.hpp"

#include "serial/bytes.hpp"

namespace sunder::detail {
namespace {

struct SipState {
    void mix(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            a += b;
            c += d;
            b = std::rotl(b, 13) ^ a;
            d = std::rotl(d, 16) ^ c;
            a = std::rotl(a, 32) + d;
            c += b;
            b = std::rotl(b, 17) ^ c;
            d = std::rotl(d, 21) ^ a;
            c = std::rotl(c, 32);
        }
    }

    void add(std::uint64_t word) {
        d ^= word;
        mix(2);
        a ^= word;
    }

    std::uint64_t a;
    std::uint64_t b;
    std::uint64_t c;
    std::uint64_t d;
};

}  // namespace

std::uint64_t keyed_hash(std::span<const std::byte> bytes, std::uint64_t low, std::uint64_t high) {
    SipState state{low ^ 0x736F6D6570736575, high ^ 0x646F72616E646F6D, low ^ 0x6C7967656E657261,
                   high ^ 0x7465646279746573};
    std::uint64_t last = std::uint64_t{bytes.size()} << 56U;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        state.add(load_little_endian<std::uint64_t>(bytes.data()));
    }
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        last |= static_cast<std::uint64_t>(bytes[i]) << (8 * i);
    }
    state.add(last);
    state.c ^= 0xFFU;
    state.mix(4);
    return state.a ^ state.b ^ state.c ^ state.d;
}

}  // namespace sunder::detail
