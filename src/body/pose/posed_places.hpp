// Skinning of single points of a body that are not vertices: cell centres, bond centroids, hits and wounds. Their
// weights are interpolated from the fragment's nearby vertices.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

inline Affine blended(Pose pose, const Influence& influence) {
    return blended(pose, influence.joints, influence.weights);
}

/// The skinning weights at a point of the rest frame that is in or near the fragment.
Influence influence_in(const BodyData& body, Index fragment, Vec3 point);

/// Copies the joints and weights into a `Hit` or a `Wound`.
template <class Place>
void set_influence(Place& place, const Influence& influence) {
    place.joints = influence.joints;
    place.weights = {influence.weights[0], influence.weights[1], influence.weights[2], influence.weights[3]};
}

/// Gives a hit of the rest frame its weights and, unless the pose is empty, moves it into that.
void pose_hit(Hit& hit, const Influence& influence, Pose pose);

/// Where the pose puts a point of the rest frame that is in or near the fragment. With no pose, it stays.
Vec3 posed_point(const BodyData& body, Index fragment, Vec3 point, Pose pose);
Vec3 posed_center(const BodyData& body, Index fragment, Pose pose);
Bond posed_bond(const BodyData& body, Index bond, Pose pose);

/// Like `nearest_fragment`, but by posed centres. The tree is no help in a pose, so it tests every fragment of the
/// island.
Index nearest_posed_fragment(const BodyData& body, Index island, Vec3 point, Pose pose);

}  // namespace sunder::detail
