// `splat_image`: a procedural blood splat texture. It is a field of 2D metaballs with a threshold, so that neighbouring
// blobs run together as liquid does.
#include <sunder/spatter.hpp>

#include "math/hash.hpp"
#include "math/portable.hpp"

#include <array>

namespace sunder {
namespace detail {
namespace {

/// One metaball, in units of the stain's radius. The image is 4 such units wide and tall.
struct Blob {
    double x = 0;
    double y = 0;
    double radius = 0;
};

constexpr std::uint32_t lobe_count = 9;
constexpr std::uint32_t finger_count = 5;
constexpr std::uint32_t beads_in_finger = 4;
using Blobs = std::array<Blob, 1 + lobe_count + finger_count * beads_in_finger>;

Blobs blobs_of(std::uint32_t seed) {
    std::uint32_t draws = 0;
    const auto draw = [&](double low, double high) { return low + (high - low) * random_unit(seed, draws++); };
    Blobs blobs{Blob{0, 0, 0.82}};
    std::size_t count = 1;
    const auto add = [&](double turns, double distance, double radius) {
        blobs[count++] = {distance * cos_turns(turns), distance * sin_turns(turns), radius};
    };

    for (std::uint32_t lobe = 0; lobe < lobe_count; ++lobe) {
        const double turns = (lobe + draw(0, 0.8)) / lobe_count;
        const double distance = draw(0.62, 0.88);
        add(turns, distance, draw(0.12, 0.26));
    }
    // Fingers are thrown forward, and end in a drop of their own.
    for (std::uint32_t finger = 0; finger < finger_count; ++finger) {
        const double turns = finger == 0 ? draw(-0.02, 0.02) : draw(-0.3, 0.3);
        const double range = finger == 0 ? 1.75 : draw(1.25, 1.7);
        for (std::uint32_t bead = 0; bead + 1 < beads_in_finger; ++bead) {
            add(turns, 0.95 + (range - 0.95) * 0.24 * bead, 0.085 - 0.02 * bead);
        }
        add(turns, range, draw(0.05, 0.11));
    }
    return blobs;
}

/// The metaball field, scaled to be 1 at the rim of an isolated blob.
double wetness_at(const Blobs& blobs, double x, double y) {
    constexpr double range = 1.6;  // In radii.
    constexpr double at_rim = (1 - 1 / (range * range)) * (1 - 1 / (range * range));
    double sum = 0;
    for (const Blob& blob : blobs) {
        const double squared = (x - blob.x) * (x - blob.x) + (y - blob.y) * (y - blob.y);
        const double nearness = std::max(1 - squared / (range * range * blob.radius * blob.radius), 0.0);
        sum += nearness * nearness;
    }
    return sum / at_rim;
}

}  // namespace
}  // namespace detail

void splat_image(std::uint32_t seed, std::uint32_t size, std::vector<std::uint8_t>& out) {
    size = std::min<std::uint32_t>(size, 4096);
    const detail::Blobs blobs = detail::blobs_of(seed);
    out.clear();
    for (std::uint32_t row = 0; row < size; ++row) {
        for (std::uint32_t column = 0; column < size; ++column) {
            const double wetness = detail::wetness_at(blobs, 4 * (column + 0.5) / size - 2, 4 * (row + 0.5) / size - 2);
            // It rises steeply from the rim and then levels off, as a drop on a floor does.
            const double shortfall = 1 - std::clamp((wetness - 1) / 1.5, 0.0, 1.0);
            out.push_back(static_cast<std::uint8_t>(std::floor(255 * (1 - shortfall * shortfall) + 0.5)));
        }
    }
}

}  // namespace sunder
