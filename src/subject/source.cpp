#include "subject/source.hpp"

#include "math/affine.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

void copy_triangles(const Part& part, Index part_index, Source& source) {
    const Index first = source.parts[part_index].first_vertex;
    const bool mirrors = Affine(part.transform).mirrors();
    const IndexView indices = part.indices;
    const Index corner_count = indices.empty() ? count_of(part.positions) : count_of(indices);
    const auto vertex = [&](Index corner) { return first + (indices.empty() ? corner : indices[corner]); };
    SourceTriangle* triangle = source.triangles.data() + source.parts[part_index].first_triangle;
    for (Index corner = 0; corner < corner_count; corner += 3, ++triangle) {
        *triangle = {{vertex(corner), vertex(corner + 1), vertex(corner + 2)}, part_index};
        if (mirrors) triangle->reverse();
    }
}

void copy_directions(const Part& part, Index first, Source& source) {
    const Affine affine(part.transform);
    const Affine for_normals = affine.for_normals();
    for (Index i = 0; i < part.normals.size(); ++i) {
        const Vec3 normal = part.normals[i];
        if (is_finite(normal)) source.normals[first + i] = narrow(unit(for_normals.direction(normal), Vec3d{}));
    }
    for (Index i = 0; i < part.tangents.size(); ++i) {
        const Vec4 tangent = part.tangents[i];
        const Vec3 along = is_finite(xyz(tangent)) ? narrow(unit(affine.direction(xyz(tangent)), Vec3d{})) : Vec3{};
        source.tangents[first + i] = {along.x, along.y, along.z, (tangent.w < 0) != affine.mirrors() ? -1.0F : 1.0F};
    }
}

template <class T>
void copy_sets(const std::vector<View<T>>& sets, std::size_t first, std::size_t set_count, Array<T>& values) {
    for (std::size_t set = 0; set < sets.size(); ++set) {
        for (std::size_t i = 0; i < sets[set].size(); ++i) {
            values[(first + i) * set_count + set] = sets[set][i];
        }
    }
}

template <class T>
void copy_values_of_vertex(Array<T>& values, std::size_t vertex, std::size_t per_vertex) {
    if (values.empty()) return;
    for (std::size_t i = 0; i < per_vertex; ++i) {
        const T value = values[vertex * per_vertex + i];
        values.push_back(value);
    }
}

Array<std::uint8_t> find_used(std::span<const Part> parts, Memory* memory) {
    Array<std::uint8_t> used(memory);
    for (const Part& part : parts) {
        const IndexView indices = part.indices;
        const std::size_t first = used.size();
        used.resize(first + part.positions.size(), indices.empty() ? 1 : 0);
        std::uint8_t* own = used.data() + first;
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            own[indices[corner]] = 1;
        }
    }
    return used;
}

/// Calls `visit(vertex, position)` for each used vertex, in model space.
template <class Visit>
void for_each_used(std::span<const Part> parts, std::span<const std::uint8_t> used, Visit visit) {
    Index vertex = 0;
    for (const Part& part : parts) {
        const Affine affine(part.transform);
        const bool is_moved = part.transform != Part{}.transform;
        const View<Vec3> positions = part.positions;
        for (std::size_t i = 0; i < positions.size(); ++i, ++vertex) {
            // Adding zero folds -0 to 0, as the transform would.
            if (used[vertex] != 0) visit(vertex, is_moved ? affine.point(positions[i]) : widen(positions[i]) + Vec3d{});
        }
    }
}

}  // namespace

Index Source::copy_vertex(Index vertex) {
    assert(vertex < normals.size());
    copy_values_of_vertex(normals, vertex, 1);
    copy_values_of_vertex(tangents, vertex, 1);
    copy_values_of_vertex(uvs, vertex, uv_set_count);
    copy_values_of_vertex(colors, vertex, color_set_count);
    copy_values_of_vertex(influences, vertex, 1);
    return count_of(normals) - 1;
}

std::uint64_t Source::fingerprint() const {
    Fingerprint print;
    for (const SourcePart& part : parts) {
        print.add(part.first_triangle, part.slot, part.interior_slot, part.uv_set_count, part.color_set_count);
        print.add(part.material.grain, part.material.grain_axis);
    }
    for (const SourceTriangle& triangle : triangles) {
        print.add(triangle.vertices[0], triangle.vertices[1], triangle.vertices[2]);
    }
    print.add_all(normals);
    print.add_all(tangents);
    print.add_all(uvs);
    print.add_all(colors);
    for (const Influence& influence : influences) {
        for (std::size_t i = 0; i < 4; ++i) {
            print.add(Index{influence.joints[i]}, influence.weights[i]);
        }
    }
    return print.value();
}

