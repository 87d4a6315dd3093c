#include "body/apply/mark_batches.hpp"

#include "body/query/sealed_planes.hpp"
#include "math/kernels.hpp"
#include "rough/open_area.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sunder::detail {
namespace {

/// The box of the places where a solid's points and the edges of its caps meet a plane.
Aabb section_of(const Solid& solid, const Plane& plane) {
    Aabb section;
    for (const Vec3 point : solid.points) {
        if (std::abs(distance(plane, point)) <= Rim::margin) section.add(point);
    }
    for (const auto [from, to] : solid.cap_edges) {
        const float start = distance(plane, solid.points[from]);
        const float end = distance(plane, solid.points[to]);
        if (start > 0 && end < 0) section.add(lerp(solid.points[from], solid.points[to], start / (start - end)));
    }
    return section;
}

/// Whether enough of these caps is open for `add_open_faces` to take it. It errs toward yes.
bool may_be_rough(const BodyData& body, Index owner, const CapPlane& caps) {
    const CrackLattices& lattices = body.instance_of(owner).shape.crack_lattices;
    if (lattices.lattices.empty()) return false;
    const Solid& solid = body.fragments.piece(owner).solid;
    const double open = std::abs(unbonded_area(body, owner, caps));
    return std::ranges::any_of(solid.caps, [&](const Cap& cap) {
        return cap.kind != CapKind::hole && lattices.is_rough(cap.shell) &&
               2 * open > min_open_area(solid, lattices[cap.shell], true);
    });
}

/// A new hole can make any open face of its fragment too small to be rough.
bool changes_what_is_rough(const BodyData& body, const Family& family) {
    if (family.child_count == 0 || body.instance_of(family.parent).crack_reach() == 0) return false;
    return hole_level(body.fragments.piece(family.parent).solid) !=
           hole_level(body.fragments.piece(family.first_child).solid);
}

/// Marks the batches whose fragments may have an edge or a cap on the rims of these open caps of `owner`, or
/// that their roughness may reach.
void mark_around(BodyData& body, Index owner, const CapPlane& caps) {
    const Aabb box = caps.box.grown(Rim::margin);
    if (may_be_rough(body, owner, caps)) {
        const float reach = body.instance_of(owner).crack_reach();
        return body.batches.mark(body.islands.of(owner), model_box(box, body.space_of(owner)).grown(reach));
    }
    body.batches.mark(body.islands.of(owner), model_box(box, body.space_of(owner)), [&](Index fragment) {
        return body.share_instance(owner, fragment) &&
               section_of(body.fragments.piece(fragment).solid, caps.plane).overlaps(box);
    });
}

/// The corners of a new cap may lie on the edges of the parent's neighbours, in the planes of the parent's caps.
void mark_new_corners(BodyData& body, const Family& family) {
    const Solid& parent = body.fragments.piece(family.parent).solid;
    const Index island = body.islands.of(family.parent);
    for (Index child = family.first_child; child < family.end_child(); ++child) {
        const Solid& solid = body.fragments.piece(child).solid;
        if (!solid.seams.empty()) return body.batches.mark(island, body.batches.box_of(family.parent));
        for (const Cap& cap : solid.caps) {
            if (cap.kind == CapKind::hole || std::ranges::count(parent.caps, cap.plane, &Cap::plane) > 0) continue;
            Aabb box;
            for (const Edge edge : solid.edges_of(cap)) {
                box.add(solid.points[edge.from]);
            }
            // A clean face that is open holds rough cracks near it in place.
            const float reach = cap.kind == CapKind::crack ? 0 : body.instance_of(child).crack_reach();
            body.batches.mark(island, model_box(box, body.space_of(child)).grown(reach));
        }
    }
}

bool is_near_edge(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 along = to - from;
    const float square = length_squared(along);
    const float fraction = square > 0 ? std::clamp(dot(point - from, along) / square, 0.0F, 1.0F) : 0;
    return length_squared(point - lerp(from, to, fraction)) <= Rim::margin * Rim::margin;
}

/// A bore may graze a fragment and not cut it. Its neighbours then gain or lose points on its edges, which are all
/// points of their plugs.
void mark_grazed(BodyData& body, Index owner, const Solid& plug, std::span<const Family> families) {
    const Aabb box = bounds(plug.points).grown(Rim::margin);
    body.batches.mark(body.islands.of(owner), model_box(box, body.space_of(owner)), [&](Index fragment) {
        if (find_family(families, fragment) != nullptr) return true;
        if (!body.share_instance(owner, fragment)) return false;
        const Solid& solid = body.fragments.piece(fragment).solid;
        return std::ranges::any_of(solid.cap_edges, [&](Edge edge) {
            const Vec3 from = solid.points[edge.from];
            const Vec3 to = solid.points[edge.to];
            if (!box.overlaps({min(from, to), max(from, to)})) return false;
            return std::ranges::any_of(plug.points, [&](Vec3 point) { return is_near_edge(point, from, to); });
        });
    });
}

}  // namespace

