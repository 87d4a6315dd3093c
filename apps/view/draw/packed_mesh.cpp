#include "view/draw/packed_mesh.hpp"

#include <map>
#include <set>

namespace sunder::app::view {
namespace {

vec2 uv_of(const Mesh& mesh, std::size_t vertex, const io::Texture* texture) {
    if (texture == nullptr || texture->uv_set >= mesh.uv_sets.size()) return {};
    const auto [u, v] = mesh.uv_sets[texture->uv_set][vertex];
    const std::array<float, 6>& m = texture->uv_transform;
    return {m[0] * u + m[2] * v + m[4], m[1] * u + m[3] * v + m[5]};
}

bool hides_what_is_behind(const Paint& paint) {
    return !paint.is_clear() && paint.material.alpha_mode != io::AlphaMode::mask;
}

Pass pass_of(const Primitive& primitive, const Paint& paint, bool can_be_seen_into) {
    if (paint.is_clear()) return clear_pass;
    if (primitive.one_sided) return closed_pass;
    return can_be_seen_into || primitive.surface == Surface::sheet ? two_sided_pass : closed_pass;
}

vec3 center_of(std::span<const Vec3> points) {
    if (points.empty()) return {};
    vec3 min = to_glm(points.front());
    vec3 max = min;
    for (const Vec3 point : points) {
        min = glm::min(min, to_glm(point));
        max = glm::max(max, to_glm(point));
    }
    return (min + max) / 2.0F;
}

/// Tells which vertices of a mesh are at corners of its cut faces.
class CutPoints {
public:
    explicit CutPoints(const Mesh& mesh) : mesh_(mesh) {
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.surface != Surface::cut) continue;
            for (const Vec3 at : std::span(mesh.positions).subspan(primitive.first_vertex, primitive.vertex_count)) {
                places_.insert({at.x, at.y, at.z});
            }
        }
    }

    bool has(std::uint32_t vertex) const {
        const Vec3 at = mesh_.positions[vertex];
        return places_.contains({at.x, at.y, at.z});
    }

private:
    const Mesh& mesh_;
    std::set<std::array<float, 3>> places_;
};

/// The edges that only one triangle has. Fragments share no vertex, so the cracks between them are among these, unless
/// vertices at one place are taken for one. Solid glass has a cut face at each real crack, so its other open edges are
/// only where it goes on in another fragment or batch.
void add_rims(const Piece& piece, std::span<const std::uint32_t> indices, bool is_solid,
              std::vector<std::uint32_t>& rims) {
    std::map<std::array<float, 3>, std::uint32_t> first_at;
    const auto vertex_of = [&](std::size_t corner) {
        const std::uint32_t own = indices[corner];
        const Vec3 at = piece.mesh->positions[own];
        return piece.shows_cracks && !is_solid ? own : first_at.try_emplace({at.x, at.y, at.z}, own).first->second;
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> unmatched;
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::uint32_t from = vertex_of(corner);
        const std::uint32_t to = vertex_of(corner % 3 == 2 ? corner - 2 : corner + 1);
        if (unmatched.erase({to, from}) == 0) unmatched.emplace(from, to);
    }
    if (is_solid && !unmatched.empty()) {
        const CutPoints cuts(*piece.mesh);
        std::erase_if(unmatched, [&](const auto& edge) { return !cuts.has(edge.first) || !cuts.has(edge.second); });
    }
    for (const auto& [from, to] : unmatched) {
        rims.insert(rims.end(), {from, to});
    }
}

}  // namespace

void pack_mesh(const Piece& piece, std::uint32_t slot, PackedMesh& out) {
    const Mesh& mesh = *piece.mesh;
    const bool can_be_seen_into = !std::ranges::all_of(piece.look->paints, hides_what_is_behind);
    out.center = center_of(mesh.positions);
    out.vertices.resize(mesh.positions.size());
    for (std::vector<std::uint32_t>& indices : out.indices) {
        indices.clear();
    }

    for (const Primitive& primitive : mesh.primitives) {
        const auto paint_number = static_cast<std::uint32_t>(piece.look->paint_of(primitive));
        const Paint& paint = piece.look->paints[paint_number];
        const io::Texture* texture = leading_texture(paint.material);
        for (std::size_t i = primitive.first_vertex; i < primitive.first_vertex + primitive.vertex_count; ++i) {
            out.vertices[i] = {.position = to_glm(mesh.positions[i]),
                               .normal = to_glm(mesh.normals[i]),
                               .uv = uv_of(mesh, i, texture),
                               .color = primitive.color_set_count > 0 ? to_glm(mesh.color_sets[0][i]) : vec4(1),
                               .slot = slot,
                               .paint = paint_number,
                               .joints = mesh.joints.empty() ? Joints{} : mesh.joints[i],
                               .weights = mesh.weights.empty() ? vec4() : to_glm(mesh.weights[i])};
        }

        const auto indices = std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
        std::vector<std::uint32_t>& triangles = out.indices[pass_of(primitive, paint, can_be_seen_into)];
        triangles.insert(triangles.end(), indices.begin(), indices.end());
        const bool is_pane = primitive.surface == Surface::sheet || paint.finish == Finish::glass;
        if (paint.is_clear() && is_pane && texture == nullptr) {
            add_rims(piece, indices, primitive.surface != Surface::sheet, out.indices[rim_pass]);
        }
    }
}

}  // namespace sunder::app::view
