#include "body/apply/channel.hpp"

#include "asset/outputs.hpp"
#include "body/query/rays.hpp"

#include <algorithm>
#include <optional>

namespace sunder::detail {
namespace {

/// Measures a bore's channel from its plugs. Their caps in the prism's planes are the channel's wall, and a cap in one
/// of the two end planes means that the bore starts or ends inside matter.
struct PlugSurvey {
    void add(const Solid& plug, const BspTree& prism, Vec3 axis) {
        const std::span<const BspTree::Node> nodes = prism.nodes;
        for (const Cap& cap : plug.caps) {
            const auto is_its_plane = [&](const BspTree::Node& node) { return node.plane == cap.plane; };
            const auto place = std::find_if(nodes.begin(), nodes.end(), is_its_plane);
            if (place == nodes.end()) continue;
            wall_area += area_of(plug, cap);
            // `prism_of` puts the plane of the bore's start, and then that of its end, after those of its sides.
            starts_inside = starts_inside || place == nodes.end() - 2;
            ends_inside = ends_inside || place == nodes.end() - 1;
        }
        for (const Vec3 point : plug.points) {
            if (!first || dot(point - *first, axis) < 0) first = point;
            if (!last || dot(point - *last, axis) > 0) last = point;
        }
    }

    double wall_area = 0;
    bool starts_inside = false;
    bool ends_inside = false;
    std::optional<Vec3> first;  ///< With `last`, the plugs' extreme points along the axis.
    std::optional<Vec3> last;
};

void describe_openings(const BodyData& body, const EditRecord& bore, const PlugSurvey& plugs, Vec3 axis, Outcome& out,
                       Memory* scratch) {
    if (!plugs.first || !plugs.last) return;
    Array<Index> bored(bore.fragments, scratch);
    std::erase_if(bored, [&](Index id) { return body.fragments.piece(id).kept; });
    const auto [entry, exit] = find_openings(body, bored, bore.channel.from, bore.channel.to, scratch);
    out.entry = entry;
    out.exit = exit;
    if (exit && dot(exit->normal, axis) < 0) out.exit->normal = -exit->normal;
    if (entry || exit) return;

    // The axis itself meets no surface, as in a graze or when an earlier hole is widened. The plugs' extreme points
    // then stand in for the openings.
    const WorkSpace& space = body.space();
    if (!plugs.starts_inside) out.entry = Hit{FragmentId::none, space.to_model(*plugs.first), -axis};
    if (!plugs.ends_inside) out.exit = Hit{FragmentId::none, space.to_model(*plugs.last), axis};
}

float min_squared_distance(std::span<const Vec3> points, Vec3 spot) {
    float smallest = Aabb::far;
    for (const Vec3 point : points) {
        smallest = std::min(smallest, length_squared(point - spot));
    }
    return smallest;
}

}  // namespace

void describe_channel(const BodyData& body, const EditRecord& bore, std::span<const Carving> carvings, Outcome& out,
                      Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.ejecta");
    const Vec3 axis = narrow(unit(widen(bore.channel.to) - widen(bore.channel.from)));
    const CutContext context = body.baked.context(scratch);
    PlugSurvey survey;
    Array<Ejected> ejecta(scratch);
    std::size_t count = 0;
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        for (const Component& plug : carvings[i].plugs.components) {
            survey.add(plug.solid, bore.tree, axis);
        }
        ejecta.clear();
        shatter_plug(carvings[i].plugs, bore.channel, context, body.baked.scratch_pool, ejecta, scratch);
        out.ejecta.resize(std::max(out.ejecta.size(), count + ejecta.size()));
        for (const Ejected& piece : ejecta) {
            write_plug(piece, FragmentId{bore.fragments[i]}, IslandId{bore.island}, body.baked, out.ejecta[count++]);
        }
    }
    out.ejecta.resize(count);
    out.wall_area = body.space().area_to_model(std::max(survey.wall_area, 0.0));
    describe_openings(body, bore, survey, axis, out, scratch);
}

void place_openings(const BodyData& body, Index first_shard, Outcome& out) {
    const WorkSpace& space = body.space();
    for (std::optional<Hit>* opening : {&out.entry, &out.exit}) {
        if (!*opening) continue;
        const Vec3 point = (*opening)->point;
        const Vec3 spot = space.to_work(widen(point));
        float nearest = Aabb::far;
        (*opening)->fragment = FragmentId::none;
        for (Index shard = first_shard; shard < body.fragments.next_id(); ++shard) {
            const double gap = gap_between(body.tree.box_of(shard), {point, point}) / space.scale;
            if (gap * gap >= nearest) continue;
            const float own = min_squared_distance(body.fragments.piece(shard).solid.points, spot);
            if (own >= nearest) continue;
            nearest = own;
            (*opening)->fragment = FragmentId{shard};
        }
    }
}

}  // namespace sunder::detail
