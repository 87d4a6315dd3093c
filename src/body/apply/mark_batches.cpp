#include "body/apply/mark_batches.hpp"

#include "math/kernels.hpp"
#include "mesh/exposure.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// Whether the two are one plane, facing the same way. It errs toward yes.
bool may_be_same(const Plane& a, const Plane& b) {
    return length_squared(a.normal - b.normal) < 1e-5F && std::abs(a.offset - b.offset) < 0.01F;
}

/// The area, in work units, of the fragment's surface bonds within its island that lie in a plane that faces out of it.
double bonded_area(const BodyData& body, Index fragment, const Plane& plane) {
    const WorkSpace& space = body.space();
    double area = 0;
    body.bonds.for_each_at(fragment, [&](Index id, Index other) {
        const Bond& bond = body.bonds[id];
        if (bond.kind != BondKind::surface || body.islands.of(other) != body.islands.of(fragment)) return;
        const Vec3 outward = fragment < other ? bond.normal : -bond.normal;
        if (may_be_same(plane_through(space.to_work(widen(bond.centroid)), outward), plane)) area += bond.area;
    });
    return area / (space.scale * space.scale);
}

Aabb box_around(const Solid& solid, const Cap& cap, const WorkSpace& space) {
    Aabb box;
    for (const Edge edge : solid.edges_of(cap)) {
        box.add(solid.points[edge.from]);
    }
    return model_box(box, space);
}

/// The corners of a new cap may lie on the edges of the parent's neighbours.
void mark_new_caps(BodyData& body, const Family& family) {
    const Solid& parent = body.fragments.piece(family.parent).solid;
    Aabb box;
    for (Index child = family.first_child; child < family.end_child(); ++child) {
        const Solid& solid = body.fragments.piece(child).solid;
        for (const Cap& cap : solid.caps) {
            if (cap.kind == CapKind::hole || std::ranges::count(parent.caps, cap.plane, &Cap::plane) > 0) continue;
            box.add(box_around(solid, cap, body.space()));
        }
        if (!solid.seams.empty()) box.add(body.batches.box_of(family.parent));
    }
    body.batches.mark(body.islands.of(family.parent), box);
}

}  // namespace

void add_neighbourhood(const BodyData& body, Index fragment, Aabb& box) {
    const Index island = body.islands.of(fragment);
    box.add(body.batches.box_of(fragment));
    body.bonds.for_each_at(fragment, [&](Index /*bond*/, Index other) {
        if (body.islands.of(other) == island) box.add(body.batches.box_of(other));
    });
}

BatchMarker::BatchMarker(BodyData& body, std::span<const Family> families, Memory* scratch)
    : body_(body), families_(families), contacts_(scratch) {
    for (const Family& family : families) {
        const Index island = body.islands.of(family.parent);
        if (!body.batches.is_divided(island)) continue;
        if (family.keeps_shape) {
            for (const Component& plug : family.carving->plugs.components) {
                add_contacts(family.parent, plug.solid);
            }
        } else {
            mark_new_caps(body, family);
            add_contacts(family.parent, body.fragments.piece(family.parent).solid);
        }
    }
    for (const auto& [fragment, plane] : contacts_) {
        mark_if_open(fragment, plane);
    }
}

void BatchMarker::finish() {
    for (const auto& [fragment, plane] : contacts_) {
        const Family* family = find_family(families_, fragment);
        if (family == nullptr) mark_if_open(fragment, plane);
        for (Index i = 0; family != nullptr && i < family->child_count; ++i) {
            mark_if_open(family->first_child + i, plane);
        }
    }
}

void BatchMarker::add_contacts(Index parent, const Solid& changed) {
    const Solid& solid = body_.fragments.piece(parent).solid;
    const Aabb box = model_box(bounds(changed.points), body_.space());
    // A sheet has no area to go by.
    if (!solid.seams.empty()) body_.batches.mark(body_.islands.of(parent), box);
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole || std::ranges::count(changed.caps, cap.plane, &Cap::plane) == 0) continue;
        contacts_.push_back({parent, cap.plane});
        body_.bonds.for_each_at(parent, [&](Index /*bond*/, Index other) {
            const bool is_near =
                body_.islands.of(other) == body_.islands.of(parent) && body_.batches.box_of(other).overlaps(box);
            if (is_near) contacts_.push_back({other, flipped(cap.plane)});
        });
    }
}

/// Marks around the fragment's caps in the plane, unless its bonds there have all their area. It allows less for
/// rounding than drawing does, so a cap that is taken for hidden here is hidden there.
void BatchMarker::mark_if_open(Index fragment, const Plane& plane) {
    const Solid& solid = body_.fragments.piece(fragment).solid;
    double open_area = 0;
    double noise = Aabb::far;
    Aabb box;
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole || !may_be_same(cap.plane, plane)) continue;
        open_area += area_of(solid, cap);
        noise = std::min(noise, area_noise(solid, cap));
        box.add(box_around(solid, cap, body_.space()));
    }
    if (noise == Aabb::far) return;
    open_area -= bonded_area(body_, fragment, plane);
    if (std::abs(open_area) > 0.75 * noise) body_.batches.mark(body_.islands.of(fragment), box);
}

}  // namespace sunder::detail
