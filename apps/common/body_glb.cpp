#include "common/body_glb.hpp"

#include "script/names.hpp"

#include <algorithm>
#include <cstdint>

namespace sunder::app {
namespace {

Result<std::vector<FragmentId>> live_fragments(const Body& body) {
    std::vector<Island> islands;
    body.islands(islands);
    std::vector<FragmentId> all;
    std::vector<FragmentId> held;
    for (const Island& island : islands) {
        if (const Status listed = body.fragments(island.id, held); !listed) return listed.error();
        all.insert(all.end(), held.begin(), held.end());
    }
    std::sort(all.begin(), all.end());
    return all;
}

Status fill_node(const Body& body, FragmentId id, io::GlbFragment& node) {
    const Result<LiveFragment> fragment = body.fragment(id);
    if (!fragment) return fragment.error();
    node.id = id;
    node.island = fragment->island;
    node.volume = fragment->volume;
    node.mass = fragment->mass;
    node.anchored = fragment->anchored;
    if (Status built = body.mesh(id, node.mesh, {Form::loose}); !built) return built;
    return body.collider(id, node.collider);
}

Result<std::vector<io::GlbFragment>> nodes_at_rest(const Body& body, std::span<const Plug> plugs) {
    const Result<std::vector<FragmentId>> ids = live_fragments(body);
    if (!ids) return ids.error();

    std::vector<io::GlbFragment> nodes;
    nodes.reserve(ids->size() + plugs.size());
    auto next_id = static_cast<std::uint32_t>(body.asset().fragments().size());
    std::uint32_t next_island = static_cast<std::uint32_t>(body.standing()) + 1;
    for (const FragmentId id : *ids) {
        io::GlbFragment& node = nodes.emplace_back();
        if (const Status filled = fill_node(body, id, node); !filled) return filled.error();
        next_id = std::max(next_id, static_cast<std::uint32_t>(id) + 1);
        next_island = std::max(next_island, static_cast<std::uint32_t>(node.island) + 1);
    }
    for (const Plug& plug : plugs) {
        nodes.push_back({.id = FragmentId{next_id++},
                         .island = IslandId{next_island++},
                         .volume = plug.volume,
                         .mass = plug.mass,
                         .mesh = plug.mesh,
                         .collider = plug.cell,
                         .ejecta = true});
    }
    return nodes;
}

}  // namespace

Status write_body(const std::filesystem::path& path, const Body& body, std::span<const Plug> plugs,
                  const io::SourceNotes& notes) {
    const auto nodes = nodes_at_rest(body, plugs);
    if (!nodes) return script::about(path.string(), nodes.error());
    io::GlbOptions options = notes.interior;
    options.body_per_island = true;
    std::vector<LiveBond> bonds;
    body.bonds(bonds);
    std::copy_if(bonds.begin(), bonds.end(), std::back_inserter(options.bonds),
                 [](const LiveBond& bond) { return bond.health > 0; });
    return io::write_glb(path, *nodes, notes.model, options);
}

}  // namespace sunder::app
