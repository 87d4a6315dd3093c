#include "body/pose/posed_bounds.hpp"

#include "body/pose/posed_face.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

Vec3d magnitudes(Vec3d v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

}  // namespace

Aabb posed_bounds(const BodyData& body, Index fragment, Pose pose) {
    Aabb posed;
    for (const auto& [joint, box] : body.fragments.joint_bounds(fragment)) {
        const Affine skinning(joint < pose.size() ? pose[joint] : identity_matrix);
        const Vec3 low = body.space().to_model(box.low);
        const Vec3d half = (widen(body.space().to_model(box.high)) - widen(low)) / 2;
        const Vec3d center = skinning.point(low) + skinning.x * half.x + skinning.y * half.y + skinning.z * half.z;
        const Vec3d extent =
            magnitudes(skinning.x) * half.x + magnitudes(skinning.y) * half.y + magnitudes(skinning.z) * half.z;
        posed.add(Aabb{saturated(center - extent), saturated(center + extent)});
    }
    return with_hit_margin(posed);
}

Aabb with_hit_margin(const Aabb& box) {
    const Vec3d low = widen(box.low);
    const Vec3d high = widen(box.high);
    const Vec3d sum = (high - low) * 1e-4 + (magnitudes(low) + magnitudes(high)) * 1e-6;
    const double margin = sum.x + sum.y + sum.z;
    const Vec3d step{margin, margin, margin};
    return {saturated(low - step), saturated(high + step)};
}

std::optional<double> segment_entry(const Aabb& box, Vec3 from, Vec3 to) {
    double entry = 0;
    double exit = 1;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double start = from.*axis;
        const double low = box.low.*axis - start;
        const double high = box.high.*axis - start;
        const double step = to.*axis - start;
        if (step == 0) {
            if (low > 0 || high < 0) return std::nullopt;
            continue;
        }
        entry = std::max(entry, std::min(low / step, high / step));
        exit = std::min(exit, std::max(low / step, high / step));
    }
    return entry <= exit ? std::optional(entry) : std::nullopt;
}

double min_distance_to_segment(const Aabb& box, Vec3 from, Vec3 to) {
    // The whole segment is behind the plane through its nearest point that faces the box's centre.
    const Vec3d half = (widen(box.high) - widen(box.low)) / 2;
    const Vec3d center = widen(box.low) + half;
    const Vec3d away = center - closest_on_segment(center, widen(from), widen(to));
    const double distance = length(away);
    return distance > 0 ? std::max(distance - dot(half, magnitudes(away)) / distance, 0.0) : 0;
}

}  // namespace sunder::detail
