#include "mesh/mesh_layout.hpp"

#include "base/compiler.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

auto primitive_key(const MeshRun& run) {
    const Primitive& kind = run.kind;
    return std::tie(kind.surface, kind.slot, kind.has_tangents, kind.uv_set_count, kind.color_set_count,
                    kind.one_sided);
}

/// Of one draft.
constexpr std::size_t usual_runs = 4;

/// Splits the drafts' triangles into runs, and sorts the runs by primitive.
class RunFinder {
public:
    RunFinder(const Subject& subject, Array<MeshRun>& runs) : subject_(subject), runs_(runs) {}

    void find(std::span<const Draft* const> drafts) {
        runs_.reserve(drafts.size() * usual_runs);
        for (Index draft = 0; draft < drafts.size(); ++draft) {
            find_skin_runs(drafts[draft]->whole, draft, MeshRun::List::whole);
            find_skin_runs(drafts[draft]->skin, draft, MeshRun::List::skin);
            find_cap_runs(*drafts[draft], draft);
        }
        const auto by_primitive = [](const MeshRun& a, const MeshRun& b) {
            return primitive_key(a) < primitive_key(b);
        };
        if (std::is_sorted(runs_.begin(), runs_.end(), by_primitive)) return;

        const auto order = [](const MeshRun& run) {
            return std::tuple_cat(primitive_key(run), std::tie(run.draft, run.list, run.first));
        };
        std::sort(runs_.begin(), runs_.end(), [&](const MeshRun& a, const MeshRun& b) { return order(a) < order(b); });
    }

private:
    Primitive interior_kind(Surface surface, Index shell) const {
        return {.surface = surface,
                .slot = subject_.part_of_shell(shell).interior_slot,
                .has_tangents = true,
                .uv_set_count = 1};
    }

    Primitive kind_of(Index shell, Index part_index) const {
        if (part_index == no_index) {
            // A hollowed shell that was closed has no hole to patch. All that it has gained is the wall of its cavity.
            return interior_kind(subject_.shells[shell].thickness > 0 ? Surface::cut : Surface::patch, shell);
        }
        const SourcePart& part = subject_.source.parts[part_index];
        return {.surface = subject_.shells[shell].sheet ? Surface::sheet : Surface::skin,
                .slot = part.slot,
                .has_tangents = part.has_tangents,
                .uv_set_count = part.uv_set_count,
                .color_set_count = part.color_set_count,
                .one_sided = subject_.shells[shell].one_sided};
    }

    /// Its shell, and its part unless it is a patch.
    std::pair<Index, Index> owner_of(Index face) const {
        return {subject_.shell_of_source[face],
                subject_.is_patch(face) ? no_index : subject_.source.triangles[face].part};
    }

    template <class Triangles>
    void find_skin_runs(const Triangles& triangles, Index draft, MeshRun::List list) {
        const bool has_one_owner =
            subject_.shells.size() == 1 && subject_.source.parts.size() == 1 && subject_.patch_normals.empty();
        for (Index first = 0, end = 0; first < triangles.size(); first = end) {
            const auto owner = owner_of(triangles[first].source);
            end = has_one_owner ? count_of(triangles) : first + 1;
            while (end < triangles.size() && owner_of(triangles[end].source) == owner) {
                ++end;
            }
            runs_.push_back({kind_of(owner.first, owner.second), draft, list, first, end});
        }
    }

    void find_cap_runs(const Draft& draft, Index place) {
        const std::span<const CapTriangle> triangles = draft.caps;
        for (auto first = triangles.begin(), end = first; first != triangles.end(); first = end) {
            const auto shell_of = [&](const CapTriangle& triangle) { return draft.solid->caps[triangle.cap].shell; };
            const Index shell = shell_of(*first);
            end = std::find_if(first, triangles.end(),
                               [&](const CapTriangle& other) { return shell_of(other) != shell; });
            runs_.push_back({interior_kind(Surface::cut, shell), place, MeshRun::List::caps,
                             static_cast<Index>(first - triangles.begin()),
                             static_cast<Index>(end - triangles.begin())});
        }
    }