void number_materials(Source& source) {
    Array<const Material*> known(source.parts.get_allocator());
    for (SourcePart& part : source.parts) {
        const auto found = std::ranges::find_if(known, [&](const Material* other) { return *other == part.material; });
        part.material_id = static_cast<Index>(found - known.begin());
        if (found == known.end()) known.push_back(&part.material);
    }
}

void copy_source(std::span<const Part> parts, const BakeOptions& options, Source& source) {
    const Material default_material = material_of(options);
    Index vertex_count = 0;
    Index triangle_count = 0;
    bool has_tangents = false;
    bool has_joints = false;
    for (const Part& part : parts) {
        source.parts.push_back({.first_vertex = vertex_count,
                                .first_triangle = triangle_count,
                                .slot = part.slot,
                                .interior_slot = part.interior_slot,
                                .tag = part.tag,
                                .role = part.role,
                                .keep_group = part.keep_group,
                                .material = part.material.value_or(default_material),
                                .has_tangents = !part.tangents.empty(),
                                .uv_set_count = count_of(part.uv_sets),
                                .color_set_count = count_of(part.color_sets)});
        Material& material = source.parts.back().material;
        if (!material.style) material.style = default_material.style;
        vertex_count += count_of(part.positions);
        triangle_count += (part.indices.empty() ? count_of(part.positions) : count_of(part.indices)) / 3;
        has_tangents = has_tangents || !part.tangents.empty();
        has_joints = has_joints || !part.joints.empty();
        source.uv_set_count = std::max(source.uv_set_count, count_of(part.uv_sets));
        source.color_set_count = std::max(source.color_set_count, count_of(part.color_sets));
    }
    number_materials(source);
    source.triangles.resize(triangle_count);
    source.normals.resize(vertex_count);
    source.tangents.resize(has_tangents ? vertex_count : 0, {0, 0, 0, 1});
    source.uvs.resize(std::size_t{vertex_count} * source.uv_set_count);
    source.colors.resize(std::size_t{vertex_count} * source.color_set_count, {1, 1, 1, 1});
    source.influences.resize(has_joints ? vertex_count : 0);

    for (Index index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        const Index first = source.parts[index].first_vertex;
        copy_triangles(part, index, source);
        copy_directions(part, first, source);
        copy_sets(part.uv_sets, first, source.uv_set_count, source.uvs);
        copy_sets(part.color_sets, first, source.color_set_count, source.colors);
        for (Index i = 0; i < part.joints.size(); ++i) {
            const Vec4 weights = part.weights[i];
            source.influences[first + i] = {part.joints[i], {weights.x, weights.y, weights.z, weights.w}};
        }
    }
}

Result<PlacedVertices> place_vertices(std::span<const Part> parts, Memory* scratch) {
    PlacedVertices placed{{}, {}, Array<Vec3>(scratch), find_used(parts, scratch)};
    placed.positions.resize(placed.used.size());

    constexpr double huge = 1e300;
    Vec3d low{huge, huge, huge};
    Vec3d high = -low;
    for_each_used(parts, placed.used, [&](Index /*vertex*/, Vec3d p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    });
    const double diagonal = length(high - low);
    const double farthest = std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
    if (diagonal == 0) return Error{ErrorCode::invalid_input, "the subject has no area: all of it is at one point"};
    // Inertia grows with the fifth power of size, and must fit a float.
    if (diagonal < 1e-6 || diagonal > 1e6 || farthest > 1e12) {
        return Error{ErrorCode::limit_exceeded,
                     "the subject must be from 1e-6 to 1e6 units across, and within 1e12 of the origin; scale it"};
    }

    WorkSpace& space = placed.space;
    space.center = (low + high) / 2;
    while (diagonal / space.scale >= 2) {
        space.scale *= 2;
    }
    while (diagonal / space.scale < 1) {
        space.scale /= 2;
    }
    space.size = static_cast<float>(diagonal / space.scale);
    space.input_noise = static_cast<float>(std::min(1.2e-7 * farthest / space.scale, 1e-3));
    placed.model_bounds = {narrow(low), narrow(high)};
    // The scale is a power of two, so multiplying by its inverse gives the same bits as `to_work`.
    for_each_used(parts, placed.used, [&, center = space.center, factor = 1 / space.scale](Index vertex, Vec3d p) {
        placed.positions[vertex] = narrow((p - center) * factor);
    });
    return placed;
}

}  // namespace sunder::detail
