#include "fbx/mesh.hpp"

#include "fbx/deformers.hpp"
#include "formats/lines.hpp"
#include "formats/mesh.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>

namespace sunder::io::detail::fbx {
namespace {

/// A corner of a polygon, by each of the numbers that a layer may go by.
struct MeshCorner {
    std::uint32_t index = 0;
    std::uint32_t point = 0;
    std::uint32_t polygon = 0;
};

std::vector<MeshCorner> corners_of(const Object& mesh, std::size_t point_count, const std::string& name) {
    std::vector<MeshCorner> corners;
    std::uint32_t polygon = 0;
    for (const std::int32_t written : mesh.record->child("PolygonVertexIndex").numbers<std::int32_t>()) {
        // The last corner of a polygon has its bits inverted.
        const auto point = static_cast<std::uint32_t>(written < 0 ? -(written + 1) : written);
        if (point >= point_count) refuse(name + " has an index out of range: " + std::to_string(point));
        corners.push_back({static_cast<std::uint32_t>(corners.size()), point, polygon});
        if (written < 0) ++polygon;
    }
    return corners;
}

struct LayerKind {
    std::string_view element;
    std::string_view values;
    std::string_view indices;
    std::size_t width = 0;
};

constexpr LayerKind normal_layer{"LayerElementNormal", "Normals", "NormalsIndex", 3};
constexpr LayerKind tangent_layer{"LayerElementTangent", "Tangents", "TangentsIndex", 3};
constexpr LayerKind binormal_layer{"LayerElementBinormal", "Binormals", "BinormalsIndex", 3};
constexpr LayerKind uv_layer{"LayerElementUV", "UV", "UVIndex", 2};
constexpr LayerKind color_layer{"LayerElementColor", "Colors", "ColorIndex", 4};
constexpr LayerKind material_layer{"LayerElementMaterial", "Materials", "", 1};

/// Values for each corner, control point or polygon, or one for all. They may be listed directly or through indices.
class Layer {
public:
    Layer(const Record& element, const LayerKind& kind)
        : name_(element.child("Name").value().text),
          width_(kind.width),
          values_(element.child(kind.values).numbers<double>()) {
        const std::string_view mapping = element.child("MappingInformationType").value().text;
        if (mapping == "ByPolygonVertex") goes_by_ = &MeshCorner::index;
        if (mapping == "ByPolygon") goes_by_ = &MeshCorner::polygon;
        if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") goes_by_ = &MeshCorner::point;
        is_mapped_ = goes_by_ != nullptr || mapping == "AllSame";
        if (element.child("ReferenceInformationType").value().text != "Direct" && !kind.indices.empty()) {
            indices_ = element.child(kind.indices).numbers<std::int32_t>();
        }
    }

    std::string_view name() const { return name_; }
    bool is_empty() const { return values_.empty(); }

    bool has(const MeshCorner& corner) const {
        if (!is_mapped_ || (!indices_.empty() && place_of(corner) >= indices_.size())) return false;
        return index_of(corner) < static_cast<std::int64_t>(values_.size() / width_);
    }

    /// A negative index gives zeros.
    Vec4 at(const MeshCorner& corner) const {
        std::array<float, 4> numbers{};
        const std::int64_t index = index_of(corner);
        for (std::size_t i = 0; i < width_ && index >= 0; ++i) {
            numbers[i] = narrowed(values_[static_cast<std::size_t>(index) * width_ + i]);
        }
        return {numbers[0], numbers[1], numbers[2], numbers[3]};
    }

    Vector vector_at(const MeshCorner& corner) const {
        const Vec4 value = at(corner);
        return {value.x, value.y, value.z};
    }

private:
    std::size_t place_of(const MeshCorner& corner) const { return goes_by_ == nullptr ? 0 : corner.*goes_by_; }
    std::int64_t index_of(const MeshCorner& corner) const {
        return indices_.empty() ? static_cast<std::int64_t>(place_of(corner)) : indices_[place_of(corner)];
    }

    std::string_view name_;
    std::size_t width_;
    std::vector<double> values_;
    std::vector<std::int32_t> indices_;
    std::uint32_t MeshCorner::*goes_by_ = nullptr;
    bool is_mapped_ = false;
};

class MeshReader {
public:
    MeshReader(const Object& mesh, const std::string& name, Reading& reading)
        : mesh_(mesh),
          name_(name),
          reading_(reading),
          points_(read_control_points(mesh, name, reading)),
          corners_(corners_of(mesh, points_.positions.size(), name)),
          normals_(layers_of(normal_layer)),
          tangents_(layers_of(tangent_layer)),
          binormals_(layers_of(binormal_layer)),
          uvs_(layers_of(uv_layer)),
          colors_(layers_of(color_layer)) {}

