// The meshes that are on the GPU. Each is uploaded once, is shared by the pieces that have its key and its look, and
// stays until a frame has no such piece.
#pragma once

#include "view/draw/gpu_heap.hpp"
#include "view/draw/packed_mesh.hpp"

#include <tuple>

namespace sunder::app::view {

struct StoredMesh {
    std::uint32_t slot = 0;  ///< A small number that no other has. Each of its vertices holds it.
    vec3 center{};           ///< Relative to its origin.
    HeapRange vertices;
    ByPass<HeapRange> indices{};       ///< They count from its first vertex.
    std::vector<const Piece*> pieces;  ///< Those of the last update that draw it.
};

struct MeshCounts {
    std::size_t stored = 0;    ///< On the GPU now.
    std::size_t uploaded = 0;  ///< By the last update.
};

class MeshStore {
public:
    MeshStore();

    /// Frees the meshes that no piece has any more, and uploads the new ones.
    void update(std::span<const Piece> pieces);

    /// In the order of their first pieces.
    std::span<const StoredMesh* const> meshes() const { return in_order_; }
    /// Every slot is below this.
    std::size_t slot_count() const { return slot_count_; }
    MeshCounts counts() const { return {stored_.size(), uploaded_}; }

    /// Its vertex array, with the indices.
    void bind() const { glBindVertexArray(array_.id()); }

private:
    /// All that `pack_mesh` depends on: the mesh's key, the look, and whether it shows cracks. Last is a small mesh's
    /// origin, which tells an assembly's copies of it apart: to share it would cost a draw, and save next to nothing.
    using Key = std::tuple<std::uint64_t, std::shared_ptr<const Look>, bool, std::array<float, 3>>;

    static Key key_of(const Piece& piece);

    void upload(StoredMesh& mesh);
    void release(const StoredMesh& mesh);

    GlObject array_{GlKind::vertex_array};
    GpuHeap vertices_;
    GpuHeap indices_;
    std::map<Key, StoredMesh> stored_;
    std::vector<const StoredMesh*> in_order_;
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t slot_count_ = 0;
    std::size_t uploaded_ = 0;
    PackedMesh packed_;  ///< Kept for its memory.
};

}  // namespace sunder::app::view
