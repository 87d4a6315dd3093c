#include "damage/rays.hpp"

#include "damage/locate.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

struct Found {
    Crossing crossing;
    Index fragment = 0;
    Index order = 0;

    bool operator<(const Found& other) const {
        return std::tie(crossing.distance, fragment, order) <
               std::tie(other.crossing.distance, other.fragment, other.order);
    }
};

/// The matter of several fragments together.
class Matter {
public:
    Matter(const BodyData& body, std::span<const Index> fragments, Memory* scratch)
        : body_(body), fragments_(fragments), boxes_(scratch) {
        for (const Index id : fragments) {
            boxes_.push_back(bounds(body.piece(id).solid.points));
        }
    }

    bool holds(Vec3 point) const {
        const ShellTable table = body_.baked.subject.table();
        for (std::size_t i = 0; i < fragments_.size(); ++i) {
            if (boxes_[i].holds(point) && encloses(body_.piece(fragments_[i]).solid, table, point)) return true;
        }
        return false;
    }

private:
    const BodyData& body_;
    std::span<const Index> fragments_;
    Array<Box> boxes_;
};

}  // namespace

Array<SurfaceCrossing> cross_surface(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                                     Memory* scratch) {
    Array<SurfaceCrossing> crossings(scratch);
    if (from == to) return crossings;

    // Only the stretch near the subject is cast, so a far start costs no precision. It overshoots each end a little,
    // to meet a surface that the segment starts or ends on.
    const WorkSpace& space = body.baked.subject.space;
    const Vec3d start = space.to_precise_work(from);
    const Vec3d way = (widen(to) - widen(from)) / space.scale;
    const Vec3d direction = way / length(way);
    const double middle = -dot(start, direction);
    const double first = std::max(-2.0 * space.flatness(), middle - space.size);
    const double last = std::min(length(way) + 2.0 * space.flatness(), middle + space.size);
    if (first > last || length(start + direction * middle) > space.size) return crossings;
    const Ray ray{narrow(start + direction * first), narrow(direction), static_cast<float>(last - first)};

    Array<Found> found(scratch);
    Array<Crossing> own(scratch);
    for (const Index fragment : fragments) {
        own.clear();
        find_crossings(body.piece(fragment).solid, body.baked.subject.table(), ray, own);
        for (Index i = 0; i < own.size(); ++i) {
            found.push_back({own[i], fragment, i});
        }
    }
    std::sort(found.begin(), found.end());

    const Matter matter(body, fragments, scratch);
    bool enters = false;
    bool leaves = false;
    float looked_to = -1;
    for (const auto& [crossing, fragment, order] : found) {
        // Faces that are met together count as one. At a glancing angle, a rounding error puts them far apart.
        const float step = 2 * space.flatness() / std::max(std::abs(dot(crossing.normal, ray.direction)), 1e-2F);
        if (crossing.distance > looked_to) {
            enters = looked_to < 0 ? !matter.holds(ray.origin + ray.direction * (crossing.distance - step)) : leaves;
            looked_to = crossing.distance + step;
            leaves = !matter.holds(ray.origin + ray.direction * looked_to);
        }
        if (!enters && !leaves) continue;
        const double along = first + crossing.distance;
        const Hit hit{FragmentId{fragment}, space.to_model(start + direction * along), crossing.normal};
        crossings.push_back({hit, along * space.scale, enters, leaves});
    }
    return crossings;
}

std::optional<Hit> cast_ray(const BodyData& body, Index island, Vec3 from, Vec3 to) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    Array<Index> near(scratch.memory());
    for_each_near(
        body, island, [&](const Box& box) { return is_near_segment(box, from, to, 0); },
        [&](Index id) { near.push_back(id); });
    const Array<SurfaceCrossing> crossings = cross_surface(body, near, from, to, scratch.memory());
    if (crossings.empty()) return std::nullopt;
    return crossings[0].hit;
}

}  // namespace sunder::detail