    const Subject& subject_;
    Array<MeshRun>& runs_;
};

/// An entry in the linked list of the vertices at one point. The key tells those vertices apart.
struct MadeVertex {
    std::uint64_t key = 0;
    Index earlier = no_index;
};

struct QuarterCorner {
    std::size_t quarter = 0;
    std::size_t corner = 0;
};

/// The four triangles that `subdivide` makes of one have six distinct points. This lists where each is first used.
constexpr std::array<QuarterCorner, 6> first_uses{{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {2, 0}}};

/// Deduplicates vertices while it writes indices: a corner gets a new vertex only if no equal one exists at its point.
struct VertexNumberer {
    /// Whether the vertex belongs to the current primitive or cap. Adding 1 wraps `no_index` to 0, so that never does.
    bool can_share(Index vertex) const { return vertex + 1 > first_shared; }

    /// Looks for a vertex at `point` for which `is_same` holds. If it finds one, it writes its index and returns true.
    template <class IsSame>
    SUNDER_FORCE_INLINE bool share(Index point, IsSame is_same) {
        constexpr int longest_search = 8;
        Index vertex = latest_vertices[point];
        for (int step = 0; step < longest_search && can_share(vertex); ++step, vertex = made[vertex].earlier) {
            if (!is_same(vertex)) continue;
            *next_index++ = vertex;
            return true;
        }
        return false;
    }

    SUNDER_FORCE_INLINE void add(Index point, std::uint64_t key, const VertexOrigin& origin) {
        const Index vertex = *next_index++ = vertex_count++;
        made[vertex] = {key, std::exchange(latest_vertices[point], vertex)};
        points[vertex] = point;
        origins[vertex] = origin;
    }

    SUNDER_FORCE_INLINE bool share_key(Index point, std::uint64_t key) {
        return share(point, [&](Index vertex) { return made[vertex].key == key; });
    }

    /// The key of a vertex that lies on the source edge between two vertices, or at one vertex if they are equal.
    static std::uint64_t key_between(Index low, Index high) { return (std::uint64_t{high} << 32U) | low; }

    SUNDER_FORCE_INLINE void share_or_add(Index point, std::uint64_t key, const VertexOrigin& origin) {
        const Index latest = latest_vertices[point];
        if (can_share(latest) && made[latest].key == key) {
            *next_index++ = latest;
        } else if (!can_share(latest) || !share_key(point, key)) {
            add(point, key, origin);
        }
    }

    void number_whole(std::span<const Triangle> triangles, const Source& source) {
        for (const auto& [corners, face] : triangles) {
            const auto [a, b, c] = source.triangles[face].vertices;
            share_or_add(corners[0], key_between(a, a), {{1, 0, 0}, face, a});
            share_or_add(corners[1], key_between(b, b), {{0, 1, 0}, face, b});
            share_or_add(corners[2], key_between(c, c), {{0, 0, 1}, face, c});
        }
    }

    /// A vertex on a source edge is shared with the triangle across that edge, unless the two use different source
    /// vertices there, as at a UV seam.
    SUNDER_FORCE_INLINE void number_skin_corner(const Corner& corner, Index face, const IndexTriple& vertices) {
        // All ones, which is `no_index`, where the corner's barycentric coordinate for that vertex is 0.
        const auto mask = [](float weight) { return static_cast<Index>(weight > 0) - 1; };
        const Index a = vertices[0] | mask(corner.barycentric.x);
        const Index b = vertices[1] | mask(corner.barycentric.y);
        const Index c = vertices[2] | mask(corner.barycentric.z);
        const Index low = std::min({a, b, c});
        const Index high = std::max({a + 1, b + 1, c + 1}) - 1;
        share_or_add(corner.point, key_between(low, high), {corner.barycentric, face, low == high ? low : no_index});
    }

