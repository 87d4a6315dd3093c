#include "fbx/take.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sunder::io::detail::fbx {
namespace {

constexpr std::array<std::string_view, 3> axis_names{"d|X", "d|Y", "d|Z"};
constexpr std::array<double Vector::*, 3> axes{&Vector::x, &Vector::y, &Vector::z};
constexpr double forever = std::numeric_limits<double>::infinity();

double frame_rate_of(const Object& settings) {
    // By TimeMode. 0 stands for the custom rate.
    constexpr auto rates =
        std::to_array<double>({30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94});
    const double mode = settings.number("TimeMode").value_or(0);
    double rate = mode >= 0 && mode < rates.size() ? rates[static_cast<std::size_t>(mode)] : 0;
    if (rate == 0) rate = settings.number("CustomFrameRate").value_or(0);
    return rate >= 12 && rate <= 120 ? rate : 30;
}

bool repeats(const Object& curve) {
    const auto goes_on = [&](std::string_view end) {
        const Value type = curve.record->child(end).child("Type").value();
        return type.is_number ? type.whole != 'C' : !type.text.empty() && type.text != "C";
    };
    return goes_on("Pre-Extrapolation") || goes_on("Post-Extrapolation");
}

/// An animated property, other than a node's three values, that would have changed the shape.
void warn_if_it_shapes(const Link& target, const Object& curve_node, const Document& document, Reading& reading) {
    const bool is_shape = target.property == "DeformPercent";
    const bool is_pivot = target.property.ends_with("Pivot") || target.property.ends_with("Offset") ||
                          target.property == "PreRotation" || target.property == "PostRotation";
    if (!is_shape && !(is_pivot && target.object->kind() == "Model")) return;
    for (const Link& curve : curve_node.children) {
        if (Curve(*curve.object, document).is_constant()) continue;
        if (is_shape) return reading.warn_of_morph_animation();
        reading.warn("animations of " + in_quotes(target.property) + " are left out; bake them when you export");
    }
}

}  // namespace

Take::Take(const Object& stack, const Document& document, const std::vector<SceneNode>& nodes, Reading& reading)
    : nodes_(nodes),
      frame_rate_(frame_rate_of(document.settings())),
      start_(stack.number("LocalStart").value_or(0) / ticks_per_second),
      stop_(stack.number("LocalStop").value_or(0) / ticks_per_second) {
    const std::vector<const Object*> layers = stack.children_of("AnimationLayer");
    for (const Object* layer : layers) {
        if (layer->number("Mute").value_or(0) != 0 || layer->number("Weight").value_or(100) == 0) continue;
        if (!read_layer(*layer, layer == layers.front(), document, reading)) continue;
        if (std::exchange(has_curves_, true)) {
            reading.warn("the animation layers of " + in_quotes(stack.name) + " are not blended; merge them first");
        }
    }

    // A take that names no span lasts from its first key to its last.
    if (stop_ > start_ && std::isfinite(stop_ - start_)) return;
    start_ = forever;
    stop_ = forever;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        for (const Curve* curve : curves_moving(node)) {
            start_ = std::min(start_, curve->keys().front().time);
        }
    }
    if (start_ == forever) start_ = 0;
}

/// The lowest layer with a curve for a value drives it. Returns true if this one has any curves for nodes.
bool Take::read_layer(const Object& layer, bool is_base, const Document& document, Reading& reading) {
    bool has_any = false;
    for (const Object* curve_node : layer.children_of("AnimationCurveNode")) {
        for (const Link& target : curve_node->parents) {
            const auto which = static_cast<std::size_t>(
                std::find(value_names.begin(), value_names.end(), target.property) - value_names.begin());
            if (which == value_names.size()) {
                warn_if_it_shapes(target, *curve_node, document, reading);
            } else if (is_base || !curve_node->children.empty()) {
                has_any = has_any || !curve_node->children.empty();
                add_driver(*curve_node, *target.object, which, document, reading);
            }
        }
    }
    return has_any;
}

