#include "glb/meshes.hpp"

#include "refusal.hpp"
#include "transform.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace sunder::io::detail {
namespace {

const char* surface_name(Surface surface) {
    switch (surface) {
        case Surface::cut:
            return "cut";
        case Surface::patch:
            return "patch";
        case Surface::sheet:
            return "sheet";
        case Surface::skin:
            break;
    }
    return "skin";
}

Vec3 valid_normal(Vec3 normal) {
    return unit_or(widen(normal), {0, 1, 0});
}

Vec4 valid_tangent(Vec4 tangent) {
    const Vec3 unit = unit_or({tangent.x, tangent.y, tangent.z}, {1, 0, 0});
    return {unit.x, unit.y, unit.z, tangent.w < 0 ? -1.0F : 1.0F};
}

Vec2 valid_uv(Vec2 uv) {
    return std::isfinite(uv.x) && std::isfinite(uv.y) ? uv : Vec2{};
}

Vec4 valid_color(Vec4 color) {
    const auto fraction = [](float value) { return std::isnan(value) ? 1.0F : std::clamp(value, 0.0F, 1.0F); };
    return {fraction(color.x), fraction(color.y), fraction(color.z), fraction(color.w)};
}

template <class T>
std::span<const T> slice(const std::vector<T>& values, std::size_t first, std::size_t count, const std::string& name) {
    if (!fits(first, count, values.size())) refuse(name + " has a primitive that runs past the end of its mesh");
    return std::span(values).subspan(first, count);
}

/// A primitive with positions and indices alone.
Json triangles(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, std::uint32_t first_vertex,
               const std::string& name, BinaryChunk& chunk) {
    const auto in_range = [&](std::uint32_t index) { return index - first_vertex < positions.size(); };
    if (indices.size() % 3 != 0) refuse(name + " has a number of indices that is no multiple of 3");
    if (!std::all_of(indices.begin(), indices.end(), in_range)) refuse(name + " has an index out of range");
    if (!std::all_of(positions.begin(), positions.end(), [](Vec3 point) { return is_finite(point); })) {
        refuse(name + " has a position that is NaN or infinite");
    }
    Json primitive;
    primitive["attributes"]["POSITION"] = chunk.add_positions(positions);
    primitive["indices"] = chunk.add_indices(indices, first_vertex, positions.size());
    return primitive;
}

Json drawn_primitive(const Mesh& mesh, const Primitive& primitive, const std::string& name, Palette& palette,
                     BinaryChunk& chunk) {
    if (primitive.uv_set_count > mesh.uv_sets.size() || primitive.color_set_count > mesh.color_sets.size()) {
        refuse(name + " has a primitive with more UV or colour sets than its mesh");
    }
    const auto vertices = [&](const auto& channel) {
        return slice(channel, primitive.first_vertex, primitive.vertex_count, name);
    };
    const auto add_valid = [&](const auto& channel, auto make_valid) {
        const auto values = vertices(channel);
        std::vector valid(values.begin(), values.end());
        std::transform(valid.begin(), valid.end(), valid.begin(), make_valid);
        return chunk.add(valid);
    };

    const auto indices = slice(mesh.indices, primitive.first_index, primitive.index_count, name);
    Json result = triangles(vertices(mesh.positions), indices, primitive.first_vertex, name, chunk);
    const std::size_t material = palette.material_for(primitive);
    result["material"] = material;
    result["extras"]["sunder"]["surface"] = surface_name(primitive.surface);

    Json& attributes = result["attributes"];
    if (!mesh.normals.empty()) {
        attributes["NORMAL"] = add_valid(mesh.normals, valid_normal);
        if (primitive.has_tangents) attributes["TANGENT"] = add_valid(mesh.tangents, valid_tangent);
    }
    // A texture on a UV set that is absent makes the file invalid. Viewers read such a set as zeros, so write those.
    const std::size_t uv_set_count = std::max<std::size_t>(primitive.uv_set_count, palette.uv_sets_needed(material));
    for (std::size_t set = 0; set < uv_set_count; ++set) {
        attributes["TEXCOORD_" + std::to_string(set)] = set < primitive.uv_set_count
                                                            ? add_valid(mesh.uv_sets[set], valid_uv)
                                                            : chunk.add(std::vector<Vec2>(primitive.vertex_count));
    }
    for (std::size_t set = 0; set < primitive.color_set_count; ++set) {
        attributes["COLOR_" + std::to_string(set)] = add_valid(mesh.color_sets[set], valid_color);
    }
    return result;
}

}  // namespace

Json drawn_mesh(const Mesh& mesh, const std::string& name, Palette& palette, BinaryChunk& chunk) {
    Json result;
    result["name"] = name;
    Json& primitives = result["primitives"];
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.index_count > 0) primitives.push_back(drawn_primitive(mesh, primitive, name, palette, chunk));
    }
    if (primitives.empty()) refuse(name + " has no triangles");
    return result;
}

Json collider_mesh(const Hull& hull, const std::string& name, BinaryChunk& chunk) {
    if (hull.indices.empty()) refuse(name + " has no triangles");
    Json result;
    result["name"] = name;
    result["primitives"].push_back(triangles(hull.points, hull.indices, 0, name, chunk));
    return result;
}

}  // namespace sunder::io::detail
