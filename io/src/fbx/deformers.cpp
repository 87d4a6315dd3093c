#include "fbx/deformers.hpp"

#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>

namespace sunder::io::detail::fbx {
namespace {

std::vector<Vec3> points_of(const Record& record, const std::string& name) {
    const std::vector<double> numbers = record.numbers<double>();
    if (numbers.size() % 3 != 0) refuse(name + " has a count of coordinates that is no multiple of 3");
    std::vector<Vec3> points;
    points.reserve(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        points.push_back({narrowed(numbers[i]), narrowed(numbers[i + 1]), narrowed(numbers[i + 2])});
    }
    return points;
}

/// The control points that a shape or a cluster names.
std::vector<std::int32_t> indices_of(const Object& deformer, const Geometry& points, const std::string& name) {
    std::vector<std::int32_t> indices = deformer.record->child("Indexes").numbers<std::int32_t>();
    for (const std::int32_t index : indices) {
        if (index < 0 || index >= std::ssize(points.positions)) {
            refuse(name + " has a bone or a blend shape with an index out of range");
        }
    }
    return indices;
}

void add_shape(const Object& shape, double weight, Geometry& points, const std::string& name) {
    if (weight == 0) return;
    const std::vector<std::int32_t> indices = indices_of(shape, points, name);
    const std::vector<Vec3> offsets = points_of(shape.record->child("Vertices"), name);
    const std::vector<Vec3> normals = points_of(shape.record->child("Normals"), name);
    if (offsets.size() != indices.size()) refuse(name + " has a blend shape of the wrong length");
    if (normals.size() == indices.size()) points.normals.resize(points.positions.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto add = [&](Vec3& sum, Vec3 offset) { sum = narrow(widen(sum) + widen(offset) * weight); };
        add(points.positions[indices[i]], offsets[i]);
        if (normals.size() == indices.size()) add(points.normals[indices[i]], normals[i]);
    }
}

/// A channel passes through its shapes in turn, and reaches each at that shape's full weight.
void add_channel(const Object& channel, Geometry& points, const std::string& name) {
    const std::vector<const Object*> shapes = channel.children_of("Geometry", "Shape");
    const double percent =
        channel.number("DeformPercent").value_or(channel.record->child("DeformPercent").value().number);
    if (shapes.empty() || percent == 0) return;
    // With one shape, Blender uses this list for other ends.
    std::vector<double> full = channel.record->child("FullWeights").numbers<double>();
    if (full.size() != shapes.size()) full.assign(shapes.size(), 100);

    std::size_t next = 0;
    while (next + 1 < shapes.size() && full[next] < percent) {
        ++next;
    }
    const double from = next > 0 ? full[next - 1] : 0;
    const double share = full[next] == from ? 1 : (percent - from) / (full[next] - from);
    if (next > 0) add_shape(*shapes[next - 1], 1 - share, points, name);
    add_shape(*shapes[next], share, points, name);
}

void add_influences(const std::vector<Cluster>& clusters, Geometry& points, const std::string& name,
                    const Budget& budget) {
    constexpr std::array<float Vec4::*, 4> lanes{&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w};
    if (clusters.size() > no_joint) refuse(name + " has more than 65,535 bones");
    std::vector<std::size_t> counts(points.positions.size());
    for (std::size_t bone = 0; bone < clusters.size(); ++bone) {
        const std::vector<std::int32_t> indices = indices_of(*clusters[bone].object, points, name);
        const std::vector<double> weights = clusters[bone].object->record->child("Weights").numbers<double>();
        if (weights.size() != indices.size()) refuse(name + " has a bone whose counts of points and weights disagree");
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (weights[i] == 0) continue;
            const std::size_t place = counts[indices[i]]++;
            const std::size_t set = place / lanes.size();
            if (set == points.joint_sets.size()) {
                budget.require(set + 1, counts.size() * (sizeof(Joints) + sizeof(Vec4)));
                points.joint_sets.emplace_back(counts.size());
                points.weight_sets.emplace_back(counts.size());
            }
            points.joint_sets[set][indices[i]][place % lanes.size()] = static_cast<std::uint16_t>(bone);
            points.weight_sets[set][indices[i]].*lanes[place % lanes.size()] = narrowed(weights[i]);
        }
    }
}

void warn_of_other_deformers(const Object& mesh, Reading& reading) {
    const std::vector<const Object*> skins = mesh.children_of("Deformer", "Skin");
    if (skins.size() > 1) reading.warn("a mesh with several skins is moved by its first alone");
    for (const Object* skin : skins) {
        const std::string_view type = skin->record->child("SkinningType").value().text;
        const bool is_blended = type == "Blend" && skin->record->child("BlendWeights").array.count > 0;
        if (type == "DualQuaternion" || is_blended) {
            reading.warn("dual quaternion skinning is read as linear, so bent joints lose some volume");
        }
    }
    if (!mesh.children_of("Deformer", "VertexCacheDeformer").empty()) reading.warn("geometry caches are left out");
}

}  // namespace

std::vector<Cluster> clusters_of(const Object& mesh) {
    const std::vector<const Object*> skins = mesh.children_of("Deformer", "Skin");
    std::vector<Cluster> clusters;
    if (skins.empty()) return clusters;
    for (const Object* cluster : skins.front()->children_of("Deformer", "Cluster")) {
        const std::vector<const Object*> bones = cluster->children_of("Model");
        if (bones.empty()) continue;
        const auto matrix = [&](std::string_view name) {
            const std::vector<double> numbers = cluster->record->child(name).numbers<double>();
            if (numbers.size() != 16) refuse("has a bone with no bind matrix: " + in_quotes(bones.front()->name));
            return from_columns(numbers.data());
        };
        clusters.push_back({cluster, bones.front(), matrix("Transform"), matrix("TransformLink")});
    }
    return clusters;
}

Geometry read_control_points(const Object& mesh, const std::string& name, Reading& reading) {
    Geometry points;
    points.positions = points_of(mesh.record->child("Vertices"), name);
    for (const Object* blend_shape : mesh.children_of("Deformer", "BlendShape")) {
        for (const Object* channel : blend_shape->children_of("Deformer", "BlendShapeChannel")) {
            add_channel(*channel, points, name);
        }
    }
    add_influences(clusters_of(mesh), points, name, reading.budget);
    warn_of_other_deformers(mesh, reading);
    return points;
}

}  // namespace sunder::io::detail::fbx
