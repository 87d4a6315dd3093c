#include "body/apply/anchors.hpp"

#include "body/query/locate.hpp"
#include "geometry/probe.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// In the subject's extents. An anchor may be infinite, and is clipped to this, which is well clear of the subject.
constexpr double beyond_the_subject = 2;

/// The anchor's box in work space. It is grown a little, so that a fragment which only touches it counts as
/// overlapping.
Aabb work_box_of(const Anchor& anchor, const WorkSpace& space) {
    const auto placed = [&](Vec3 corner) {
        const Vec3d work = space.to_precise_work(corner);
        const double limit = beyond_the_subject * std::max(space.extent(), 2.0F);
        const auto limited = [&](double value) { return std::clamp(value, -limit, limit); };
        return narrow({limited(work.x), limited(work.y), limited(work.z)});
    };
    return Aabb{placed(anchor.bounds_min), placed(anchor.bounds_max)}.grown(4 * space.flatness());
}

bool touches_anchor(const BodyData& body, Index fragment, const Aabb& box, Memory* scratch) {
    const Instance& instance = body.instance_of(fragment);
    return overlaps_box(body.fragments.piece(fragment).solid, instance.subject.table(), instance.from_whole(box),
                        scratch);
}

}  // namespace

void find_anchored(const BodyData& body, Index island, const Anchor& anchor, Array<Index>& found) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const Aabb work_box = work_box_of(anchor, body.space());
    const Aabb given{anchor.bounds_min, anchor.bounds_max};
    const auto margin = static_cast<float>(8 * body.space().flatness() * body.space().scale);
    const auto enters = [&](const Aabb& box) { return box.grown(margin).overlaps(given); };
    for_each_near(body, island, enters, [&](Index id) {
        if (touches_anchor(body, id, work_box, scratch.memory())) found.push_back(id);
    });
    std::sort(found.begin(), found.end());
}

void anchor_fragments(BodyData& body, std::span<const Index> fragments, const Anchor& anchor) {
    const Aabb box = work_box_of(anchor, body.space());
    for (const Index id : fragments) {
        body.set_anchors(id, body.anchors.extended(body.anchors.chain_of(id), box));
    }
}

void extend_footing(BodyData& body, std::span<const Index> fragments, const Anchor& anchor, Index edit_count) {
    const Aabb box = work_box_of(anchor, body.space());
    for (const Index id : fragments) {
        body.footing.add({box, body.frontier_ancestor(id)});
    }
    body.footing.finish_adding(edit_count);
}

void inherit_anchors(BodyData& body, Index child, Index parent, Memory* scratch) {
    const Index chain = body.anchors.chain_of(parent);
    const auto touches_child = [&](const Aabb& box) { return touches_anchor(body, child, box, scratch); };
    if (body.anchors.any_box(chain, touches_child)) body.set_anchors(child, chain);
}

}  // namespace sunder::detail
