#include "script/anchors.hpp"

#include "script/numbers.hpp"

#include <sunder/body.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder::script {
namespace {

constexpr float farthest = std::numeric_limits<float>::max();

void grow_to_hold(Anchor& box, Vec3 point) {
    for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        box.bounds_min.*axis = std::min(box.bounds_min.*axis, point.*axis);
        box.bounds_max.*axis = std::max(box.bounds_max.*axis, point.*axis);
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
    Anchor box{{farthest, farthest, farthest}, {-farthest, -farthest, -farthest}};
    for (const Part& part : parts) {
        const Matrix& m = part.transform;
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            const auto [x, y, z] = part.positions[i];
            const auto row = [&](std::size_t r) { return m[r] * x + m[r + 4] * y + m[r + 8] * z + m[r + 12]; };
            grow_to_hold(box, {row(0), row(1), row(2)});
        }
    }
    box.bounds_max.y = box.bounds_min.y + (box.bounds_max.y - box.bounds_min.y) / 100;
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
