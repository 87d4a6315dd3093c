#include "fbx/sizes.hpp"

#include "refusal.hpp"

#include <algorithm>

namespace sunder::io::detail::fbx {
namespace {

/// Of an object and all that hangs from it.
struct Totals {
    std::uint64_t triangles = 0;
    std::uint64_t nodes = 0;
    std::uint64_t mesh_nodes = 0;
    std::uint64_t levels = 0;
};

/// The last corner of each polygon has a negative index. Points and lines cost memory too, so three corners count as a
/// triangle at the least.
std::uint64_t count_triangles(const Object& mesh) {
    const Record& corners = mesh.record->child("PolygonVertexIndex");
    // A count that text cannot hold is the fault of a damaged file, which decoding it names.
    if (corners.array.type != 0 || corners.array.count < corners.array.data.size()) {
        check_triangle_count(corners.array.count / 3);
    }
    std::uint64_t triangles = 0;
    std::uint64_t in_polygon = 0;
    for (const std::int32_t index : corners.numbers<std::int32_t>()) {
        if (++in_polygon > 2) ++triangles;
        if (index < 0) in_polygon = 0;
    }
    if (in_polygon > 0) refuse("is damaged: the last polygon of a mesh has no end");
    return std::max(triangles, corners.array.count / 3);
}

class SceneCounter {
public:
    explicit SceneCounter(const Budget& budget) : budget_(budget) {}

    Totals totals_of(const Object& model, std::uint64_t depth) {
        constexpr std::uint64_t node_size = 2048;
        const auto [entry, is_new] = known_.try_emplace(&model);
        if (entry->second) return *entry->second;
        if (!is_new) refuse("has a node cycle: a node is its own ancestor");
        check_nesting(depth, "has nodes");

        Totals totals;
        for (const Object* mesh : model.children_of("Geometry", "Mesh")) {
            std::optional<Totals>& of_mesh = known_[mesh];
            if (!of_mesh) of_mesh = {.triangles = count_triangles(*mesh)};
            totals.triangles += of_mesh->triangles;
            totals.mesh_nodes = 1;
            check_triangle_count(totals.triangles);
        }
        for (const Object* child : model.children_of("Model")) {
            const Totals below = totals_of(*child, depth + 1);
            totals.triangles += below.triangles;
            totals.nodes += below.nodes + 1;
            totals.mesh_nodes += below.mesh_nodes;
            totals.levels = std::max(totals.levels, below.levels + 1);
            check_triangle_count(totals.triangles);
            budget_.require(totals.nodes, node_size);
        }
        check_nesting(totals.levels, "has nodes");
        entry->second = totals;
        return totals;
    }

private:
    const Budget& budget_;
    std::map<const Object*, std::optional<Totals>> known_;  ///< Empty while an object is being counted.
};

}  // namespace

void check_scene_size(const Document& document, const Reading& reading) {
    check_node_count(SceneCounter(reading.budget).totals_of(document.root(), 0).mesh_nodes, reading.max_nodes);
}

}  // namespace sunder::io::detail::fbx
