#include "body/query/sealed_planes.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {

Plane plane_of(const Bond& bond, Index end, const WorkSpace& space) {
    return plane_through(space.to_work(widen(bond.centroid)), bond.a == FragmentId{end} ? bond.normal : -bond.normal);
}

bool is_sealed(const BodyData& body, Index fragment, const CapPlane& caps) {
    const WorkSpace& space = body.space();
    // In fixed point, since the bonds come in no fixed order.
    constexpr double units_per_area = 0x1p48;
    std::uint64_t units = 0;
    body.bonds.for_each_at(fragment, [&](Index id, Index other) {
        const Bond& bond = body.bonds[id];
        // Most are passed over by their normals alone, which is quicker.
        if (bond.kind != BondKind::surface || std::abs(dot(bond.normal, caps.plane.normal)) < 0.999F) return;
        if (!may_be_same(plane_of(bond, fragment, space), caps.plane)) return;
        const double area = std::min(bond.area / (space.scale * space.scale), 1e3);
        if (body.islands.of(other) == body.islands.of(fragment))
            units += static_cast<std::uint64_t>(area * units_per_area);
    });
    return std::abs(caps.area - static_cast<double>(units) / units_per_area) <= caps.noise;
}

}  // namespace sunder::detail
