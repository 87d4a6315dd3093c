#include "bake/normals.hpp"

#include "math/buckets.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// Faces that meet at more than 40 degrees make a crease.
constexpr float crease_cosine = 0.766F;
/// So a point whose faces are all within 20 degrees of their mean has none.
constexpr float half_crease_cosine = 0.94F;
/// Around a busier point, each face keeps its own normal rather than be compared with every other.
constexpr std::size_t most_compared_faces = 64;

inline Vec3 area_of(const IndexTriple& face, std::span<const Vec3> positions) {
    return area_vector(positions[face[0]], positions[face[1]], positions[face[2]]);
}

struct SmoothNormals {
    Array<Vec3> areas;            ///< Of each face.
    Array<Vec3> smooth;           ///< At each point.
    Array<std::uint8_t> creased;  ///< Whether a point may need several normals instead.
};

SmoothNormals find_smooth_normals(std::span<const IndexTriple> faces, std::span<const Vec3> positions,
                                  Memory* scratch) {
    Array<Vec3> smooth(positions.size(), scratch);
    Array<Vec3> areas(faces.size(), scratch);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const Vec3 area = areas[face] = area_of(faces[face], positions);
        for (const Index point : faces[face]) {
            smooth[point] += area;
        }
    }
    for (Vec3& normal : smooth) {
        normal = unit(normal);
    }
    Array<std::uint8_t> creased(positions.size(), 0, scratch);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const Vec3 area = areas[face];
        const float least = half_crease_cosine * length(area);
        for (const Index point : faces[face]) {
            creased[point] |= dot(area, smooth[point]) < least ? 1U : 0U;
        }
    }
    return {std::move(areas), std::move(smooth), std::move(creased)};
}

/// Gives normals to the corners, each numbered 3 t + i, that meet at one creased point.
class CreaseShader {
public:
    CreaseShader(Source& source, std::span<const Vec3> face_areas, Memory* scratch)
        : source_(source), face_areas_(face_areas), areas_(scratch), directions_(scratch), made_(scratch) {}

    void shade(std::span<const Index> corners, Vec3 fallback) {
        areas_.clear();
        directions_.clear();
        made_.clear();
        for (const Index corner : corners) {
            areas_.push_back(face_areas_[corner / 3]);
            directions_.push_back(unit(areas_.back(), fallback));
        }
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (corners.size() > most_compared_faces) made_.clear();
            Index& vertex = source_.triangles[corners[i] / 3].vertices[corners[i] % 3];
            vertex = vertex_with(vertex, normal_of(i));
        }
    }

private:
    Vec3 normal_of(std::size_t face) const {
        if (areas_.size() > most_compared_faces) return directions_[face];
        Vec3 sum;
        for (std::size_t other = 0; other < areas_.size(); ++other) {
            if (dot(directions_[face], directions_[other]) > crease_cosine) sum += areas_[other];
        }
        return unit(sum, directions_[face]);
    }

    Index vertex_with(Index original, Vec3 normal) {
        if (source_.normals[original] == Vec3{}) source_.normals[original] = normal;
        if (source_.normals[original] == normal) return original;
        for (const Edge copy : made_) {
            if (copy.from == original && source_.normals[copy.to] == normal) return copy.to;
        }
        made_.push_back({original, source_.copy_vertex(original)});
        source_.normals.back() = normal;
        return made_.back().to;
    }

    Source& source_;
    std::span<const Vec3> face_areas_;
    Array<Vec3> areas_;
    Array<Vec3> directions_;
    Array<Edge> made_;  ///< From a vertex to a copy of it.
};

}  // namespace

NormalMaker::NormalMaker(Source& source, Memory* memory)
    : source_(source), was_given_(source.normals.size(), memory), made_counts_(source.parts.size(), memory) {
    std::transform(source.normals.begin(), source.normals.end(), was_given_.begin(),
                   [](Vec3 n) { return n != Vec3{}; });
}

void NormalMaker::make(std::span<const IndexTriple> faces, std::span<const Vec3> positions, Memory* scratch) {
    std::fill(made_counts_.begin(), made_counts_.end(), 0);
    Array<std::uint8_t> lacks(source_.normals.size(), scratch);
    std::transform(source_.normals.begin(), source_.normals.end(), lacks.begin(), [](Vec3 n) { return n == Vec3{}; });
    if (std::find(lacks.begin(), lacks.end(), 1) == lacks.end()) return;

    const auto [areas, smooth, creased] = find_smooth_normals(faces, positions, scratch);
    Array<Index> creased_corners(scratch);
    for (Index triangle = 0; triangle < faces.size(); ++triangle) {
        const IndexTriple vertices = source_.triangles[triangle].vertices;
        made_counts_[source_.triangles[triangle].part] += lacks[vertices[0]] | lacks[vertices[1]] | lacks[vertices[2]];
        for (Index i = 0; i < 3; ++i) {
            if (lacks[vertices[i]] == 0) continue;
            if (creased[faces[triangle][i]] != 0) {
                creased_corners.push_back(3 * triangle + i);
            } else {
                source_.normals[vertices[i]] = smooth[faces[triangle][i]];
            }
        }
    }

    const auto point_of = [&](Index i) { return faces[creased_corners[i] / 3][creased_corners[i] % 3]; };
    const Buckets around(count_of(creased_corners), count_of(positions), point_of, scratch);
    CreaseShader shader(source_, areas, scratch);
    Array<Index> corners(scratch);
    for (Index point = 0; point < positions.size(); ++point) {
        if (creased[point] == 0) continue;
        corners.clear();
        for (const Index i : around[point]) {
            corners.push_back(creased_corners[i]);
        }
        shader.shade(corners, smooth[point]);
    }
}

void NormalMaker::follow_winding(std::span<const Index> reversed, std::span<const IndexTriple> faces,
                                 std::span<const Vec3> positions, Memory* scratch) {
    for (std::size_t vertex = 0; vertex < source_.normals.size(); ++vertex) {
        if (vertex >= was_given_.size() || was_given_[vertex] == 0) source_.normals[vertex] = {};
    }
    Array<Index> turned(source_.normals.size(), no_index, scratch);
    for (const Index triangle : reversed) {
        const Vec3 area = area_of(faces[triangle], positions);
        for (Index& vertex : source_.triangles[triangle].vertices) {
            if (dot(source_.normals[vertex], area) >= 0) continue;
            if (turned[vertex] == no_index) {
                turned[vertex] = source_.copy_vertex(vertex);
                source_.normals.back() = -source_.normals.back();
                if (!source_.tangents.empty()) source_.tangents.back().w = -source_.tangents.back().w;
            }
            vertex = turned[vertex];
        }
    }
    make(faces, positions, scratch);
}

}  // namespace sunder::detail
