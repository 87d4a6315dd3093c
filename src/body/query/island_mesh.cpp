#include "body/query/island_mesh.hpp"

#include "asset/outputs.hpp"
#include "math/hash.hpp"
#include "mesh/draft.hpp"
#include "mesh/mesh_writer.hpp"
#include "mesh/relief.hpp"
#include "mesh/soften.hpp"
#include "mesh/t_junctions.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// Finds which caps lie against which. Only fragments that have a bond, broken or not, can touch, so only those pairs
/// are tested.
CapCovers find_covers(const BodyData& body, std::span<const Index> members, Memory* scratch) {
    Array<const Solid*> solids(scratch);
    Array<Edge> neighbours(scratch);
    solids.reserve(members.size());
    for (Index own = 0; own < members.size(); ++own) {
        solids.push_back(&body.fragments.piece(members[own]).solid);
        const std::ptrdiff_t first = std::ssize(neighbours);
        body.bonds.for_each_at(members[own], [&](Index /*bond*/, Index other) {
            const auto place = std::lower_bound(members.begin() + own, members.end(), other);
            if (place == members.end() || *place != other) return;
            neighbours.push_back({own, static_cast<Index>(place - members.begin())});
        });
        std::sort(neighbours.begin() + first, neighbours.end());
    }
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
    return {solids, neighbours, body.subject(), scratch};
}

/// What can be seen of each member, with the parts of its caps that its neighbours cover taken out.
Array<Exposed> expose_members(const BodyData& body, std::span<const Index> members, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.hidden_faces");
    const CapCovers covers = find_covers(body, members, scratch);
    Array<Exposed> fragments(scratch);
    fragments.reserve(members.size());
    for (Index member = 0; member < members.size(); ++member) {
        fragments.push_back(expose(body.fragments.piece(members[member]).solid, member, covers, scratch));
    }
    return fragments;
}

/// Softening moves any vertex that belongs to only one cap. The rim of an exposed cap must stay still, or it would
/// split from the neighbouring fragment. So each edge of the rim gets a degenerate triangle of an imaginary second cap,
/// which `exposed_draft` removes afterward.
void pin_open_rims(Draft& draft, const Exposed& fragment) {
    const Solid& solid = fragment.solid;
    for (const Cap& cap : std::span(solid.caps).first(fragment.open_cap_count)) {
        for (const auto [from, to] : solid.edges_of(cap)) {
            draft.caps.push_back({{from, to, to}, count_of(solid.caps)});
        }
    }
}

/// A fragment's visible triangles, with relief and softening. Those move only the inside of each exposed cap and never
/// its rim, so the fragment stays sealed to its neighbours.
Draft exposed_draft(Exposed& fragment, float softness, const AssetData& baked, Memory* scratch) {
    if (fragment.open_cap_count == 0) fragment.solid.caps.clear();
    Draft draft(fragment.solid, scratch);
    if (fragment.open_cap_count > 0) {
        shape_caps(draft, fragment.solid, baked.subject, baked.options.relief, softness > 0, scratch);
    }
    if (softness > 0) {
        pin_open_rims(draft, fragment);
        soften(draft, baked.subject, softness, Form::seated, scratch);
    }
    std::erase_if(draft.caps, [&](const CapTriangle& triangle) { return triangle.cap >= fragment.open_cap_count; });
    return draft;
}

}  // namespace

void write_island_mesh(const BodyData& body, std::span<const Index> members, Vec3 origin, bool with_sources, Mesh& out,
                       Memory* scratch) {
    const MeshOptions options{body.form_of(members[0]), with_sources};
    if (members.size() == 1) return write_mesh(body.fragments.piece(members[0]), origin, body.baked, options, out);

    Array<Exposed> fragments = expose_members(body, members, scratch);
    in_zone(body.profiler, "sunder.t_junctions", [&] { fix_t_junctions(fragments, body.subject().table(), scratch); });

    Array<Draft> drafts(scratch);
    drafts.reserve(members.size());
    for (Index member = 0; member < members.size(); ++member) {
        Exposed& fragment = fragments[member];
        const bool has_skin = !fragment.solid.triangles.empty() || !fragment.solid.polygons.empty();
        if (!has_skin && fragment.open_cap_count == 0) continue;
        const float softness = body.fragments.piece(members[member]).kept ? 0 : body.baked.options.soften;
        drafts.push_back(exposed_draft(fragment, softness, body.baked, scratch));
    }
    Fingerprint key;
    for (const Index id : members) {
        key.add(mesh_key(body.fragments.piece(id), origin, body.baked, options));
    }
    out.origin = origin;
    out.key = key.value();
    write_mesh(drafts, body.subject(), with_sources, out, scratch);
}

}  // namespace sunder::detail
