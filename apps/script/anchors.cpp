#include "script/anchors.hpp"

#include "script/numbers.hpp"
#include "script/points.hpp"

#include <sunder/body.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace sunder::script {
namespace {

constexpr float farthest = std::numeric_limits<float>::max();
constexpr Anchor empty_box{{farthest, farthest, farthest}, {-farthest, -farthest, -farthest}};

void grow_to_hold(Anchor& box, Vec3 point) {
    for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        box.bounds_min.*axis = std::min(box.bounds_min.*axis, point.*axis);
        box.bounds_max.*axis = std::max(box.bounds_max.*axis, point.*axis);
    }
}

/// Of a box once it is moved.
Anchor moved_box(const Matrix& transform, const Anchor& from) {
    Anchor box = empty_box;
    for (const float x : {from.bounds_min.x, from.bounds_max.x}) {
        for (const float y : {from.bounds_min.y, from.bounds_max.y}) {
            for (const float z : {from.bounds_min.z, from.bounds_max.z}) {
                grow_to_hold(box, moved_point(transform, {x, y, z}));
            }
        }
    }
    return box;
}

/// One for the module or, if it is an assembly itself, for each of its own.
void add_bounds(const Module& module, std::vector<Anchor>& bounds) {
    const auto bounds_of = [](const Module& one) {
        return moved_box(one.transform, {one.asset.report().bounds_min, one.asset.report().bounds_max});
    };
    const std::vector<Module> within = modules_of(module.asset);
    if (within.empty()) bounds.push_back(bounds_of(module));
    for (const Module& one : within) {
        bounds.push_back(moved_box(module.transform, bounds_of(one)));
    }
}

std::string box_text(Vec3 low, Vec3 high) {
    std::string text;
    for (const double number : {low.x, low.y, low.z, high.x, high.y, high.z}) {
        const double thousandths = std::round(std::clamp(number, -1e12, 1e12) * 1000);
        if (!text.empty()) text += ',';
        text += number_text(thousandths / 1000);
    }
    return text;
}

}  // namespace

std::optional<Anchor> anchor_between(std::span<const double> corners) {
    const auto fits = [](double number) { return std::abs(number) <= farthest; };
    if (corners.size() != 6 || !std::all_of(corners.begin(), corners.end(), fits)) return std::nullopt;
    const auto corner = [&](std::size_t first) {
        return Vec3{static_cast<float>(corners[first]), static_cast<float>(corners[first + 1]),
                    static_cast<float>(corners[first + 2])};
    };
    Anchor box{corner(0), corner(0)};
    grow_to_hold(box, corner(3));
    return box;
}

Anchor ground_anchor(std::span<const Part> parts) {
    Anchor box = empty_box;
    for (const Part& part : parts) {
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            grow_to_hold(box, moved_point(part.transform, part.positions[i]));
        }
    }
    box.bounds_max.y = box.bounds_min.y + (box.bounds_max.y - box.bounds_min.y) / 100;
    return box;
}

Anchor ground_anchor(std::span<const Module> modules) {
    std::vector<Anchor> bounds;
    for (const Module& module : modules) {
        add_bounds(module, bounds);
    }
    Anchor box = empty_box;
    for (const Anchor& one : bounds) {
        grow_to_hold(box, one.bounds_min);
        grow_to_hold(box, one.bounds_max);
    }
    const float ground = box.bounds_min.y;
    // What misses the ground by no more than modules may miss each other stands on it.
    const float gap = std::min(AssemblyOptions{}.gap, (box.bounds_max.y - ground) / 100);
    box.bounds_max.y = ground + gap;
    for (const Anchor& one : bounds) {
        if (one.bounds_min.y > ground + gap) continue;
        box.bounds_max.y = std::max(box.bounds_max.y, ground + (one.bounds_max.y - ground) / 100);
    }
    return box;
}

Status check_anchors_hold(const Asset& asset, std::span<const Anchor> anchors) {
    for (const Anchor& anchor : anchors) {
        Body body(asset);
        Outcome outcome;
        if (Status freed = body.unanchor(body.standing(), outcome); !freed) return freed;
        if (Status held = body.anchor(body.standing(), anchor, outcome); !held) return held;
        if (body.island(body.standing())->anchored) continue;
        const BakeReport& report = asset.report();
        return Error{ErrorCode::invalid_input, "the anchor " + box_text(anchor.bounds_min, anchor.bounds_max) +
                                                   " touches nothing; the model lies within " +
                                                   box_text(report.bounds_min, report.bounds_max)};
    }
    return {};
}

}  // namespace sunder::script
