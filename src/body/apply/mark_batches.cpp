#include "body/apply/mark_batches.hpp"

#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// Whether the two lie in one plane, facing either way. It errs toward yes.
bool may_be_coplanar(const Plane& a, const Plane& b) {
    const float facing = dot(a.normal, b.normal);
    return std::abs(facing) > 0.9999F && std::abs(a.offset - b.offset * facing) < 0.01F;
}

/// Marks around each of the fragment's caps that lies in a plane with one of the plug's.
void mark_crossed_caps(BodyData& body, Index fragment, const Solid& plug) {
    const Solid& solid = body.fragments.piece(fragment).solid;
    for (const Cap& cap : solid.caps) {
        const auto is_its_plane = [&](const Cap& other) { return may_be_coplanar(cap.plane, other.plane); };
        if (cap.kind == CapKind::hole || std::ranges::none_of(plug.caps, is_its_plane)) continue;
        Aabb box;
        for (const Edge edge : solid.edges_of(cap)) {
            box.add(solid.points[edge.from]);
        }
        body.batches.mark(body.islands.of(fragment), model_box(box, body.space()));
    }
}

}  // namespace

void add_neighbourhood(const BodyData& body, Index fragment, Aabb& box) {
    const Index island = body.islands.of(fragment);
    box.add(body.batches.box_of(fragment));
    body.bonds.for_each_at(fragment, [&](Index /*bond*/, Index other) {
        if (body.islands.of(other) == island) box.add(body.batches.box_of(other));
    });
}

void mark_batches(BodyData& body, const Family& family) {
    const Index island = body.islands.of(family.parent);
    if (!body.batches.is_divided(island)) return;
    if (!family.keeps_shape) {
        Aabb box;
        add_neighbourhood(body, family.parent, box);
        return body.batches.mark(island, box);
    }
    for (const Component& plug : family.carving->plugs.components) {
        const Aabb box = model_box(bounds(plug.solid.points), body.space());
        body.batches.mark(island, box);
        mark_crossed_caps(body, family.parent, plug.solid);
        body.bonds.for_each_at(family.parent, [&](Index /*bond*/, Index other) {
            const bool is_near = body.islands.of(other) == island && body.batches.box_of(other).overlaps(box);
            if (is_near) mark_crossed_caps(body, other, plug.solid);
        });
    }
}

}  // namespace sunder::detail
