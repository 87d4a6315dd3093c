#include "channel.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::io::detail {
namespace {

Vec4 combine(Vec4 a, double a_share, Vec4 b, double b_share) {
    const auto mix = [&](float first, float second) { return static_cast<float>(first * a_share + second * b_share); };
    return {mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)};
}

double inner_product(Vec4 a, Vec4 b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z + double{a.w} * b.w;
}

Vec4 unit_quaternion(Vec4 q) {
    const double size = std::sqrt(inner_product(q, q));
    return size > 0 ? combine(q, 1 / size, {}, 0) : Vec4{0, 0, 0, 1};
}

/// Halves the shorter arc until it is as good as straight, which needs no trigonometry.
Vec4 slerp(Vec4 from, Vec4 to, double t) {
    constexpr double nearly_parallel = 0.9998;
    from = unit_quaternion(from);
    to = unit_quaternion(combine(to, inner_product(from, to) < 0 ? -1 : 1, {}, 0));
    while (inner_product(from, to) < nearly_parallel) {
        const Vec4 middle = unit_quaternion(combine(from, 1, to, 1));
        const bool is_early = t < 0.5;
        (is_early ? to : from) = middle;
        t = is_early ? 2 * t : 2 * t - 1;
    }
    return combine(from, 1 - t, to, t);
}

Vec4 hermite(const AnimationChannel& channel, std::size_t key, double t, double interval) {
    const Vec4* values = &channel.values[3 * key];
    const double arrival = t * t * (3 - 2 * t);
    const Vec4 ends = combine(values[1], 1 - arrival, values[4], arrival);
    const Vec4 tangents = combine(values[2], t * (1 - t) * (1 - t), values[3], t * t * (t - 1));
    return combine(ends, 1, tangents, interval);
}

}  // namespace

Vec4 sample(const AnimationChannel& channel, float time) {
    const std::vector<float>& times = channel.times;
    const bool is_cubic = channel.interpolation == Interpolation::cubic;
    const auto value = [&](std::size_t key) { return channel.values[is_cubic ? 3 * key + 1 : key]; };
    const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    if (next == 0) return value(0);
    const std::size_t key = next - 1;
    if (next == times.size() || channel.interpolation == Interpolation::step) return value(key);

    const double interval = double{times[next]} - times[key];
    const double t = (double{time} - times[key]) / interval;
    if (is_cubic) return hermite(channel, key, t, interval);
    if (channel.property == Property::rotation) return slerp(value(key), value(next), t);
    return combine(value(key), 1 - t, value(next), t);
}

}  // namespace sunder::io::detail
