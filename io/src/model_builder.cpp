#include "model_builder.hpp"

#include "limits.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::io::detail {

const Geometry& ModelBuilder::keep(Geometry geometry) {
    reading_.budget.take(byte_count(geometry));
    return data_->geometries.emplace_back(std::move(geometry));
}

void ModelBuilder::begin_node(std::vector<std::string> path) {
    for (const std::string& name : path) {
        reading_.budget.take(sizeof(std::string) + name.size());
    }
    model_.node_paths.push_back(std::move(path));
}

void ModelBuilder::add_part(const Geometry& geometry, const Transform& transform, std::uint32_t slot) {
    if (geometry.indices.empty()) return;
    triangle_count_ += geometry.indices.size() / 3;
    check_triangle_count(triangle_count_);

    Part part;
    part.tag = model_.node_paths.size() - 1;
    part.name = model_.node_paths.back().back();
    part.slot = slot;
    part.transform = (scale_ * transform).to_matrix();
    if (!std::all_of(part.transform.begin(), part.transform.end(), [](float x) { return std::isfinite(x); })) {
        refuse("node " + in_quotes(part.name) + " has a transform that is NaN or infinite");
    }

    part.positions = geometry.positions;
    part.indices = geometry.indices;
    part.normals = geometry.normals;
    part.tangents = geometry.tangents;
    part.uv_sets.assign(geometry.uv_sets.begin(), geometry.uv_sets.end());
    part.color_sets.assign(geometry.color_sets.begin(), geometry.color_sets.end());
    if (!geometry.joint_sets.empty()) {
        part.joints = geometry.joint_sets.front();
        part.weights = geometry.weight_sets.front();
    }
    reading_.budget.take(sizeof(Part) + part.name.size());
    model_.parts.push_back(std::move(part));
}

Model ModelBuilder::finish(std::shared_ptr<const Appearance> appearance) {
    if (model_.parts.empty()) refuse_no_triangles();
    data_->appearance = std::move(appearance);
    model_.data = std::move(data_);
    model_.warnings = std::move(reading_.warnings);
    return std::move(model_);
}

void refuse_no_triangles() {
    refuse("has no triangles: it holds only points or lines, or no mesh at all");
}

}  // namespace sunder::io::detail