    void number_skin(std::span<const SkinTriangle> triangles, const Source& source) {
        const SkinTriangle* last = nullptr;
        for (const SkinTriangle& triangle : triangles) {
            const auto& [a, b, c] = triangle.corners;
            const IndexTriple& vertices = source.triangles[triangle.source].vertices;
            const bool continues_fan = last != nullptr && last->source == triangle.source &&
                                       last->corners[0].point == a.point && last->corners[2].point == b.point;
            if (continues_fan) {
                next_index[0] = next_index[-3];
                next_index[1] = next_index[-1];
                next_index += 2;
            } else {
                number_skin_corner(a, triangle.source, vertices);
                number_skin_corner(b, triangle.source, vertices);
            }
            number_skin_corner(c, triangle.source, vertices);
            last = &triangle;
        }
    }

    void number_patch(const SkinTriangle& triangle, const Subject& subject) {
        const Vec3 normal = subject.patch_normals[triangle.source - subject.source.triangles.size()];
        const auto has_normal = [&](Index vertex) { return origins[vertex].barycentric_or_normal == normal; };
        for (const Corner& corner : triangle.corners) {
            if (!share(corner.point, has_normal)) add(corner.point, 0, {normal, triangle.source});
        }
    }

    /// Branchless, since whether a point is new to its cap is unpredictable.
    SUNDER_FORCE_INLINE Index cap_vertex(Index point) {
        const bool is_new = !can_share(latest_vertices[point]);
        const Index vertex = latest_vertices[point] = is_new ? vertex_count : latest_vertices[point];
        points[vertex_count] = point;
        vertex_count += is_new ? 1 : 0;
        return vertex;
    }

    void number_cap(std::span<const CapTriangle> triangles) {
        for (const CapTriangle& triangle : triangles) {
            for (const Index point : triangle.points) {
                *next_index++ = cap_vertex(point);
            }
        }
    }

    /// Writes the indices of the four quarters, from their six vertices in the order of `first_uses`.
    SUNDER_FORCE_INLINE void index_quarters(const std::array<Index, 6>& vertices) {
        const auto [a, ab, ca, b, bc, c] = vertices;
        for (const Index vertex : {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca}) {
            *next_index++ = vertex;
        }
    }

