#include "fuzz/mutate_stored.hpp"

#include "checks/dice.hpp"
#include "serial/bytes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace sunder::test {

Bytes change_in_place(Input input, std::uint32_t seed) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array floats{
        0.0F, 1.0F, -1.0F, 1e-20F, 1e20F, Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
    Bytes bytes(input.begin(), input.end());
    if (bytes.size() < sizeof(float)) return bytes;

    Dice dice(seed);
    std::byte* const at = &bytes[dice.below(bytes.size() - sizeof(float) + 1)];
    switch (dice.below(5)) {
        case 0:
            std::memcpy(at, &floats[dice.below(floats.size())], sizeof(float));
            break;
        case 1:
            std::memmove(at, &bytes[dice.below(bytes.size() - sizeof(float) + 1)], sizeof(float));
            break;
        case 2:
            *at = static_cast<std::byte>(static_cast<unsigned>(*at) + dice.below(5) - 2);
            break;
        case 3:
            *at = static_cast<std::byte>(dice.below(12));
            break;
        default:
            *at ^= static_cast<std::byte>(1U << dice.below(8));
    }
    return bytes;
}

Bytes change_one_section(Input input, std::uint32_t seed) {
    constexpr std::size_t header_size = 20;
    constexpr std::size_t checksum_and_tag_size = 12;
    std::vector<Input> sections;
    detail::ByteReader reader(input);
    reader.take_bytes(header_size);
    while (reader.left() > 0) {
        std::uint64_t length = 0;
        reader.take_bytes(checksum_and_tag_size);
        reader.word(length);
        if (const Input content = reader.take_bytes(length); !content.empty()) sections.push_back(content);
    }
    if (sections.empty()) return change_in_place(input, seed);

    Dice dice(seed);
    const Input section = sections[dice.below(sections.size())];
    Bytes bytes(input.begin(), input.end());
    std::ranges::copy(change_in_place(section, dice.seed()), bytes.begin() + (section.data() - input.data()));
    return bytes;
}

}  // namespace sunder::test
