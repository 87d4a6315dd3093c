#include "view/draw/mesh_store.hpp"

namespace sunder::app::view {
namespace {

/// Enough for any of the demos.
constexpr std::size_t first_vertex_capacity = std::size_t{1} << 18U;

constexpr std::size_t least_shared_vertices = 512;

}  // namespace

MeshStore::MeshStore()
    : vertices_(sizeof(PieceVertex), first_vertex_capacity),
      indices_(sizeof(std::uint32_t), 4 * first_vertex_capacity) {
    bind();
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    set_attributes(vertices_.id(), sizeof(PieceVertex),
                   {{3, offsetof(PieceVertex, position)},
                    {3, offsetof(PieceVertex, normal)},
                    {2, offsetof(PieceVertex, uv)},
                    {4, offsetof(PieceVertex, color)},
                    {1, offsetof(PieceVertex, slot), GL_UNSIGNED_INT},
                    {1, offsetof(PieceVertex, paint), GL_UNSIGNED_INT},
                    {4, offsetof(PieceVertex, joints), GL_UNSIGNED_SHORT},
                    {4, offsetof(PieceVertex, weights)}});
}

MeshStore::Key MeshStore::key_of(const Piece& piece) {
    const Mesh& mesh = *piece.mesh;
    const auto [x, y, z] = mesh.positions.size() < least_shared_vertices ? mesh.origin : Vec3{};
    return {mesh.key, piece.look, piece.shows_cracks, {x, y, z}};
}

void MeshStore::update(std::span<const Piece> pieces) {
    for (auto& [key, mesh] : stored_) {
        mesh.pieces.clear();
    }
    in_order_.clear();
    std::vector<StoredMesh*> fresh;
    for (const Piece& piece : pieces) {
        const auto [entry, is_new] = stored_.try_emplace(key_of(piece));
        StoredMesh& mesh = entry->second;
        if (is_new) fresh.push_back(&mesh);
        if (mesh.pieces.empty()) in_order_.push_back(&mesh);
        mesh.pieces.push_back(&piece);
    }

    // Old meshes go first, so that the new ones can take their room.
    std::erase_if(stored_, [&](const auto& entry) {
        if (entry.second.pieces.empty()) release(entry.second);
        return entry.second.pieces.empty();
    });
    for (StoredMesh* mesh : fresh) {
        upload(*mesh);
    }
    uploaded_ = fresh.size();
}

void MeshStore::upload(StoredMesh& mesh) {
    if (free_slots_.empty()) free_slots_.push_back(slot_count_++);
    mesh.slot = free_slots_.back();
    free_slots_.pop_back();

    pack_mesh(*mesh.pieces.front(), mesh.slot, packed_);
    mesh.center = packed_.center;
    mesh.vertices = vertices_.add(packed_.vertices);
    for (const Pass pass : passes) {
        mesh.indices[pass] = indices_.add(packed_.indices[pass]);
    }
}

void MeshStore::release(const StoredMesh& mesh) {
    free_slots_.push_back(mesh.slot);
    vertices_.remove(mesh.vertices);
    for (const HeapRange range : mesh.indices) {
        indices_.remove(range);
    }
}

}  // namespace sunder::app::view
