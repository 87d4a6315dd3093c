#include "view/draw/piece_batch.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <map>
#include <set>

namespace sunder::app::view {
namespace {

struct PieceVertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec2 rows;  ///< Its piece's and its paint's.
    vec4 joints;
    vec4 weights;
};

struct BatchArrays {
    void add(const Mesh& mesh, const Primitive& primitive, const Paint& paint, vec2 rows, bool shows_cracks) {
        const auto shift = static_cast<std::uint32_t>(vertices.size()) - primitive.first_vertex;
        const io::Texture* texture = leading_texture(paint.material);
        for (std::size_t i = primitive.first_vertex; i < primitive.first_vertex + primitive.vertex_count; ++i) {
            const vec4 color = primitive.color_set_count > 0 ? to_glm(mesh.color_sets[0][i]) : vec4(1);
            const Joints joints = mesh.joints.empty() ? Joints{} : mesh.joints[i];
            vertices.push_back({to_glm(mesh.positions[i]), to_glm(mesh.normals[i]), uv_of(mesh, i, texture), color,
                                rows, vec4(joints[0], joints[1], joints[2], joints[3]),
                                mesh.weights.empty() ? vec4() : to_glm(mesh.weights[i])});
        }

        const auto indices = std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
        for (const std::uint32_t index : indices) {
            (paint.is_clear() ? clear : opaque).push_back(index + shift);
        }
        if (paint.is_clear() && primitive.surface == Surface::sheet && texture == nullptr) {
            add_rims(indices, shift, shows_cracks);
        }
    }

    static vec2 uv_of(const Mesh& mesh, std::size_t vertex, const io::Texture* texture) {
        if (texture == nullptr || texture->uv_set >= mesh.uv_sets.size()) return {};
        const auto [u, v] = mesh.uv_sets[texture->uv_set][vertex];
        const std::array<float, 6>& m = texture->uv_transform;
        return {m[0] * u + m[2] * v + m[4], m[1] * u + m[3] * v + m[5]};
    }

    /// The edges that only one triangle has. Fragments share no vertex, so the cracks between them are among these,
    /// unless vertices at one place are taken for one.
    void add_rims(std::span<const std::uint32_t> indices, std::uint32_t shift, bool shows_cracks) {
        std::map<std::array<float, 3>, std::uint32_t> first_at;
        const auto vertex_of = [&](std::size_t corner) {
            const std::uint32_t own = indices[corner] + shift;
            const vec3 at = vertices[own].position;
            return shows_cracks ? own : first_at.try_emplace({at.x, at.y, at.z}, own).first->second;
        };
        std::set<std::pair<std::uint32_t, std::uint32_t>> unmatched;
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            const std::uint32_t from = vertex_of(corner);
            const std::uint32_t to = vertex_of(corner % 3 == 2 ? corner - 2 : corner + 1);
            if (unmatched.erase({to, from}) == 0) unmatched.emplace(from, to);
        }
        for (const auto& [from, to] : unmatched) {
            rims.insert(rims.end(), {from, to});
        }
    }

    std::vector<PieceVertex> vertices;
    std::vector<std::uint32_t> opaque;
    std::vector<std::uint32_t> clear;
    std::vector<std::uint32_t> rims;
};

/// The rows of a transform from a mesh's own space to metres of the rest frame, with the grain along x.
std::array<vec4, 3> to_grain(const Piece& piece) {
    const vec3 along = piece.look->grain_axis;
    const vec3 across = glm::normalize(glm::cross(along, std::abs(along.y) < 0.9F ? skyward : vec3(1, 0, 0)));
    const auto row = [&](vec3 axis) {
        return vec4(axis, glm::dot(axis, to_glm(piece.mesh->origin))) / piece.look->unit;
    };
    return {row(along), row(across), row(glm::cross(along, across))};
}

