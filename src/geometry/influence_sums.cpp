#include "geometry/influence_sums.hpp"

#include <algorithm>
#include <limits>

namespace sunder::detail {

void InfluenceSum::add(const Influence& influence, double fraction) {
    for (std::size_t i = 0; i < influence.joints.size(); ++i) {
        if (influence.weights[i] <= 0) continue;
        std::size_t place = 0;
        while (place < count_ && joints_[place] != influence.joints[i]) {
            ++place;
        }
        if (place == joints_.size()) continue;
        if (place == count_) joints_[count_++] = influence.joints[i];
        weights_[place] += influence.weights[i] * fraction;
    }
}

Influence InfluenceSum::mean() const {
    auto left = weights_;
    std::array<double, 4> taken{};
    Influence strongest;
    for (std::size_t i = 0; i < taken.size(); ++i) {
        const auto place = static_cast<std::size_t>(std::max_element(left.begin(), left.end()) - left.begin());
        if (left[place] <= 0) break;
        strongest.joints[i] = joints_[place];
        std::swap(taken[i], left[place]);
    }
    const double total = taken[0] + taken[1] + taken[2] + taken[3];
    for (std::size_t i = 0; i < taken.size() && total > 0; ++i) {
        strongest.weights[i] = static_cast<float>(taken[i] / total);
    }
    return strongest;
}

Influence influence_near(const Solid& solid, Vec3 point) {
    const auto squared_distance = [&](Index i) { return length_squared(widen(solid.points[i]) - widen(point)); };
    double min_squared = std::numeric_limits<double>::max();
    for (Index i = 0; i < solid.influences.size(); ++i) {
        min_squared = std::min(min_squared, squared_distance(i));
    }
    // A vertex's contribution falls to zero at twice the distance of the nearest one.
    const double cutoff_squared = 4 * min_squared + 1e-14;
    InfluenceSum sum;
    for (Index i = 0; i < solid.influences.size(); ++i) {
        const double fraction = 1 - squared_distance(i) / cutoff_squared;
        if (fraction > 0) sum.add(solid.influences[i], fraction);
    }
    return sum.mean();
}

std::uint16_t main_joint(const Influence& influence) {
    const auto& weights = influence.weights;
    const auto place = static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin());
    return weights[place] > 0 ? influence.joints[place] : no_joint;
}

float shared_weight(const Influence& a, const Influence& b) {
    if (main_joint(a) == no_joint && main_joint(b) == no_joint) return 1;
    float shared = 0;
    for (std::size_t i = 0; i < a.joints.size(); ++i) {
        for (std::size_t k = 0; k < b.joints.size(); ++k) {
            if (a.joints[i] == b.joints[k]) shared += std::min(a.weights[i], b.weights[k]);
        }
    }
    return shared;
}

}  // namespace sunder::detail
