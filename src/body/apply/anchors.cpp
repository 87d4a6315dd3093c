#include "body/apply/anchors.hpp"

#include "body/query/locate.hpp"
#include "geometry/probe.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr double beyond_the_subject = 4;

/// In work space, and a little larger, so that what only touches it is in it.
Aabb holding_box(const Anchor& anchor, const WorkSpace& space) {
    const auto placed = [&](Vec3 corner) {
        const Vec3d work = space.to_precise_work(corner);
        const auto limited = [](double value) { return std::clamp(value, -beyond_the_subject, beyond_the_subject); };
        return narrow({limited(work.x), limited(work.y), limited(work.z)});
    };
    return Aabb{placed(anchor.bounds_min), placed(anchor.bounds_max)}.grown(4 * space.flatness());
}

}  // namespace

void find_held(const BodyData& body, Index island, const Anchor& anchor, Array<Index>& held) {
    const Subject& subject = body.baked.subject;
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const Aabb holding = holding_box(anchor, subject.space);
    const Aabb given{anchor.bounds_min, anchor.bounds_max};
    const auto margin = static_cast<float>(8 * subject.space.flatness() * subject.space.scale);
    const auto consider = [&](Index id) {
        if (overlaps_box(body.piece(id).solid, subject.table(), holding, scratch.memory())) held.push_back(id);
    };
    for_each_near(
        body, island, [&](const Aabb& box) { return box.grown(margin).overlaps(given); }, consider);
    std::sort(held.begin(), held.end());
}

void hold_fragments(BodyData& body, std::span<const Index> fragments, const Anchor& anchor) {
    const Aabb box = holding_box(anchor, body.baked.subject.space);
    const auto is_it = [&](const AnchorLink& hold) { return hold.box.low == box.low && hold.box.high == box.high; };
    for (const Index id : fragments) {
        const Index latest = body.fragments[id].hold;
        Index known = latest;
        while (known != no_index && !is_it(body.holds[known])) {
            known = body.holds[known].earlier;
        }
        if (known != no_index) continue;

        const auto found = std::find_if(body.holds.begin(), body.holds.end(),
                                        [&](const AnchorLink& hold) { return is_it(hold) && hold.earlier == latest; });
        const auto place = static_cast<Index>(found - body.holds.begin());
        if (place == body.holds.size()) body.holds.push_back({box, latest});
        body.set_hold(id, place);
    }
}

Index inherited_hold(const BodyData& body, Index child, Index parent, Memory* scratch) {
    const Index latest = body.fragments[parent].hold;
    for (Index hold = latest; hold != no_index; hold = body.holds[hold].earlier) {
        const ShellTable table = body.baked.subject.table();
        if (overlaps_box(body.piece(child).solid, table, body.holds[hold].box, scratch)) return latest;
    }
    return no_index;
}

}  // namespace sunder::detail