void add_neighbourhood(const BodyData& body, Index fragment, Aabb& box) {
    const Index island = body.islands.of(fragment);
    const float reach = body.instance_of(fragment).crack_reach();
    // The frontier has the same boxes as the batches do, and the blow has just brought those into the cache.
    const auto add = [&](Index id) {
        box.add((body.frontier.contains(id) ? body.frontier.own_box(id) : body.batches.box_of(id)).grown(reach));
    };
    add(fragment);
    body.bonds.for_each_at(fragment, [&](Index /*bond*/, Index other) {
        if (body.islands.of(other) == island) add(other);
    });
}

BatchMarker::BatchMarker(BodyData& body, std::span<const Family> families, Memory* scratch)
    : body_(body), families_(families), scratch_(scratch), contacts_(scratch) {
    for (const Family& family : families) {
        const Index island = body.islands.of(family.parent);
        if (!body.batches.is_divided(island)) continue;
        if (family.keeps_shape) {
            for (const Component& plug : family.carving->plugs.components) {
                add_contacts(family.parent, plug.solid);
                mark_grazed(body, family.parent, plug.solid, families);
            }
            if (changes_what_is_rough(body, family))
                add_contacts(family.parent, body.fragments.piece(family.parent).solid);
        } else {
            mark_new_corners(body, family);
            add_contacts(family.parent, body.fragments.piece(family.parent).solid);
        }
    }
    // A small corner that is open now stays so or is cut away, and either marks what is around it.
    for (const auto& [fragment, plane] : contacts_) {
        const std::optional<CapPlane> caps = measure_caps_in(body.fragments.piece(fragment).solid, plane);
        if (caps && !is_sealed_by_area(body, fragment, *caps)) mark_around(body, fragment, *caps);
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

void BatchMarker::add_contact(const Contact& contact) {
    // A bullet's contacts are few, and often repeat. A burst's are too many to search.
    constexpr std::size_t max_searched = 64;
    const auto recent = std::span(contacts_).last(std::min(contacts_.size(), max_searched));
    if (std::ranges::find(recent, contact) == recent.end()) contacts_.push_back(contact);
}

void BatchMarker::add_contacts(Index parent, const Solid& changed) {
    const Solid& solid = body_.fragments.piece(parent).solid;
    const Aabb box = model_box(bounds(changed.points), body_.space_of(parent));
    // A sheet has no area to go by.
    if (!solid.seams.empty()) body_.batches.mark(body_.islands.of(parent), box);
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole || std::ranges::count(changed.caps, cap.plane, &Cap::plane) == 0) continue;
        add_contact({parent, cap.plane});
        body_.bonds.for_each_at(parent, [&](Index bond, Index other) {
            if (body_.islands.of(other) != body_.islands.of(parent) || !body_.share_instance(parent, other)) return;
            // A neighbour that is far from the change still has its cap clipped by the changed outline.
            const bool is_in_plane =
                may_be_same(plane_of(body_.bonds[bond], parent, body_.space_of(parent)), cap.plane);
            if (is_in_plane || body_.batches.box_of(other).overlaps(box)) add_contact({other, flipped(cap.plane)});
        });
    }
}

void BatchMarker::mark_if_open(Index fragment, const Plane& plane) {
    std::optional<CapPlane> caps = measure_caps_in(body_.fragments.piece(fragment).solid, plane);
    if (caps && !is_sealed(body_, fragment, *caps, scratch_)) mark_around(body_, fragment, *caps);
}

}  // namespace sunder::detail
