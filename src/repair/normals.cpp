#include "repair/normals.hpp"

#include "base/buffer.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sunder::detail {
namespace {

/// Faces that meet at more than 40 degrees make a crease.
constexpr float crease_cosine = 0.766F;
/// The cosine of 20 degrees. A point whose faces are all that close to their mean normal cannot have a crease.
constexpr float half_crease_cosine = 0.94F;
/// At a point with more faces than this, each keeps its own normal, which avoids comparing every pair.
constexpr std::size_t max_compared_faces = 64;

/// Area-weighted vertex normals, with a flag on each point that may lie on a crease.
struct SmoothNormals {
    SmoothNormals(std::span<const IndexTriple> faces, std::span<const Vec3> positions, Memory* scratch)
        : areas(faces.size(), scratch),
          smooth(positions.size(), WideVec{}, scratch),
          creased(positions.size(), 0, scratch) {
        WideVec* area = areas.data();
        WideVec* sums = smooth.data();
        for (const auto [a, b, c] : faces) {
            const WideVec own = *area++ = area_vector(wide(positions[a]), wide(positions[b]), wide(positions[c]));
            sums[a] += own;
            sums[b] += own;
            sums[c] += own;
        }
        for (WideVec& normal : smooth) {
            normal = unit(normal, wide(0, 1, 0));
        }
        area = areas.data();
        Index* marks = creased.data();
        for (const auto [a, b, c] : faces) {
            const WideVec own = *area++;
            const Vec2 firsts = dot_each(own, sums[a], sums[b]);
            const Vec2 last_and_square = dot_each(own, sums[c], own);
            const float min_dot = half_crease_cosine * std::sqrt(last_and_square.y);
            marks[a] |= firsts.x < min_dot ? 1U : 0U;
            marks[b] |= firsts.y < min_dot ? 1U : 0U;
            marks[c] |= last_and_square.x < min_dot ? 1U : 0U;
        }
    }

    Buffer<WideVec, 0> areas;   ///< Of each face.
    Buffer<WideVec, 0> smooth;  ///< At each point.
    Buffer<Index, 0> creased;   ///< 1 where a point may need several normals instead.
};

/// Gives normals to the corners that meet at one creased point. Corner i of triangle t is numbered 3 t + i.
class CreaseSplitter {
public:
    CreaseSplitter(Source& source, std::span<const WideVec> face_areas, Memory* scratch)
        : source_(source), face_areas_(face_areas), made_(scratch) {}

    void assign_normals(std::span<const Index> corners, WideVec fallback) {
        if (corners.size() > max_compared_faces) {
            for (const Index corner : corners) {
                made_.clear();
                set_normal(corner, plain(unit(face_areas_[corner / 3], fallback)));
            }
            return;
        }
        made_.clear();
        compare_faces(corners, fallback);
        FaceSet summed = 0;
        WideVec normal{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (std::exchange(summed, alike_[i]) != alike_[i]) normal = unit(area_of(summed), WideVec{});
            set_normal(corners[i], plain(length_squared(normal) > 0 ? normal : directions_[i]));
        }
    }

private:
    /// One bit for each face at the point.
    using FaceSet = std::uint64_t;

    void compare_faces(std::span<const Index> corners, WideVec fallback) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            areas_[i] = face_areas_[corners[i] / 3];
            const WideVec direction = directions_[i] = unit(areas_[i], fallback);
            FaceSet own = FaceSet{1} << i;
            for (std::size_t other = 0; other < i; ++other) {
                const FaceSet is_alike = dot(direction, directions_[other]) > crease_cosine ? 1 : 0;
                own |= is_alike << other;
                alike_[other] |= is_alike << i;
            }
            alike_[i] = own;
        }
    }

    WideVec area_of(FaceSet faces) const {
        WideVec sum{};
        for (; faces != 0; faces &= faces - 1) {
            sum += areas_[static_cast<std::size_t>(std::countr_zero(faces))];
        }
        return sum;
    }

    void set_normal(Index corner, Vec3 normal) {
        Index& vertex = source_.triangles[corner / 3].vertices[corner % 3];
        vertex = vertex_with(vertex, normal);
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
    std::span<const WideVec> face_areas_;
    std::array<WideVec, max_compared_faces> areas_{};
    std::array<WideVec, max_compared_faces> directions_{};
    std::array<FaceSet, max_compared_faces> alike_{};  ///< The faces that make no crease with each.
    Array<Edge> made_;                                 ///< From a vertex to a copy of it.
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

    const SmoothNormals found(faces, positions, scratch);
    // Build a linked list of corners for each point. Going backward leaves each list in ascending order.
    Buffer<Index, 0> first_corners(positions.size(), no_index, scratch);
    Buffer<Index, 0> next_corners(3 * faces.size(), scratch);
    Buffer<Index, 0> point_of_vertex(lacks.size(), no_index, scratch);
    for (Index triangle = count_of(faces); triangle-- > 0;) {
        const SourceTriangle& own = source_.triangles[triangle];
        Index lacks_any = 0;
        for (Index i = 3; i-- > 0;) {
            if (lacks[own.vertices[i]] == 0) continue;
            lacks_any = 1;
            const Index point = point_of_vertex[own.vertices[i]] = faces[triangle][i];
            next_corners[3 * triangle + i] = std::exchange(first_corners[point], 3 * triangle + i);
        }
        made_counts_[own.part] += lacks_any;
    }
    for (Index vertex = 0; vertex < point_of_vertex.size(); ++vertex) {
        const Index point = point_of_vertex[vertex];
        if (point != no_index && found.creased[point] == 0) store(source_.normals[vertex], found.smooth[point]);
    }

    CreaseSplitter splitter(source_, found.areas, scratch);
    Array<Index> corners(scratch);
    for (Index point = 0; point < positions.size(); ++point) {
        if (found.creased[point] == 0) continue;
        corners.clear();
        for (Index corner = first_corners[point]; corner != no_index; corner = next_corners[corner]) {
            corners.push_back(corner);
        }
        splitter.assign_normals(corners, found.smooth[point]);
    }
}

void NormalMaker::follow_winding(std::span<const Index> reversed, std::span<const IndexTriple> faces,
                                 std::span<const Vec3> positions, Memory* scratch) {
    for (std::size_t vertex = 0; vertex < source_.normals.size(); ++vertex) {
        if (vertex >= was_given_.size() || was_given_[vertex] == 0) source_.normals[vertex] = {};
    }
    Array<Index> flipped_copy(source_.normals.size(), no_index, scratch);
    for (const Index triangle : reversed) {
        const auto [a, b, c] = faces[triangle];
        const Vec3 area = area_vector(positions[a], positions[b], positions[c]);
        for (Index& vertex : source_.triangles[triangle].vertices) {
            if (dot(source_.normals[vertex], area) >= 0) continue;
            if (flipped_copy[vertex] == no_index) {
                flipped_copy[vertex] = source_.copy_vertex(vertex);
                source_.normals.back() = -source_.normals.back();
                if (!source_.tangents.empty()) source_.tangents.back().w = -source_.tangents.back().w;
            }
            vertex = flipped_copy[vertex];
        }
    }
    make(faces, positions, scratch);
}

}  // namespace sunder::detail
