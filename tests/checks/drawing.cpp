#include "checks/drawing.hpp"

#include <stdexcept>

namespace sunder::test {

Drawing::Drawing(const Body& body) {
    std::vector<BatchId> batches;
    body.batches(batches);
    for (const BatchId id : batches) {
        must(body.mesh(id, meshes_[id]));
    }
}

void Drawing::follow(const Body& body, const Outcome& outcome) {
    for (const BatchId id : outcome.batches.retired) {
        if (meshes_.erase(id) == 0) throw std::runtime_error("an unknown batch is retired");
    }
    for (const BatchId id : outcome.batches.changed) {
        if (!meshes_.contains(id)) throw std::runtime_error("an unknown batch has changed");
        must(body.mesh(id, meshes_[id]));
    }
    for (const BatchId id : outcome.batches.created) {
        if (meshes_.contains(id)) throw std::runtime_error("a batch is created twice");
        must(body.mesh(id, meshes_[id]));
    }
}

std::string Drawing::find_fault(const Body& body) const {
    std::vector<BatchId> batches;
    body.batches(batches);
    if (batches.size() != meshes_.size()) return "the count of batches differs";
    for (const BatchId id : batches) {
        if (!meshes_.contains(id)) return "a batch came that no outcome named";
        if (meshes_.at(id).key != must(body.mesh_key(id))) return "a batch changed that no outcome named";
    }
    return {};
}

Mesh Drawing::joined(IslandId island) const {
    Mesh whole;
    for (const auto& [id, mesh] : meshes_) {
        if (id.island != island) continue;
        const auto first_vertex = static_cast<std::uint32_t>(whole.positions.size());
        for (Primitive primitive : mesh.primitives) {
            primitive.first_index += static_cast<std::uint32_t>(whole.indices.size());
            primitive.first_vertex += first_vertex;
            whole.primitives.push_back(primitive);
        }
        for (const std::uint32_t index : mesh.indices) {
            whole.indices.push_back(first_vertex + index);
        }
        whole.positions.insert(whole.positions.end(), mesh.positions.begin(), mesh.positions.end());
        whole.origin = mesh.origin;
    }
    return whole;
}

std::size_t Drawing::triangle_count() const {
    std::size_t count = 0;
    for (const auto& [id, mesh] : meshes_) {
        count += mesh.indices.size() / 3;
    }
    return count;
}

}  // namespace sunder::test
