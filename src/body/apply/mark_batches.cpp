#include "body/apply/mark_batches.hpp"

#include "body/query/sealed_planes.hpp"
#include "math/kernels.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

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
    const std::ptrdiff_t first = std::ssize(contacts_);
    // A sheet has no area to go by.
    if (!solid.seams.empty()) body_.batches.mark(body_.islands.of(parent), box);
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole || std::ranges::count(changed.caps, cap.plane, &Cap::plane) == 0) continue;
        const auto is_known = [&](const Contact& known) {
            return known.fragment == parent && known.plane == cap.plane;
        };
        if (std::any_of(contacts_.begin() + first, contacts_.end(), is_known)) continue;
        contacts_.push_back({parent, cap.plane});
        body_.bonds.for_each_at(parent, [&](Index /*bond*/, Index other) {
            const bool is_near =
                body_.islands.of(other) == body_.islands.of(parent) && body_.batches.box_of(other).overlaps(box);
            if (is_near) contacts_.push_back({other, flipped(cap.plane)});
        });
    }
}

void BatchMarker::mark_if_open(Index fragment, const Plane& plane) {
    const std::optional<CapPlane> caps = measure_caps_in(body_.fragments.piece(fragment).solid, plane);
    if (!caps || is_sealed(body_, fragment, *caps)) return;
    body_.batches.mark(body_.islands.of(fragment), model_box(caps->box, body_.space()));
}

}  // namespace sunder::detail
