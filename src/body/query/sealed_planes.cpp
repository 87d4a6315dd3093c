#include "body/query/sealed_planes.hpp"

#include "geometry/coverage.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// A neighbour's cap that faces the plane.
struct FacingCap {
    Outline outline;
    Index shell = 0;
};

/// It goes by their corners and not by ids, since a hole anywhere in a neighbour changes its id.
std::uint64_t key_of(std::span<const FacingCap> caps) {
    std::uint64_t key = 0;
    for (const FacingCap& cap : caps) {
        Fingerprint print;
        for (const Edge edge : cap.outline.edges) {
            print.add(cap.outline.points[edge.from]);
        }
        key += print.value();
    }
    return key;
}

bool has_open_corner(const Solid& solid, const Plane& plane, std::span<const FacingCap> facing, Memory* scratch) {
    Array<Outline> covers(scratch);
    covers.reserve(facing.size());
    return std::ranges::any_of(solid.caps, [&](const Cap& cap) {
        if (cap.kind == CapKind::hole || !may_be_same(cap.plane, plane)) return false;
        covers.clear();
        for (const FacingCap& other : facing) {
            if (other.shell == cap.shell) covers.push_back(other.outline);
        }
        return has_open_part({solid.points, solid.edges_of(cap)}, covers, cap.plane.normal, scratch);
    });
}

/// Calls `visit(bond, other)` for the fragment's surface bonds in a plane that are within its island.
template <class Visit>
void for_each_bond_in(const BodyData& body, Index fragment, const Plane& plane, Visit visit) {
    body.bonds.for_each_at(fragment, [&](Index id, Index other) {
        const Bond& bond = body.bonds[id];
        // Most are passed over by their normals alone, which is quicker.
        if (bond.kind != BondKind::surface || std::abs(dot(bond.normal, plane.normal)) < 0.999F) return;
        if (!may_be_same(plane_of(bond, fragment, body.space_of(fragment)), plane)) return;
        if (body.islands.of(other) == body.islands.of(fragment)) visit(bond, other);
    });
}

}  // namespace

Plane plane_of(const Bond& bond, Index end, const WorkSpace& space) {
    return plane_through(space.to_work(widen(bond.centroid)), bond.a == FragmentId{end} ? bond.normal : -bond.normal);
}

double unbonded_area(const BodyData& body, Index fragment, const CapPlane& caps) {
    const double scale = body.space_of(fragment).scale;
    // In fixed point, since the bonds come in no fixed order.
    constexpr double units_per_area = 0x1p48;
    std::uint64_t units = 0;
    for_each_bond_in(body, fragment, caps.plane, [&](const Bond& bond, Index /*other*/) {
        units += static_cast<std::uint64_t>(std::min(bond.area / (scale * scale), 1e3) * units_per_area);
    });
    return caps.area - static_cast<double>(units) / units_per_area;
}

bool is_sealed_by_area(const BodyData& body, Index fragment, const CapPlane& caps) {
    return std::abs(unbonded_area(body, fragment, caps)) <= caps.noise;
}

bool is_sealed(const BodyData& body, Index fragment, CapPlane& caps, Memory* scratch) {
    if (!is_sealed_by_area(body, fragment, caps)) return false;
    Array<FacingCap> facing(scratch);
    facing.reserve(8);
    for_each_bond_in(body, fragment, caps.plane, [&](const Bond& /*bond*/, Index other) {
        const Solid& solid = body.fragments.piece(other).solid;
        for (const Cap& cap : solid.caps) {
            if (cap.kind == CapKind::hole || !may_be_same(cap.plane, flipped(caps.plane))) continue;
            facing.push_back({{solid.points, solid.edges_of(cap)}, cap.shell});
        }
    });
    const std::uint64_t key = key_of(facing);
    if (caps.sealed_by != key && has_open_corner(body.fragments.piece(fragment).solid, caps.plane, facing, scratch)) {
        return false;
    }
    caps.sealed_by = key;
    return true;
}

}  // namespace sunder::detail
