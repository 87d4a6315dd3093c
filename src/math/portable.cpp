#include "math/portable.hpp"

#include <cmath>
#include <numbers>

namespace sunder::detail {

double sin_turns(double turns) {
    // Fold into the quarter turn on either side of zero, where the Taylor series is quick.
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

}  // namespace sunder::detail