void Take::add_driver(const Object& curve_node, const Object& model, std::size_t which, const Document& document,
                      Reading& reading) {
    std::optional<Driver>& driver = drivers_[&model][which];
    const auto has_keys = [](const Curve& curve) { return !curve.keys().empty(); };
    if (driver && std::any_of(driver->curves.begin(), driver->curves.end(), has_keys)) return;

    driver = Driver{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        driver->constants[axis] = curve_node.number(axis_names[axis]);
        for (const auto& [curve, driven] : curve_node.children) {
            if (driven != axis_names[axis]) continue;
            driver->curves[axis] = Curve(*curve, document);
            if (repeats(*curve))
                reading.warn("animation curves that repeat are played once; bake them when you export");
        }
    }
}

Vector Take::value_at(std::size_t node, std::size_t which, double time) const {
    Vector value = nodes_[node].values[which];
    const auto found = drivers_.find(nodes_[node].model);
    if (found == drivers_.end() || !found->second[which]) return value;
    const Driver& driver = *found->second[which];
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Curve& curve = driver.curves[axis];
        value.*axes[axis] =
            curve.keys().empty() ? driver.constants[axis].value_or(value.*axes[axis]) : curve.value_at(time);
    }
    return value;
}

std::vector<const Curve*> Take::curves_of(std::size_t node, std::size_t which) const {
    std::vector<const Curve*> curves;
    const auto found = drivers_.find(nodes_[node].model);
    if (found == drivers_.end() || !found->second[which]) return curves;
    for (const Curve& curve : found->second[which]->curves) {
        if (!curve.keys().empty()) curves.push_back(&curve);
    }
    return curves;
}

/// Its own, and those that change the scale of the ancestors that `pose_of` asks about.
std::vector<const Curve*> Take::curves_moving(std::size_t node) const {
    std::vector<const Curve*> curves;
    for (std::size_t which = 0; which < value_names.size(); ++which) {
        const std::vector<const Curve*> own = curves_of(node, which);
        curves.insert(curves.end(), own.begin(), own.end());
    }
    while (nodes_[node].inherit != Inherit::along_parent_axes) {
        node = *nodes_[node].parent;
        for (const Curve* curve : curves_of(node, 2)) {
            if (!curve->is_constant()) curves.push_back(curve);
        }
    }
    return curves;
}

/// Every key, the instant before each step, and every frame between. Euler angles and pivots bend even straight curves.
std::vector<double> Take::sample_times(const std::vector<const Curve*>& curves, const Budget& budget) const {
    constexpr double instant = 1e-4;
    constexpr double most_frames_between_keys = 4096;
    std::vector<double> keys{start_};
    for (const Curve* curve : curves) {
        const Curve::Key* last = nullptr;
        for (const Curve::Key& key : curve->keys()) {
            keys.push_back(std::clamp(key.time, start_, stop_));
            if (last != nullptr && last->is_step() && last->value != key.value) {
                keys.push_back(std::clamp(key.time - instant, start_, stop_));
            }
            last = &key;
        }
    }
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

    const bool is_still = std::all_of(curves.begin(), curves.end(), std::mem_fn(&Curve::is_constant));
    std::vector<double> times;
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const double frames = is_still ? 1 : std::round((keys[i + 1] - keys[i]) * frame_rate_);
        const auto steps = static_cast<int>(std::clamp(frames, 1.0, most_frames_between_keys));
        budget.require(times.size() + steps, sizeof(NodePose));
        for (int step = 0; step < steps; ++step) {
            times.push_back(keys[i] + (keys[i + 1] - keys[i]) * step / steps);
        }
    }
    times.push_back(keys.back());
    return times;
}

Track Take::track_of(std::size_t node, const Budget& budget) const {
    Track track;
    for (std::size_t which = 0; which < value_names.size(); ++which) {
        const std::vector<const Curve*> curves = curves_of(node, which);
        track.is_keyed[which] =
            std::any_of(curves.begin(), curves.end(), [](const Curve* curve) { return curve->keys().size() > 1; });
    }
    for (const double time : sample_times(curves_moving(node), budget)) {
        // Of times that a float cannot tell apart, the last counts.
        const auto from_start = static_cast<float>(time - start_);
        if (track.times.empty() || from_start > track.times.back()) {
            track.times.push_back(from_start);
            track.poses.emplace_back();
        }
        const NodeValues values{value_at(node, 0, time), value_at(node, 1, time), value_at(node, 2, time)};
        const auto scale_of = [&](std::size_t ancestor) { return value_at(ancestor, 2, time); };
        track.poses.back() = pose_of(nodes_, node, values, scale_of);
    }
    return track;
}

}  // namespace sunder::io::detail::fbx
