#include "body/pose/posed_places.hpp"

#include "body/query/locate.hpp"
#include "geometry/influence_sums.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace sunder::detail {

Influence influence_in(const BodyData& body, Index fragment, Vec3 point) {
    return influence_near(body.fragments.piece(fragment).solid, body.space().to_work(widen(point)));
}

void pose_hit(Hit& hit, const Influence& influence, Pose pose) {
    set_influence(hit, influence);
    if (pose.empty()) return;
    const Affine skinning = blended(pose, influence);
    hit.point = saturated(skinning.point(hit.point));
    hit.normal = narrow(unit(skinning.for_normals().direction(hit.normal), widen(hit.normal)));
}

Vec3 posed_point(const BodyData& body, Index fragment, Vec3 point, Pose pose) {
    return pose.empty() ? point : saturated(blended(pose, influence_in(body, fragment, point)).point(point));
}

Vec3 posed_center(const BodyData& body, Index fragment, Pose pose) {
    return posed_point(body, fragment, body.fragments.cell_center(fragment), pose);
}

Bond posed_bond(const BodyData& body, Index bond, Pose pose) {
    Bond posed = body.bonds[bond];
    const Affine skinning = blended(pose, influence_in(body, static_cast<Index>(posed.a), posed.centroid));
    posed.centroid = saturated(skinning.point(posed.centroid));
    posed.normal = narrow(unit(skinning.for_normals().direction(posed.normal)));
    return posed;
}

Index nearest_posed_fragment(const BodyData& body, Index island, Vec3 point, Pose pose) {
    std::pair nearest{std::numeric_limits<double>::max(), no_index};
    for_each_near(
        body, island, [](const Aabb& /*box*/) { return true; },
        [&](Index id) {
            nearest = std::min(nearest, {length_squared(widen(posed_center(body, id, pose)) - widen(point)), id});
        });
    return nearest.second;
}

}  // namespace sunder::detail
