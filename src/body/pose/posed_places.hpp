// Where a pose shows single points of a body: its cells' centres, its bonds, and hits.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

inline Affine blended(Pose pose, const Influence& influence) {
    return blended(pose, influence.joints, influence.weights);
}

/// What moves a point of the rest frame that is in or near the fragment.
Influence influence_in(const BodyData& body, Index fragment, Vec3 point);

/// For a hit or a wound.
template <class Place>
void set_influence(Place& place, const Influence& influence) {
    place.joints = influence.joints;
    place.weights = {influence.weights[0], influence.weights[1], influence.weights[2], influence.weights[3]};
}

Vec3 posed_center(const BodyData& body, Index fragment, Pose pose);
Bond posed_bond(const BodyData& body, Index bond, Pose pose);

/// As `nearest_fragment`, but it looks at every one.
Index nearest_posed_fragment(const BodyData& body, Index island, Vec3 point, Pose pose);

}  // namespace sunder::detail
