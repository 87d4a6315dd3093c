#include "damage/channel.hpp"

#include "bake/outputs.hpp"
#include "damage/rays.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// What all of a bore's plugs show of its channel.
struct PlugSurvey {
    void add(const Solid& plug, const PlaneTree& prism, Vec3 axis) {
        const std::span<const PlaneTree::Node> nodes = prism.nodes;
        for (const Cap& cap : plug.caps) {
            const auto is_its_plane = [&](const PlaneTree::Node& node) { return node.plane == cap.plane; };
            const auto place = std::find_if(nodes.begin(), nodes.end(), is_its_plane);
            if (place == nodes.end()) continue;
            wall_area += area_of(plug, cap);
            starts_inside = starts_inside || nodes.end() - place == 2;
            ends_inside = ends_inside || nodes.end() - place == 1;
        }
        for (const Vec3 point : plug.points) {
            if (!first || dot(point - *first, axis) < 0) first = point;
            if (!last || dot(point - *last, axis) > 0) last = point;
        }
    }

    double wall_area = 0;
    bool starts_inside = false;
    bool ends_inside = false;
    std::optional<Vec3> first;  ///< Along the axis.
    std::optional<Vec3> last;
};

void find_openings(const BodyData& body, const EditRecord& bore, const PlugSurvey& plugs, Vec3 axis, Outcome& out,
                   Memory* scratch) {
    if (!plugs.first || !plugs.last) return;
    Array<Index> bored(bore.fragments, scratch);
    std::erase_if(bored, [&](Index id) { return body.piece(id).kept; });
    const Array<SurfaceCrossing> crossings = cross_surface(body, bored, bore.channel.from, bore.channel.to, scratch);
    for (const SurfaceCrossing& crossing : crossings) {
        if (crossing.enters && !out.entry) out.entry = crossing.hit;
        if (!crossing.leaves) continue;
        out.exit = crossing.hit;
        if (dot(crossing.hit.normal, axis) < 0) out.exit->normal = -crossing.hit.normal;
    }
    if (!crossings.empty()) return;

    // The axis misses, as it does in a graze or when an earlier hole is widened.
    const WorkSpace& space = body.baked.subject.space;
    if (!plugs.starts_inside) out.entry = Hit{FragmentId::none, space.to_model(*plugs.first), -axis};
    if (!plugs.ends_inside) out.exit = Hit{FragmentId::none, space.to_model(*plugs.last), axis};
}

}  // namespace

void describe_channel(const BodyData& body, const EditRecord& bore, std::span<const Carving> carvings, Outcome& out,
                      Memory* scratch) {
    const Vec3 axis = narrow(unit(widen(bore.channel.to) - widen(bore.channel.from)));
    const BakeContext context = body.baked.context(scratch);
    PlugSurvey survey;
    Array<Ejected> ejecta(scratch);
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        for (const Lump& plug : carvings[i].plugs.lumps) {
            survey.add(plug.solid, bore.tree, axis);
        }
        ejecta.clear();
        shatter_plug(carvings[i].plugs, bore.channel, context, body.baked.scratch_pool, ejecta, scratch);
        for (const Ejected& piece : ejecta) {
            write_plug(piece, FragmentId{bore.fragments[i]}, body.baked, out.ejecta.emplace_back());
        }
    }
    out.wall_area = body.baked.subject.space.area_to_model(std::max(survey.wall_area, 0.0));
    find_openings(body, bore, survey, axis, out, scratch);
}

void place_openings(const BodyData& body, Index first_shard, Outcome& out) {
    for (std::optional<Hit>* opening : {&out.entry, &out.exit}) {
        if (!*opening) continue;
        const Vec3 spot = body.baked.subject.space.to_work(widen((*opening)->point));
        std::pair nearest{Box::far, no_index};
        for (Index shard = first_shard; shard < body.fragments.size(); ++shard) {
            for (const Vec3 point : body.piece(shard).solid.points) {
                nearest = std::min(nearest, {length_squared(point - spot), shard});
            }
        }
        (*opening)->fragment = FragmentId{nearest.second};
    }
}

}  // namespace sunder::detail
