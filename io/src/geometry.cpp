#include "geometry.hpp"

#include "refusal.hpp"
#include "transform.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>

namespace sunder::io::detail {
namespace {

/// Calls `visit` with each vertex channel that is not empty.
template <class MaybeConstGeometry, class Visit>
void for_each_channel(MaybeConstGeometry& geometry, const Visit& visit) {
    const auto visit_sets = [&](auto& sets) { std::for_each(sets.begin(), sets.end(), visit); };
    visit(geometry.positions);
    if (!geometry.normals.empty()) visit(geometry.normals);
    if (!geometry.tangents.empty()) visit(geometry.tangents);
    visit_sets(geometry.uv_sets);
    visit_sets(geometry.color_sets);
    visit_sets(geometry.joint_sets);
    visit_sets(geometry.weight_sets);
}

/// Makes vertex i a copy of the old vertex `sources[i]`.
void gather_vertices(Geometry& geometry, const std::vector<std::uint32_t>& sources) {
    for_each_channel(geometry, [&](auto& channel) {
        std::remove_reference_t<decltype(channel)> gathered(sources.size());
        for (std::size_t i = 0; i < sources.size(); ++i) {
            gathered[i] = channel[sources[i]];
        }
        channel = std::move(gathered);
    });
}

/// The normal of the triangle that holds entry `corner` of the indices.
Vec3 triangle_normal(const Geometry& geometry, std::size_t corner) {
    const std::size_t first = corner - corner % 3;
    const Vector a = widen(geometry.positions[geometry.indices[first]]);
    const Vector b = widen(geometry.positions[geometry.indices[first + 1]]);
    const Vector c = widen(geometry.positions[geometry.indices[first + 2]]);
    return unit_or(cross(b - a, c - a), {0, 1, 0});
}

bool repair_normals(Geometry& geometry) {
    if (geometry.normals.empty()) return false;
    bool mended = false;
    for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
        Vec3& normal = geometry.normals[geometry.indices[corner]];
        if (is_finite(normal) && normal != Vec3{}) continue;
        normal = triangle_normal(geometry, corner);
        mended = true;
    }
    return mended;
}

template <class T>
bool replace_unusable(std::vector<T>& channel, T replacement) {
    bool replaced = false;
    for (T& value : channel) {
        if (is_finite(value)) continue;
        value = replacement;
        replaced = true;
    }
    return replaced;
}

}  // namespace

void check_geometry(const Geometry& geometry, const std::string& name) {
    const std::size_t count = geometry.positions.size();
    for (const std::uint32_t index : geometry.indices) {
        if (index < count) continue;
        refuse(name + " has an index out of range: " + std::to_string(index) + ", with " + std::to_string(count) +
               " vertices");
    }
    if (!std::all_of(geometry.positions.begin(), geometry.positions.end(),
                     [](Vec3 point) { return is_finite(point); })) {
        refuse(name + " has a position that is NaN or infinite");
    }
}

void repair_channels(Geometry& geometry, const std::string& name, Reading& reading) {
    if (repair_normals(geometry)) reading.warn(name + " has zero or NaN normals; their triangles' own are used");
    if (replace_unusable(geometry.tangents, Vec4{1, 0, 0, 1})) reading.warn(name + " has NaN tangents; they are reset");
    for (std::vector<Vec2>& uvs : geometry.uv_sets) {
        if (replace_unusable(uvs, Vec2{})) reading.warn(name + " has NaN UVs; they are set to zero");
    }
    for (std::vector<Vec4>& colors : geometry.color_sets) {
        if (replace_unusable(colors, Vec4{1, 1, 1, 1})) reading.warn(name + " has NaN colours; they are set to white");
    }
}

void join_vertices(Geometry& geometry) {
    constexpr std::size_t most_streams = 16;  // All that meshoptimizer compares. Joining only saves memory.
    std::vector<meshopt_Stream> streams;
    for_each_channel(geometry, [&](const auto& channel) {
        streams.push_back({channel.data(), sizeof(channel[0]), sizeof(channel[0])});
    });
    if (geometry.indices.empty() || streams.size() > most_streams) return;

    std::vector<std::uint32_t> new_index(geometry.positions.size());
    const std::size_t count =
        meshopt_generateVertexRemapMulti(new_index.data(), geometry.indices.data(), geometry.indices.size(),
                                         new_index.size(), streams.data(), streams.size());
    std::vector<std::uint32_t> sources(count);
    for (std::uint32_t& index : geometry.indices) {
        sources[new_index[index]] = index;
        index = new_index[index];
    }
    gather_vertices(geometry, sources);
}

bool has_unused_vertices(const Geometry& geometry) {
    std::vector<bool> used(geometry.positions.size());
    for (const std::uint32_t index : geometry.indices) {
        used[index] = true;
    }
    return std::find(used.begin(), used.end(), false) != used.end();
}

void split_corners(Geometry& geometry) {
    gather_vertices(geometry, geometry.indices);
    std::iota(geometry.indices.begin(), geometry.indices.end(), 0U);
}

void make_flat_normals(Geometry& geometry) {
    split_corners(geometry);
    geometry.normals.resize(geometry.positions.size());
    for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
        geometry.normals[corner] = triangle_normal(geometry, corner);
    }
    join_vertices(geometry);
}

std::uint64_t byte_count(const Geometry& geometry) {
    std::uint64_t bytes = geometry.indices.size() * sizeof(std::uint32_t);
    for_each_channel(geometry, [&](const auto& channel) { bytes += channel.size() * sizeof(channel[0]); });
    return bytes;
}

}  // namespace sunder::io::detail
