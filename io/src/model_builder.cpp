#include "model_builder.hpp"

#include "limits.hpp"
#include "refusal.hpp"
#include "undrawn.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::io::detail {

const Geometry& ModelBuilder::keep(Geometry geometry) {
    reading_.budget.take(byte_count(geometry));
    return data_->geometries.emplace_back(std::move(geometry));
}

void ModelBuilder::begin_node(std::vector<std::string> path, std::optional<Undrawn> mark) {
    check_node_count(model_.node_paths.size() + 1, reading_.max_nodes);
    for (const std::string& name : path) {
        reading_.budget.take(sizeof(std::string) + name.size());
    }
    model_.node_paths.push_back(std::move(path));
    marks_.push_back(mark);
}

void ModelBuilder::add_part(const Geometry& geometry, std::uint32_t node, const Transform& instance,
                            std::uint32_t slot) {
    if (geometry.indices.empty()) return;
    triangle_count_ += geometry.indices.size() / 3;
    check_triangle_count(triangle_count_);

    Part part;
    part.tag = model_.node_paths.size() - 1;
    part.name = model_.node_paths.back().back();
    part.slot = slot;
    // Joints alone place a skinned mesh.
    const bool is_skinned = !geometry.joint_sets.empty();
    const Transform transform = is_skinned ? instance : rigger_->transform(node) * instance;
    part.transform = (uniform_scale(options_.scale) * transform).to_matrix();
    if (!std::all_of(part.transform.begin(), part.transform.end(), [](float x) { return std::isfinite(x); })) {
        refuse("node " + in_quotes(part.name) + " has a transform that is NaN or infinite");
    }

    part.positions = geometry.positions;
    part.indices = geometry.indices;
    part.normals = geometry.normals;
    part.tangents = geometry.tangents;
    part.uv_sets.assign(geometry.uv_sets.begin(), geometry.uv_sets.end());
    part.color_sets.assign(geometry.color_sets.begin(), geometry.color_sets.end());
    if (is_skinned) {
        part.joints = geometry.joint_sets.front();
        part.weights = geometry.weight_sets.front();
    } else {
        bind_rigidly(part, node);
    }
    reading_.budget.take(sizeof(Part) + part.name.size());
    model_.parts.push_back(std::move(part));
}

Model ModelBuilder::finish(Appearance appearance) {
    if (model_.parts.empty()) refuse_no_triangles();
    leave_out_undrawn(model_, marks_, options_, reading_);
    settle_carried();
    for (Part& part : model_.parts) {
        if (part.slot == no_material) part.slot = static_cast<std::uint32_t>(appearance.materials.size());
    }
    model_.rig = rigger_->finish(options_.scale);
    data_->appearance = std::make_shared<Appearance>(std::move(appearance));
    model_.data = std::move(data_);
    model_.warnings = std::move(reading_.warnings);
    return std::move(model_);
}

void ModelBuilder::bind_rigidly(Part& part, std::uint32_t node) {
    static constexpr Vec4 whole_weight{1, 0, 0, 0};
    const std::optional<std::uint16_t> joint = rigger_->attach(node);
    if (!joint) return;
    part.joints = {&data_->rigid_joints.emplace_back(Joints{*joint}), part.positions.size(), 0};
    part.weights = {&whole_weight, part.positions.size(), 0};
    if (options_.keep_carried && rigger_->hangs_from_skin(node)) part.role = Role::kept;
}

/// A figure that is mostly rigid parts is built of them, and does not carry them.
void ModelBuilder::settle_carried() {
    std::uint64_t all = 0;
    std::uint64_t carried = 0;
    for (const Part& part : model_.parts) {
        all += part.indices.size();
        if (part.role == Role::kept) carried += part.indices.size();
    }
    for (Part& part : model_.parts) {
        if (2 * carried > all) part.role = Role::automatic;
        if (part.role == Role::kept) part.keep_group = 1 + static_cast<std::uint32_t>(part.tag);
    }
}

void refuse_no_triangles() {
    refuse("has no triangles: it holds only points or lines, or no mesh at all");
}

}  // namespace sunder::io::detail