/// A row for each piece, as piece.vert reads it, and then three cells for each joint of each pose.
std::vector<vec4> table_of(std::span<const Piece> pieces) {
    constexpr std::size_t cells_in_row = 9;
    std::vector<vec4> rows;
    std::vector<vec4> joints;
    const Matrix* last_pose = nullptr;
    for (const Piece& piece : pieces) {
        // The fragments of one island come together, and share its pose.
        const bool is_new_pose = std::exchange(last_pose, piece.pose.data()) != piece.pose.data();
        for (const Matrix& joint : is_new_pose ? piece.pose : std::span<const Matrix>()) {
            const mat4 by_rows = glm::transpose(to_glm(joint));
            joints.insert(joints.end(), {by_rows[0], by_rows[1], by_rows[2]});
        }
        const std::size_t first_joint = pieces.size() * cells_in_row + joints.size() - 3 * piece.pose.size();
        const vec3 origin = to_glm(piece.mesh->origin);
        const mat4 transform = glm::translate(piece.transform, origin);
        const auto [x, y, z] = to_grain(piece);
        rows.insert(rows.end(), {transform[0], transform[1], transform[2], transform[3], x, y, z, piece.tint,
                                 vec4(origin, piece.pose.empty() ? 0 : first_joint)});
    }
    rows.insert(rows.end(), joints.begin(), joints.end());
    return rows;
}

}  // namespace

PieceBatch::PieceBatch()
    : vertices_(sizeof(PieceVertex), {{3, offsetof(PieceVertex, position)},
                                      {3, offsetof(PieceVertex, normal)},
                                      {2, offsetof(PieceVertex, uv)},
                                      {4, offsetof(PieceVertex, color)},
                                      {2, offsetof(PieceVertex, rows)},
                                      {4, offsetof(PieceVertex, joints)},
                                      {4, offsetof(PieceVertex, weights)}}) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
}

void PieceBatch::update(std::span<const Piece> pieces) {
    const bool has_new_paints = palette_.update(pieces);
    const auto is_same = [](const Piece& piece, const std::shared_ptr<const Mesh>& mesh) { return piece.mesh == mesh; };
    if (has_new_paints || !std::equal(pieces.begin(), pieces.end(), meshes_.begin(), meshes_.end(), is_same)) {
        upload_meshes(pieces);
    }

    placements_.upload(TextureUnit::pieces, table_of(pieces));
}

void PieceBatch::draw_opaque(Draws& draws) const {
    vertices_.bind();
    draws.elements(GL_TRIANGLES, 0, opaque_count_);
}

void PieceBatch::draw_clear(Draws& draws) const {
    vertices_.bind();
    draws.elements(GL_TRIANGLES, opaque_count_, clear_count_);
}

void PieceBatch::draw_rims(Draws& draws) const {
    vertices_.bind();
    draws.elements(GL_LINES, opaque_count_ + clear_count_, rim_count_);
}

void PieceBatch::upload_meshes(std::span<const Piece> pieces) {
    BatchArrays arrays;
    meshes_.clear();
    for (const Piece& piece : pieces) {
        for (const Primitive& primitive : piece.mesh->primitives) {
            const std::size_t paint = piece.look->paint_of(primitive);
            const vec2 rows(meshes_.size(), palette_.first_row_of(piece.look) + paint);
            arrays.add(*piece.mesh, primitive, piece.look->paints[paint], rows, piece.shows_cracks);
        }
        meshes_.push_back(piece.mesh);
    }
    opaque_count_ = arrays.opaque.size();
    clear_count_ = arrays.clear.size();
    rim_count_ = arrays.rims.size();

    std::vector<std::uint32_t>& indices = arrays.opaque;
    indices.insert(indices.end(), arrays.clear.begin(), arrays.clear.end());
    indices.insert(indices.end(), arrays.rims.begin(), arrays.rims.end());
    vertices_.upload(arrays.vertices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(std::uint32_t)),
                 indices.data(), GL_DYNAMIC_DRAW);
}

}  // namespace sunder::app::view
