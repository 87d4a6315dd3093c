#include "blood/moved_wound.hpp"

#include <sunder/pose.hpp>

#include "math/skinning.hpp"

namespace sunder {

Wound detail::moved_wound(Wound wound, const Affine& transform, Vec3 fallback) {
    wound.at = saturated(transform.point(wound.at));
    // Transform a unit square that lies in the wound. The result gives the new normal, and the factor on the area.
    const Vec3 side = perpendicular(wound.normal);
    const Vec3d square = cross(transform.direction(side), transform.direction(cross(wound.normal, side)));
    wound.normal = narrow(unit(transform.mirrors() ? -square : square, widen(fallback)));
    wound.area = saturated(wound.area * length(square));
    return wound;
}

Wound posed_wound(const Wound& wound, std::span<const Matrix> pose) {
    using namespace detail;
    Wound shown = wound;
    shown.joints = {};
    shown.weights = {};
    if (pose.empty() || wound.weights == Vec4{}) return shown;
    shown.normal = direction_of(wound.normal, {0, 1, 0});
    return moved_wound(shown, blended(pose, wound.joints, lanes_of(wound.weights)), shown.normal);
}

}  // namespace sunder