    FbxMesh read() {
        FbxMesh mesh;
        for (const Layer& layer : uvs_) {
            mesh.uv_set_names.push_back(layer.name());
        }
        const std::vector<Layer> materials = layers_of(material_layer);
        std::map<std::int64_t, std::size_t> batch_of_material;
        std::vector<std::vector<MeshCorner>> batch_corners;
        std::size_t batch = 0;
        for (const MeshCorner& corner : corners_) {
            if (corner.index == 0 || corners_[corner.index - 1].polygon != corner.polygon) {
                const std::int64_t material = materials.empty() ? 0 : real_value(materials[0].at(corner).x).whole;
                batch = batch_of_material.try_emplace(material, mesh.batches.size()).first->second;
                if (batch == mesh.batches.size()) mesh.batches.push_back({material});
                batch_corners.resize(mesh.batches.size());
            }
            batch_corners[batch].push_back(corner);
        }
        for (std::size_t i = 0; i < mesh.batches.size(); ++i) {
            mesh.batches[i].geometry = geometry_of(batch_corners[i]);
        }
        return mesh;
    }

private:
    std::vector<Layer> layers_of(const LayerKind& kind) const {
        constexpr std::size_t most_layers = 8;
        std::vector<Layer> layers;
        for (const Record& element : mesh_.record->children) {
            if (element.name != kind.element) continue;
            Layer layer(element, kind);
            if (layer.is_empty()) continue;
            const auto has = [&](const MeshCorner& corner) { return layer.has(corner); };
            if (layers.size() == most_layers) {
                reading_.warn(name_ + " keeps only eight layers of " + std::string(kind.values));
            } else if (std::all_of(corners_.begin(), corners_.end(), has)) {
                layers.push_back(std::move(layer));
            } else {
                reading_.warn(name_ + " has a faulty layer of " + std::string(kind.values) + ", which is left out");
            }
        }
        return layers;
    }

    Vec3 normal_at(const MeshCorner& corner) const {
        const Vector own = normals_[0].vector_at(corner);
        if (points_.normals.empty() || points_.normals[corner.point] == Vec3{}) return narrow(own);
        return unit_or(own + widen(points_.normals[corner.point]), narrow(own));
    }

    Vec4 tangent_at(const MeshCorner& corner) const {
        Vec4 tangent = tangents_[0].at(corner);
        const Vector usual_binormal = cross(normals_[0].vector_at(corner), tangents_[0].vector_at(corner));
        tangent.w = !binormals_.empty() && dot(usual_binormal, binormals_[0].vector_at(corner)) < 0 ? -1 : 1;
        return tangent;
    }

    Geometry geometry_of(const std::vector<MeshCorner>& corners) const {
        const auto each = [&](const auto& value_at) {
            std::vector<decltype(value_at(corners[0]))> values(corners.size());
            std::transform(corners.begin(), corners.end(), values.begin(), value_at);
            return values;
        };
        const auto by_point = [&](const auto& of_points) {
            return each([&](const MeshCorner& corner) { return of_points[corner.point]; });
        };

        Geometry geometry;
        geometry.positions = by_point(points_.positions);
        for (std::size_t set = 0; set < points_.joint_sets.size(); ++set) {
            reading_.budget.require(set + 1, corners.size() * (sizeof(Joints) + sizeof(Vec4)));
            geometry.joint_sets.push_back(by_point(points_.joint_sets[set]));
            geometry.weight_sets.push_back(by_point(points_.weight_sets[set]));
        }
        if (!normals_.empty()) geometry.normals = each([&](const MeshCorner& corner) { return normal_at(corner); });
        if (!normals_.empty() && !tangents_.empty()) {
            geometry.tangents = each([&](const MeshCorner& corner) { return tangent_at(corner); });
        }
        for (const Layer& layer : uvs_) {
            geometry.uv_sets.push_back(each([&](const MeshCorner& corner) {
                const Vec4 uv = layer.at(corner);
                return Vec2{uv.x, uv.y};
            }));
        }
        for (const Layer& layer : colors_) {
            geometry.color_sets.push_back(each([&](const MeshCorner& corner) { return layer.at(corner); }));
        }

        std::vector<std::uint32_t> sizes;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (i == 0 || corners[i].polygon != corners[i - 1].polygon) sizes.push_back(0);
            ++sizes.back();
        }
        return triangle_mesh(std::move(geometry), sizes, name_, reading_);
    }

    const Object& mesh_;
    const std::string& name_;
    Reading& reading_;
    Geometry points_;
    std::vector<MeshCorner> corners_;
    std::vector<Layer> normals_;
    std::vector<Layer> tangents_;
    std::vector<Layer> binormals_;
    std::vector<Layer> uvs_;
    std::vector<Layer> colors_;
};

}  // namespace

FbxMesh read_mesh(const Object& mesh, const std::string& name, Reading& reading) {
    return MeshReader(mesh, name, reading).read();
}

}  // namespace sunder::io::detail::fbx
