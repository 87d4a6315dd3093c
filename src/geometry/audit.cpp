// The public `audit` functions: whether a mesh or a hull is watertight and manifold, and its volume. They read only
// positions and indices, so they check the cutter without trusting anything that it knows.
#include <sunder/audit.hpp>

#include "base/disjoint_sets.hpp"
#include "geometry/outline.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>

namespace sunder::detail {
namespace {

Status check_indexed(std::span<const Vec3> positions, std::span<const Index> indices) {
    if (indices.size() % 3 != 0) return Error{ErrorCode::invalid_input, "the indices do not come in threes"};
    if (!std::all_of(positions.begin(), positions.end(), [](Vec3 position) { return is_finite(position); })) {
        return Error{ErrorCode::invalid_input, "a position is not finite"};
    }
    for (const Index index : indices) {
        if (index < positions.size()) continue;
        return Error{ErrorCode::invalid_input, "index " + std::to_string(index) + " is out of range"};
    }
    return {};
}

/// Triangles over welded vertices: those at exactly the same position share one index.
class WeldedSurface {
public:
    WeldedSurface(std::span<const Vec3> positions, Memory* memory)
        : positions_(positions), memory_(memory), welded_index_(positions.size(), memory), edges_(memory) {
        Array<Index> order(positions.size(), memory);
        std::iota(order.begin(), order.end(), Index{0});
        const auto key = [&](Index i) { return std::tuple{positions[i].x, positions[i].y, positions[i].z, i}; };
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool repeats = i > 0 && positions[order[i]] == positions[order[i - 1]];
            welded_index_[order[i]] = repeats ? welded_index_[order[i - 1]] : order[i];
        }
    }

    void add(std::span<const Index> indices) {
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Index a = welded_index_[indices[i]];
            const Index b = welded_index_[indices[i + 1]];
            const Index c = welded_index_[indices[i + 2]];
            if (a == b || b == c || c == a) continue;
            edges_.insert(edges_.end(), {{a, b}, {b, c}, {c, a}});
            volume_ += dot(widen(positions_[a]), cross(widen(positions_[b]), widen(positions_[c]))) / 6;
        }
    }

    float volume() const { return static_cast<float>(volume_); }
    bool empty() const { return edges_.empty(); }

    Index open_edge_count() const {
        Array<Edge> open(edges_, memory_);
        cancel_opposed(open);
        return count_of(open);
    }

    /// Fills in `manifold` and `sphere` for a watertight surface.
    void check_topology(HullAudit& audit) const {
        Array<std::pair<Edge, Index>> sorted(memory_);
        for (Index edge = 0; edge < edges_.size(); ++edge) {
            sorted.emplace_back(edges_[edge], edge);
        }
        std::sort(sorted.begin(), sorted.end());

        // A corner has the number of the half-edge that leaves it. Joining corners across shared edges gathers them
        // into fans, and a manifold has exactly one fan at each vertex.
        DisjointSets fans(count_of(edges_), memory_);
        DisjointSets components(count_of(edges_) / 3, memory_);
        std::size_t vertex_count = 0;
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            const auto [edge, corner] = sorted[i];
            if (i > 0 && sorted[i - 1].first == edge) return;
            if (i == 0 || sorted[i - 1].first.from != edge.from) ++vertex_count;
            const std::pair opposed{Edge{edge.to, edge.from}, Index{0}};
            const Index twin = std::lower_bound(sorted.begin(), sorted.end(), opposed)->second;
            fans.join(corner, twin - twin % 3 + (twin + 1) % 3);
            components.join(corner / 3, twin / 3);
        }
        Array<Index> labels(memory_);
        audit.manifold = fans.label(labels) == vertex_count;
        const bool euler_is_two = vertex_count + edges_.size() / 3 == edges_.size() / 2 + 2;
        audit.sphere = audit.manifold && euler_is_two && components.label(labels) == 1;
    }

private:
    std::span<const Vec3> positions_;
    Memory* memory_;
    Array<Index> welded_index_;
    Array<Edge> edges_;  ///< Three to a triangle.
    double volume_ = 0;
};

double drawn_area(std::span<const Vec3> positions, std::span<const Index> indices) {
    double area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        area += length(area_vector(positions, indices.subspan(i, 3))) / 2;
    }
    return area;
}

}  // namespace
}  // namespace sunder::detail

namespace sunder {

Result<HullAudit> audit(const Hull& hull) {
    if (const Status status = detail::check_indexed(hull.points, hull.indices); !status) return status.error();

    detail::WeldedSurface surface(hull.points, std::pmr::get_default_resource());
    surface.add(hull.indices);
    HullAudit verdict{.watertight = !surface.empty() && surface.open_edge_count() == 0, .volume = surface.volume()};
    if (verdict.watertight) surface.check_topology(verdict);
    return verdict;
}

Result<MeshAudit> audit(const Mesh& mesh) {
    if (const Status status = detail::check_indexed(mesh.positions, mesh.indices); !status) return status.error();
    for (const Primitive& primitive : mesh.primitives) {
        const std::uint64_t end = std::uint64_t{primitive.first_index} + primitive.index_count;
        if (end <= mesh.indices.size() && primitive.index_count % 3 == 0) continue;
        return Error{ErrorCode::invalid_input, "a primitive's indices are out of range or do not come in threes"};
    }

    detail::WeldedSurface surface(mesh.positions, std::pmr::get_default_resource());
    const auto add = [&](Surface wanted) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.surface != wanted) continue;
            surface.add(std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count));
        }
    };
    MeshAudit verdict;
    add(Surface::skin);
    verdict.open_skin_edges = surface.open_edge_count();
    add(Surface::cut);
    add(Surface::patch);
    verdict.closed = surface.open_edge_count() == 0;
    verdict.volume = surface.volume();
    verdict.area = static_cast<float>(detail::drawn_area(mesh.positions, mesh.indices));
    return verdict;
}

}  // namespace sunder
