#include "body/apply/channel.hpp"

#include "body/query/hit_source.hpp"
#include "body/query/rays.hpp"

#include <algorithm>
#include <optional>

namespace sunder::detail {
namespace {

/// Measures a bore's channel from its plugs. Their caps in the prism's planes are the channel's wall, and a cap in one
/// of the two end planes means that the bore starts or ends inside matter.
struct PlugSurvey {
    void add(const Solid& plug, const Instance& instance, const Prism& whole_prism, Vec3 axis) {
        const Prism prism = instance.own_prism(whole_prism);
        const std::span<const Plane> planes = prism.planes();
        for (const Cap& cap : plug.caps) {
            const auto place = std::find(planes.begin(), planes.end(), cap.plane);
            if (place == planes.end()) continue;
            wall_area += area_of(plug, cap) * instance.to_whole.ratio() * instance.to_whole.ratio();
            // `prism_of` puts the plane of the bore's start, and then that of its end, after those of its sides.
            starts_inside = starts_inside || place == planes.end() - 2;
            ends_inside = ends_inside || place == planes.end() - 1;
        }
        for (const Vec3 own : plug.points) {
            const Vec3 point = instance.to_whole(own);
            if (!first || dot(point - *first, axis) < 0) first = point;
            if (!last || dot(point - *last, axis) > 0) last = point;
        }
    }

    // In the work space of the whole asset.
    double wall_area = 0;
    bool starts_inside = false;
    bool ends_inside = false;
    std::optional<Vec3> first;  ///< With `last`, the plugs' extreme points along the axis.
    std::optional<Vec3> last;
};

void describe_openings(const BodyData& body, const EditBore& bore, const PlugSurvey& plugs, Vec3 axis, Channel& out,
                       Memory* scratch) {
    if (!plugs.first || !plugs.last) return;
    Array<Index> bored(bore.fragments, scratch);
    std::erase_if(bored, [&](Index id) { return body.fragments.piece(id).kept; });
    const auto [entry, exit] = find_openings(body, bored, bore.prism.from, bore.prism.to, scratch);
    out.entry = entry;
    out.exit = exit;
    if (exit && dot(exit->normal, axis) < 0) out.exit->normal = -exit->normal;
    if (entry || exit) return;

    // The axis itself meets no surface, as in a graze or when an earlier hole is widened. The plugs' extreme points
    // then stand in for the openings.
    const WorkSpace& space = body.space();
    const auto opening_at = [&](Vec3 point, Vec3 normal) {
        Hit hit{FragmentId::none, space.to_model(point), normal};
        describe_source(body, bored[0], body.fragments.piece(bored[0]).bulk.main_shell, no_index, hit);
        return hit;
    };
    if (!plugs.starts_inside) out.entry = opening_at(*plugs.first, -axis);
    if (!plugs.ends_inside) out.exit = opening_at(*plugs.last, axis);
}

float min_squared_distance(std::span<const Vec3> points, Vec3 spot) {
    float smallest = Aabb::far;
    for (const Vec3 point : points) {
        smallest = std::min(smallest, length_squared(point - spot));
    }
    return smallest;
}

}  // namespace

Channel describe_channel(const BodyData& body, const EditBore& bore, std::span<const ChannelPlug> plugs,
                         Memory* scratch) {
    const Vec3 axis = narrow(bore.prism.axis());
    PlugSurvey survey;
    for (const ChannelPlug& plug : plugs) {
        survey.add(*plug.solid, body.instance_of(plug.fragment), bore.prism, axis);
    }
    Channel channel;
    channel.wall_area = body.space().area_to_model(std::max(survey.wall_area, 0.0));
    describe_openings(body, bore, survey, axis, channel, scratch);
    return channel;
}

void place_openings(const BodyData& body, Index first_shard, Channel& out) {
    for (std::optional<Hit>* opening : {&out.entry, &out.exit}) {
        if (!*opening) continue;
        const Vec3 point = (*opening)->point;
        double nearest = Aabb::far;
        (*opening)->fragment = FragmentId::none;
        for (Index shard = first_shard; shard < body.fragments.next_id(); ++shard) {
            const double gap = gap_between(body.tree.box_of(shard), {point, point});
            if (gap * gap >= nearest) continue;
            const WorkSpace& space = body.space_of(shard);
            const double own =
                min_squared_distance(body.fragments.piece(shard).solid.points, space.to_work(widen(point))) *
                space.scale * space.scale;
            if (own >= nearest) continue;
            nearest = own;
            (*opening)->fragment = FragmentId{shard};
        }
    }
}

}  // namespace sunder::detail