    void number_quartered_cap(std::span<const CapTriangle> triangles) {
        assert(triangles.size() % 4 == 0);
        for (std::size_t first = 0; first < triangles.size(); first += 4) {
            const CapTriangle* quarters = &triangles[first];
            std::array<Index, 6> vertices;
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                vertices[i] = cap_vertex(quarters[first_uses[i].quarter].points[first_uses[i].corner]);
            }
            index_quarters(vertices);
        }
    }

    void number_quartered_skin(std::span<const SkinTriangle> triangles, const Source& source) {
        assert(triangles.size() % 4 == 0);
        for (std::size_t first = 0; first < triangles.size(); first += 4) {
            const SkinTriangle* quarters = &triangles[first];
            const Index face = quarters->source;
            std::array<Index, 6> vertices;
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                const Corner& corner = quarters[first_uses[i].quarter].corners[first_uses[i].corner];
                number_skin_corner(corner, face, source.triangles[face].vertices);
                vertices[i] = *--next_index;
            }
            index_quarters(vertices);
        }
    }

    void number_faceted_cap(std::span<const CapTriangle> triangles, const Draft& draft) {
        const Vec3* normal = &draft.facet_normals[static_cast<std::size_t>(triangles.data() - draft.caps.data())];
        for (const CapTriangle& triangle : triangles) {
            const auto has_normal = [&](Index vertex) { return origins[vertex].barycentric_or_normal == *normal; };
            for (const Index point : triangle.points) {
                if (!share(point, has_normal)) add(point, 0, {*normal});
            }
            ++normal;
        }
    }

    void number_caps(std::span<const CapTriangle> triangles, const Draft& draft) {
        for (auto first = triangles.begin(), end = first; first != triangles.end(); first = end) {
            const Index cap = first->cap;
            end = std::find_if(first, triangles.end(), [cap](const CapTriangle& other) { return other.cap != cap; });
            first_shared = vertex_count;
            if (draft.quartered) {
                number_quartered_cap({first, end});
            } else if (!draft.facet_normals.empty()) {
                number_faceted_cap({first, end}, draft);
            } else {
                number_cap({first, end});
            }
            for (Index vertex = first_shared; vertex < vertex_count; ++vertex) {
                origins[vertex].face = cap;
            }
        }
    }

    void number(const MeshRun& run, const Draft& draft, const Subject& subject) {
        const auto own = [&](const auto& list) { return std::span(list).subspan(run.first, run.end - run.first); };
        if (run.list == MeshRun::List::caps) return number_caps(own(draft.caps), draft);
        const bool is_whole = run.list == MeshRun::List::whole;
        if (run.kind.surface == Surface::skin || run.kind.surface == Surface::sheet) {
            if (is_whole) return number_whole(own(draft.whole), subject.source);
            if (draft.quartered) return number_quartered_skin(own(draft.skin), subject.source);
            return number_skin(own(draft.skin), subject.source);
        }
        for (Index i = run.first; i < run.end; ++i) {
            number_patch(
                is_whole ? SkinTriangle{with_barycentrics(draft.whole[i]), draft.whole[i].source} : draft.skin[i],
                subject);
        }
    }

    Index* next_index = nullptr;
    Index* points = nullptr;
    VertexOrigin* origins = nullptr;
    MadeVertex* made = nullptr;
    Index* latest_vertices = nullptr;  ///< For each point of the current draft, the head of its list of vertices.
    Index vertex_count = 0;
    Index first_shared = 0;  ///< Earlier vertices belong to another primitive or cap.
};

Index count_triangles(std::span<const Draft* const> drafts) {
    Index count = 0;
    for (const Draft* draft : drafts) {
        count += draft->triangle_count();
    }
    return count;
}

}  // namespace

MeshLayout::MeshLayout(std::span<const Draft* const> drafts, const Subject& subject, Mesh& mesh, Memory* scratch)
    : triangle_count(count_triangles(drafts)),
      runs(scratch),
      points(3 * triangle_count, scratch),
      origins(3 * triangle_count, scratch) {
    mesh.primitives.clear();
    mesh.indices.resize(3 * triangle_count);
    if (triangle_count == 0) return;
    RunFinder(subject, runs).find(drafts);

    Buffer<Index, 16> first_points(drafts.size(), scratch);
    Index point_count = 0;
    for (std::size_t draft = 0; draft < drafts.size(); ++draft) {
        first_points[draft] = std::exchange(point_count, point_count + count_of(drafts[draft]->points));
    }
    Buffer<Index> latest_vertices(point_count, no_index, scratch);
    Buffer<MadeVertex, 0> made(points.size(), scratch);
    VertexNumberer numberer{mesh.indices.data(), points.data(), origins.data(), made.data()};

    Index index_count = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        MeshRun& run = runs[i];
        if (i == 0 || primitive_key(run) != primitive_key(runs[i - 1])) {
            mesh.primitives.push_back(run.kind);
            mesh.primitives.back().first_index = index_count;
            mesh.primitives.back().first_vertex = numberer.first_shared = vertex_count;
        }
        numberer.latest_vertices = &latest_vertices[first_points[run.draft]];
        numberer.number(run, *drafts[run.draft], subject);
        run.first_vertex = std::exchange(vertex_count, numberer.vertex_count);
        run.end_vertex = vertex_count;
        index_count += 3 * (run.end - run.first);
        assert(numberer.next_index == mesh.indices.data() + index_count);

        Primitive& primitive = mesh.primitives.back();
        primitive.index_count = index_count - primitive.first_index;
        primitive.vertex_count = vertex_count - primitive.first_vertex;
    }
}

}  // namespace sunder::detail
