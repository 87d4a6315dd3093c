#include "math/portable.hpp"

#include <cmath>
#include <numbers>

namespace sunder::detail {

double sin_turns(double turns) {
    // Reduce the angle to within a quarter turn of zero, where the Taylor series converges quickly.
    double folded = turns - std::floor(turns + 0.5);
    if (folded > 0.25) folded = 0.5 - folded;
    if (folded < -0.25) folded = -0.5 - folded;

    const double angle = folded * (2 * std::numbers::pi);
    const double squared = angle * angle;
    double sum = 1;
    for (int power = 19; power >= 3; power -= 2) {
        sum = 1 - sum * squared * (1.0 / (power * (power - 1)));
    }
    return angle * sum;
}

double cos_turns(double turns) {
    return sin_turns(turns + 0.25);
}

double cube_root(double value) {
    if (!(value > 0)) return 0;

    // Scale the value to near 1 by powers of 8, which is exact, and then take a fixed number of Newton steps.
    double scale = 1;
    while (value > 4) {
        value /= 8;
        scale *= 2;
    }
    while (value < 0.5) {
        value *= 8;
        scale /= 2;
    }
    double root = 1.2;
    for (int step = 0; step < 7; ++step) {
        root = (2 * root + value / (root * root)) / 3;
    }
    return root * scale;
}

void spread_over_sphere(std::span<Vec3> directions) {
    // A spiral that turns by the golden angle at each step.
    constexpr double cosine = -0.7373688780783197;
    constexpr double sine = 0.6754902942615238;
    double x = 1;
    double y = 0;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const double z = 1 - (2 * static_cast<double>(i) + 1) / static_cast<double>(directions.size());
        const double radius = std::sqrt(1 - z * z);
        directions[i] = {static_cast<float>(radius * x), static_cast<float>(radius * y), static_cast<float>(z)};
        const double turned_x = x * cosine - y * sine;
        y = x * sine + y * cosine;
        x = turned_x;
    }
}

}  // namespace sunder::detail
