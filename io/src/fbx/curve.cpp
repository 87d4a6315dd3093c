#include "fbx/curve.hpp"

#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sunder::io::detail::fbx {
namespace {

// The bits of KeyAttrFlags.
constexpr std::uint32_t step_key = 0x2;
constexpr std::uint32_t cubic_key = 0x8;
constexpr std::uint32_t steps_at_once = 0x100;  ///< On a stepped key.
constexpr std::uint32_t automatic_tangent = 0x100;
constexpr std::uint32_t tcb_tangent = 0x200;
constexpr std::uint32_t user_tangent = 0x400;
constexpr std::uint32_t never_overshoots = 0x4000;
constexpr std::uint32_t has_start_weight = 0x1000000;
constexpr std::uint32_t has_end_weight = 0x2000000;

/// A cubic Bezier curve from 0 through two handles to `end`.
double bezier(double first_handle, double second_handle, double end, double t) {
    const double rest = 1 - t;
    return 3 * rest * t * (rest * first_handle + t * second_handle) + t * t * t * end;
}

/// Where the span from `key` has covered that share of its time. Handles of a third make time run evenly.
double parameter_at(const Curve::Key& key, double share) {
    if ((key.flags & (has_start_weight | has_end_weight)) == 0) return share;
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (bezier(key.start_weight, 1 - key.end_weight, 1, middle) < share ? low : high) = middle;
    }
    return low;
}

}  // namespace

bool Curve::Key::is_step() const {
    return (flags & step_key) != 0;
}

Curve::Curve(const Object& curve, const Document& document) {
    const std::vector<double> times = curve.record->child("KeyTime").numbers<double>();
    const std::vector<double> values = curve.record->child("KeyValueFloat").numbers<double>();
    if (times.size() != values.size()) refuse("has an animation whose counts of times and values disagree");
    if (!std::is_sorted(times.begin(), times.end())) refuse("has an animation whose times fall");
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (!std::isfinite(times[i] + values[i])) refuse("has an animation with a key that is NaN or infinite");
        keys_.push_back({times[i] / ticks_per_second, values[i]});
    }
    read_tangents(*curve.record, document.is_text() && document.version() >= 7200);
}

/// Runs of keys share flags and four floats: two slopes, two weights packed as 16-bit fractions, and a velocity.
void Curve::read_tangents(const Record& record, bool are_floats_written_as_bits) {
    const auto flags = record.child("KeyAttrFlags").numbers<std::int64_t>();
    const auto run_lengths = record.child("KeyAttrRefCount").numbers<std::int64_t>();
    const auto data = record.child("KeyAttrDataFloat").numbers<double>();
    const auto float_at = [&](std::size_t index) {
        const double number = index < data.size() ? data[index] : 0;
        if (!are_floats_written_as_bits || number != std::floor(number)) return narrowed(number);
        return std::bit_cast<float>(static_cast<std::uint32_t>(real_value(number).whole));
    };

    std::size_t index = 0;
    for (std::size_t run = 0; run < std::min(flags.size(), run_lengths.size()); ++run) {
        const auto weights = std::bit_cast<std::uint32_t>(float_at(4 * run + 2));
        for (std::int64_t i = 0; i < run_lengths[run] && index < keys_.size(); ++i) {
            Key& key = keys_[index++];
            key.flags = static_cast<std::uint32_t>(flags[run]);
            key.start_slope = float_at(4 * run);
            key.end_slope = float_at(4 * run + 1);
            if ((key.flags & has_start_weight) != 0) key.start_weight = (weights & 0xFFFFU) / 9999.0;
            if ((key.flags & has_end_weight) != 0) key.end_weight = (weights >> 16U) / 9999.0;
        }
    }

    // The file need not hold the slopes that follow from a key's neighbours.
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const std::uint32_t mode = keys_[i].flags;
        const bool is_automatic = (mode & (automatic_tangent | user_tangent)) == automatic_tangent;
        if ((mode & cubic_key) == 0 || (!is_automatic && (mode & tcb_tangent) == 0)) continue;
        keys_[i].start_slope = automatic_slope(i);
        if (i > 0) keys_[i - 1].end_slope = keys_[i].start_slope;
        if ((mode & tcb_tangent) != 0) keys_[i].end_slope = 0;
    }
}

double Curve::automatic_slope(std::size_t index) const {
    const auto slope = [](const Key& from, const Key& to) {
        return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
    };
    const Key& key = keys_[index];
    const Key& before = keys_[index > 0 ? index - 1 : index];
    const Key& after = keys_[std::min(index + 1, keys_.size() - 1)];
    if ((key.flags & never_overshoots) == 0) return slope(before, after);
    const double arriving = slope(before, key);
    const double leaving = slope(key, after);
    const double steepest = arriving * leaving > 0 ? 3 * std::min(std::abs(arriving), std::abs(leaving)) : 0;
    return std::clamp(slope(before, after), -steepest, steepest);
}

bool Curve::is_constant() const {
    return std::all_of(keys_.begin(), keys_.end(), [&](const Key& key) {
        const bool is_flat = (key.flags & cubic_key) == 0 || (key.start_slope == 0 && key.end_slope == 0);
        return key.value == keys_.front().value && is_flat;
    });
}

double Curve::value_at(double time) const {
    const auto next =
        std::upper_bound(keys_.begin(), keys_.end(), time, [](double when, const Key& key) { return when < key.time; });
    if (next == keys_.begin()) return next->value;
    const Key& key = *(next - 1);
    if (next == keys_.end() || time == key.time) return key.value;
    if (key.is_step()) return (key.flags & steps_at_once) != 0 ? next->value : key.value;

    const double duration = next->time - key.time;
    const double share = (time - key.time) / duration;
    const double change = next->value - key.value;
    if ((key.flags & cubic_key) == 0) return key.value + change * share;
    return key.value + bezier(key.start_slope * key.start_weight * duration,
                              change - key.end_slope * key.end_weight * duration, change, parameter_at(key, share));
}

}  // namespace sunder::io::detail::fbx
