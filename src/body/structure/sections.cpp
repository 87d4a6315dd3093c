#include "body/structure/sections.hpp"

#include "body/query/bonding.hpp"
#include "geometry/joint.hpp"
#include "math/kernels.hpp"

namespace sunder::detail {

namespace {

/// In the work space of its ends. Empty unless the bond is the joint between two shells that face each other.
std::optional<Symmetric> spread_of_joint(const BodyData& body, const Bond& bond, Memory* scratch) {
    const Subject& subject = body.subject_of(static_cast<Index>(bond.a));
    const Piece& a = body.fragments.piece(static_cast<Index>(bond.a));
    const Piece& b = body.fragments.piece(static_cast<Index>(bond.b));
    const float max_gap =
        std::min(subject.shells[a.bulk.main_shell].max_joint, subject.shells[b.bulk.main_shell].max_joint);
    if (max_gap == 0) return std::nullopt;
    ContactShape first(a.solid, bounds(a.solid.points), scratch);
    ContactShape second(b.solid, bounds(b.solid.points), scratch);
    const float max_sinking = subject.touching_distance(a.bulk.main_shell, b.bulk.main_shell);
    const std::optional<Joint> joint = find_joint(first, second, subject.table(), max_gap, max_sinking);
    if (!joint || 2 * subject.space.area_to_model(joint->area) < bond.area) return std::nullopt;
    return joint->spread;
}

}  // namespace

Symmetric spread_of_bond(const BodyData& body, Index bond, Memory* scratch) {
    const Bond& shape = body.bonds[bond];
    const auto a = static_cast<Index>(shape.a);
    const auto b = static_cast<Index>(shape.b);
    const double square = body.space_of(a).scale * body.space_of(a).scale;
    if (shape.kind == BondKind::surface) {
        const AreaMoments shared =
            bondable_of(body, a, scratch)
                .facets.moments_shared_with(bondable_of(body, b, scratch).facets, body.subject_of(a), scratch);
        if (shared.area > 0) return shared.spread() * square;
    } else if (shape.kind == BondKind::contact && !body.share_instance(a, b)) {
        if (const ModuleContact contact = contact_between(body, a, b, scratch); contact.bond) return contact.spread;
    } else if (shape.kind == BondKind::contact) {
        if (const std::optional<Symmetric> spread = spread_of_joint(body, shape, scratch)) return *spread * square;
    }
    return spread_of_square(shape.area, unit(widen(shape.normal)));
}

bool is_embedded(const BodyData& body, Index fragment) {
    return body.anchors.any_box(body.anchors.chain_of(fragment), [&](const Aabb& box) {
        return body.instance_of(fragment).from_whole(box).contains(bounds(body.fragments.piece(fragment).solid.points));
    });
}

HoldingFace anchored_face(const BodyData& body, Index fragment, Memory* scratch) {
    const Instance& instance = body.instance_of(fragment);
    Array<Aabb> boxes(scratch);
    for (Index link = body.anchors.chain_of(fragment); link != no_index; link = body.anchors.link(link).earlier) {
        boxes.push_back(instance.from_whole(body.anchors.link(link).box));
    }
    return find_section_by_boxes(body.fragments.piece(fragment).solid, instance.subject.table(), boxes, scratch);
}

}  // namespace sunder::detail
