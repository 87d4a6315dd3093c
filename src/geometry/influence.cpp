#include "geometry/influence.hpp"

#include <cstddef>

namespace sunder::detail {

Influence blend(const Influence& a, const Influence& b, float t) {
    std::array<std::uint16_t, 8> joints{};
    std::array<float, 8> weights{};
    std::size_t count = 0;
    float total = 0;
    const auto gather = [&](const Influence& from, float fraction) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (from.weights[i] <= 0) continue;
            std::size_t place = 0;
            while (place < count && joints[place] != from.joints[i]) {
                ++place;
            }
            if (place == count) joints[count++] = from.joints[i];
            weights[place] += from.weights[i] * fraction;
            total += from.weights[i] * fraction;
        }
    };
    gather(a, 1 - t);
    gather(b, t);

    Influence blended;
    float kept = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        std::size_t strongest = 0;
        for (std::size_t place = 1; place < count; ++place) {
            if (weights[place] > weights[strongest]) strongest = place;
        }
        if (weights[strongest] <= 0) break;
        blended.joints[i] = joints[strongest];
        blended.weights[i] = weights[strongest];
        kept += weights[strongest];
        weights[strongest] = 0;
    }
    for (float& weight : blended.weights) {
        weight = kept > 0 ? weight * (total / kept) : 0;
    }
    return blended;
}

}  // namespace sunder::detail
