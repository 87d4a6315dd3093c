#include "geometry/joint_bounds.hpp"

#include <algorithm>

namespace sunder::detail {

JointBounds find_joint_bounds(const Solid& solid, Memory* memory) {
    JointBounds found(memory);
    const auto add = [&](std::uint16_t joint, Vec3 point) {
        auto own = std::find_if(found.begin(), found.end(), [&](const JointAabb& its) { return its.joint == joint; });
        if (own == found.end()) own = found.insert(own, {joint, {}});
        own->box.add(point);
    };
    for (std::size_t i = 0; i < solid.influences.size(); ++i) {
        const auto& [joints, weights] = solid.influences[i];
        bool has_weight = false;
        for (std::size_t slot = 0; slot < joints.size(); ++slot) {
            if (weights[slot] <= 0) continue;
            add(joints[slot], solid.points[i]);
            has_weight = true;
        }
        if (!has_weight) add(no_joint, solid.points[i]);
    }
    return found;
}

}  // namespace sunder::detail
