#include "mesh/cap_planes.hpp"

#include "geometry/measure.hpp"
#include "mesh/exposure.hpp"

#include <algorithm>

namespace sunder::detail {

std::optional<CapPlane> measure_caps_in(const Solid& solid, const Plane& plane) {
    std::optional<CapPlane> found;
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole || !may_be_same(cap.plane, plane)) continue;
        if (!found) found = {cap.plane};
        found->area += area_of(solid, cap);
        found->noise += area_noise(solid, cap);
        for (const Edge edge : solid.edges_of(cap)) {
            found->box.add(solid.points[edge.from]);
        }
    }
    return found;
}

Array<CapPlane> measure_cap_planes(const Solid& solid, Memory* memory) {
    Array<CapPlane> planes(memory);
    for (const Cap& cap : solid.caps) {
        const auto has_it = [&](const CapPlane& known) { return may_be_same(cap.plane, known.plane); };
        if (cap.kind == CapKind::hole || std::ranges::any_of(planes, has_it)) continue;
        if (const std::optional<CapPlane> found = measure_caps_in(solid, cap.plane)) planes.push_back(*found);
    }
    return planes;
}

}  // namespace sunder::detail
