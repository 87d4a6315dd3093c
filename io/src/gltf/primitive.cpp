#include "gltf/primitive.hpp"

#include "gltf/accessors.hpp"
#include "gltf/draco.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

namespace sunder::io::detail {
namespace {

bool has_surface(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

std::vector<std::uint32_t> to_triangle_list(std::vector<std::uint32_t> indices, int mode, const std::string& name) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        if (indices.size() % 3 != 0) refuse(name + " has a number of corners that is no multiple of 3");
        return indices;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
        const bool is_strip = mode == TINYGLTF_MODE_TRIANGLE_STRIP;
        const std::uint32_t a = indices[is_strip ? i : 0];
        std::uint32_t b = indices[i + 1];
        std::uint32_t c = indices[i + 2];
        if (is_strip && i % 2 == 1) std::swap(b, c);
        // Strips are stitched together by repeating an index.
        if (a != b && b != c && c != a) list.insert(list.end(), {a, b, c});
    }
    return list;
}

Vec2 to_vec2(const float* v, std::size_t /*width*/) {
    return {v[0], v[1]};
}

Vec3 to_vec3(const float* v, std::size_t /*width*/) {
    return {v[0], v[1], v[2]};
}

Vec4 to_vec4(const float* v, std::size_t width) {
    return {v[0], v[1], v[2], width == 4 ? v[3] : 1};
}

Joints to_joints(const float* v, std::size_t /*width*/) {
    Joints joints{};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const bool in_range = v[i] >= 0 && v[i] <= std::numeric_limits<std::uint16_t>::max();
        if (!in_range) refuse("has a joint index out of range");
        joints[i] = static_cast<std::uint16_t>(v[i]);
    }
    return joints;
}

class PrimitiveReader {
public:
    PrimitiveReader(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const Deformation& deformation,
                    const std::string& name, const Budget& budget)
        : model_(model),
          primitive_(primitive),
          deformation_(deformation),
          name_(name),
          budget_(budget),
          draco_(decode_draco(model, primitive, name, budget)) {}

    Geometry read() {
        Geometry geometry;
        geometry.positions = channel("POSITION", 3, to_vec3);
        geometry.indices = triangles(geometry.positions.size());
        if (has("NORMAL")) geometry.normals = channel("NORMAL", 3, to_vec3);
        if (has("NORMAL") && has("TANGENT")) geometry.tangents = channel("TANGENT", 4, to_vec4);
        geometry.uv_sets = sets("TEXCOORD_", 2, to_vec2);
        geometry.color_sets = sets("COLOR_", 3, to_vec4);
        if (deformation_.pose != nullptr) {
            geometry.joint_sets = sets("JOINTS_", 4, to_joints);
            geometry.weight_sets = sets("WEIGHTS_", 4, to_vec4);
            if (geometry.joint_sets.size() != geometry.weight_sets.size()) {
                refuse(name_ + " has joints without weights, or weights without joints");
            }
        }
        return geometry;
    }

private:
    template <class T>
    using Pack = T (*)(const float*, std::size_t);

    bool has(const std::string& semantic) const { return primitive_.attributes.contains(semantic); }

    std::vector<std::uint32_t> triangles(std::size_t vertex_count) {
        if (draco_) return std::move(draco_->indices);
        if (primitive_.indices >= 0) {
            return to_triangle_list(read_indices(model_, primitive_.indices, budget_), primitive_.mode, name_);
        }
        std::vector<std::uint32_t> in_order(vertex_count);
        std::iota(in_order.begin(), in_order.end(), 0U);
        return to_triangle_list(std::move(in_order), primitive_.mode, name_);
    }

    void add_morph_targets(const std::string& semantic, Numbers& numbers) const {
        const std::vector<double>& weights = deformation_.morph_weights;
        for (std::size_t target = 0; target < std::min(weights.size(), primitive_.targets.size()); ++target) {
            const auto found = primitive_.targets[target].find(semantic);
            if (weights[target] == 0 || found == primitive_.targets[target].end()) continue;
            const Numbers offsets = read_numbers(model_, found->second, budget_);
            if (offsets.count() != numbers.count()) refuse(name_ + " has a morph target of the wrong length");
            for (std::size_t i = 0; i < numbers.count(); ++i) {
                for (std::size_t k = 0; k < std::min(numbers.width, offsets.width); ++k) {
                    numbers.values[i * numbers.width + k] += static_cast<float>(weights[target] * offsets.at(i)[k]);
                }
            }
        }
    }

    template <class T>
    std::vector<T> channel(const std::string& semantic, std::size_t width, Pack<T> pack) {
        Numbers numbers = draco_ && draco_->attributes.contains(semantic)
                              ? std::move(draco_->attributes[semantic])
                              : read_numbers(model_, primitive_.attributes.at(semantic), budget_);
        const bool has_alpha = semantic.starts_with("COLOR_") && numbers.width == 4;
        if (numbers.width != width && !has_alpha) refuse(name_ + " has the wrong number of components in " + semantic);
        if (!vertex_count_) vertex_count_ = numbers.count();
        if (numbers.count() != *vertex_count_)
            refuse(name_ + " has another count of " + semantic + " than of POSITION");
        add_morph_targets(semantic, numbers);

        budget_.take(numbers.count(), sizeof(T));
        std::vector<T> values(numbers.count());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = pack(numbers.at(i), numbers.width);
        }
        return values;
    }

    template <class T>
    std::vector<std::vector<T>> sets(const std::string& prefix, std::size_t width, Pack<T> pack) {
        std::vector<std::vector<T>> found;
        while (has(prefix + std::to_string(found.size()))) {
            found.push_back(channel(prefix + std::to_string(found.size()), width, pack));
        }
        return found;
    }

    const tinygltf::Model& model_;
    const tinygltf::Primitive& primitive_;
    const Deformation& deformation_;
    const std::string& name_;
    Budget budget_;  ///< A copy: the model is charged later, for what is kept once unused vertices are gone.
    std::optional<DracoMesh> draco_;
    std::optional<std::size_t> vertex_count_;
};

}  // namespace

std::uint64_t declared_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) refuse("has a mesh primitive of an unknown mode");
    if (!has_surface(primitive)) return 0;
    const int accessor = primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
    const std::uint64_t corners = checked_accessor(model, accessor).count;
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

Geometry read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                        const Deformation& deformation, const std::string& name, Reading& reading) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) reading.warn_of_points_or_lines();
    if (!has_surface(primitive)) return {};

    Geometry geometry = PrimitiveReader(model, primitive, deformation, name, reading.budget).read();
    check_geometry(geometry, name);
    if (geometry.indices.empty()) return {};
    // Primitives often share one vertex buffer and use a little of it each.
    if (has_unused_vertices(geometry)) join_vertices(geometry);
    repair_channels(geometry, name, reading);
    if (!geometry.joint_sets.empty()) apply_pose(geometry, *deformation.pose, name);
    if (geometry.normals.empty()) make_flat_normals(geometry);
    return geometry;
}

}  // namespace sunder::io::detail
