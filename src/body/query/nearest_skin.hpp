// The skin that is nearest to a point, among fragments of any instances.
#pragma once

#include "body/state/body_data.hpp"
#include "geometry/probe.hpp"
#include "geometry/winding.hpp"

namespace sunder::detail {

/// `find_nearest_skin` for one fragment, with the point and the result in the work space of the whole asset.
inline void find_nearest_skin(const BodyData& body, Index fragment, Vec3 point, Nearest& nearest) {
    const Instance& instance = body.instance_of(fragment);
    const float limit = instance.from_whole(nearest.distance);
    Nearest own{limit};
    find_nearest_skin(body.fragments.piece(fragment).solid, instance.from_whole(point), own);
    if (own.distance < limit) nearest = {instance.to_whole(own.distance), own.normal, instance.to_whole(own.corner)};
}

/// Whether the fragment contains a point of that space.
inline bool encloses(const BodyData& body, Index fragment, Vec3 point) {
    const Instance& instance = body.instance_of(fragment);
    return encloses(body.fragments.piece(fragment).solid, instance.subject.table(), instance.from_whole(point));
}

}  // namespace sunder::detail
