#include "formats/fbx_outline.hpp"

#include "refusal.hpp"

#include <algorithm>

namespace sunder::io::detail {

std::uint64_t PolygonCounter::triangles() const {
    if (in_polygon_ > 0) refuse("is damaged: the last polygon of a mesh has no end");
    return std::max(triangles_, corners_ / 3);
}

void FbxOutline::add_mesh(std::uint64_t id, std::uint64_t triangles) {
    objects_[id].totals.triangles += triangles;
    stored_triangles_ += triangles;
    check_triangle_count(stored_triangles_);
}

void FbxOutline::check(const Reading& reading) {
    Object& root = objects_[0];
    sum(root, 0, reading.budget);
    check_node_count(root.totals.mesh_nodes, reading.max_nodes);
}

void FbxOutline::sum(Object& object, std::uint64_t depth, const Budget& budget) {
    constexpr std::uint64_t node_size = 2048;
    if (object.is_summed) return;
    if (object.is_entered) refuse("has a node cycle: a node is its own ancestor");
    check_nesting(depth, "has nodes");
    object.is_entered = true;

    Totals& totals = object.totals;
    bool has_mesh = false;
    for (const std::uint64_t id : object.children) {
        Object& child = objects_[id];
        if (child.is_node) {
            sum(child, depth + 1, budget);
            totals.nodes += child.totals.nodes + 1;
            totals.mesh_nodes += child.totals.mesh_nodes;
            totals.levels = std::max(totals.levels, child.totals.levels + 1);
        } else if (child.totals.triangles > 0) {
            has_mesh = true;
        }
        totals.triangles += child.totals.triangles;
        check_triangle_count(totals.triangles);
        budget.require(totals.nodes, node_size);
    }
    if (has_mesh) ++totals.mesh_nodes;
    check_nesting(totals.levels, "has nodes");
    object.is_summed = true;
}

void check_fbx_version(std::uint64_t version) {
    if (version >= 7100) return;
    refuse("is FBX of version " + std::to_string(version) + "; export it as FBX 2011 (7100) or later",
           ErrorCode::unsupported);
}

}  // namespace sunder::io::detail
