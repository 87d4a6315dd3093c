#include "view/draw/piece_renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <ranges>

namespace sunder::app::view {
namespace {

constexpr std::size_t cells_in_row = 9;

/// The rows of a transform from a mesh's own space to metres of the rest frame, with the grain along x.
std::array<vec4, 3> to_grain(const Piece& piece) {
    const vec3 along = piece.look->grain_axis;
    const vec3 across = glm::normalize(glm::cross(along, std::abs(along.y) < 0.9F ? skyward : vec3(1, 0, 0)));
    const auto row = [&](vec3 axis) {
        return vec4(axis, glm::dot(axis, to_glm(piece.mesh->origin))) / piece.look->finish_unit;
    };
    return {row(along), row(across), row(glm::cross(along, across))};
}

/// The table that piece.vert reads. It has a cell for each slot, then three for each joint of each pose, and then a row
/// for each piece. The rows of the pieces that share a mesh are together.
std::vector<vec4> table_of(std::span<const Piece> pieces, const MeshStore& store, const Palette& palette) {
    std::vector<vec4> cells(store.slot_count());
    cells.reserve(cells.size() + pieces.size() * cells_in_row);

    // The batches of an island share its pose.
    std::map<const Matrix*, std::size_t> first_joints;
    for (const Piece& piece : pieces) {
        if (!first_joints.emplace(piece.pose.data(), cells.size()).second) continue;
        for (const Matrix& joint : piece.pose) {
            const mat4 by_rows = glm::transpose(to_glm(joint));
            cells.insert(cells.end(), {by_rows[0], by_rows[1], by_rows[2]});
        }
    }

    for (const StoredMesh* mesh : store.meshes()) {
        cells[mesh->slot] = vec4(cells.size(), palette.first_row_of(mesh->pieces.front()->look), 0, 0);
        for (const Piece* piece : mesh->pieces) {
            const vec3 origin = to_glm(piece->mesh->origin);
            const mat4 transform = glm::translate(piece->transform, origin);
            const auto [x, y, z] = to_grain(*piece);
            const vec4 posing(origin, piece->pose.empty() ? 0 : first_joints.at(piece->pose.data()));
            cells.insert(cells.end(),
                         {transform[0], transform[1], transform[2], transform[3], x, y, z, piece->tint, posing});
        }
    }
    return cells;
}

/// By each one's first piece, at rest. The depth test then rejects most of what is hidden before it is shaded.
std::vector<const StoredMesh*> nearest_first(std::span<const StoredMesh* const> meshes, vec3 eye) {
    std::vector<std::pair<float, const StoredMesh*>> by_distance;
    for (const StoredMesh* mesh : meshes) {
        const Piece& piece = *mesh->pieces.front();
        const vec3 center = point_through(piece.transform, to_glm(piece.mesh->origin) + mesh->center);
        by_distance.emplace_back(glm::distance(center, eye), mesh);
    }
    std::ranges::stable_sort(by_distance, {}, [](const auto& entry) { return entry.first; });
    const auto sorted = std::views::values(by_distance);
    return {sorted.begin(), sorted.end()};
}

}  // namespace

void PieceRenderer::update(std::span<const Piece> pieces, vec3 eye) {
    palette_.update(pieces);
    store_.update(pieces);
    placements_.upload(TextureUnit::pieces, table_of(pieces, store_, palette_));

    const std::vector<const StoredMesh*> meshes = nearest_first(store_.meshes(), eye);
    for (const Pass pass : passes) {
        runs_[pass].clear();
        for (const StoredMesh* mesh : meshes) {
            const HeapRange indices = mesh->indices[pass];
            runs_[pass].push_back({indices.first, indices.count, mesh->vertices.first, mesh->pieces.size()});
        }
    }
    // What is clear is blended over what lies behind it.
    std::ranges::reverse(runs_[clear_pass]);
}

void PieceRenderer::draw(Pass pass, const Program& program, Draws& draws) const {
    program.use();
    store_.bind();
    draws.elements(pass == rim_pass ? GL_LINES : GL_TRIANGLES, runs_[pass]);
}

void PieceRenderer::draw_opaque(const OpaquePrograms& programs, Draws& draws) const {
    glEnable(GL_CULL_FACE);
    draw(closed_pass, programs.closed, draws);
    glDisable(GL_CULL_FACE);
    draw(two_sided_pass, programs.two_sided, draws);
}

}  // namespace sunder::app::view
