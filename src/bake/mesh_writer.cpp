#include "bake/mesh_writer.hpp"

#include "math/hash.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

Vec2 weighted(Vec2 a, Vec2 b, Vec2 c, Vec3 weights) {
    return {dot(Vec3{a.x, b.x, c.x}, weights), dot(Vec3{a.y, b.y, c.y}, weights)};
}

Vec3 weighted(Vec3 a, Vec3 b, Vec3 c, Vec3 weights) {
    return a * weights.x + b * weights.y + c * weights.z;
}

Vec4 weighted(Vec4 a, Vec4 b, Vec4 c, Vec3 weights) {
    const Vec3 first = weighted(xyz(a), xyz(b), xyz(c), weights);
    return {first.x, first.y, first.z, dot(Vec3{a.w, b.w, c.w}, weights)};
}

template <class T>
T value_at(const Array<T>& values, std::size_t set, std::size_t set_count, const IndexTriple& vertices, Vec3 weights) {
    const auto value = [&](std::size_t corner) { return values[vertices[corner] * set_count + set]; };
    return weighted(value(0), value(1), value(2), weights);
}

/// Triangles that follow each other in one of the draft's lists, and belong to one primitive.
struct Run {
    enum class List : std::uint8_t { whole, skin, caps };

    auto primitive_key() const {
        return std::tie(kind.surface, kind.slot, kind.has_tangents, kind.uv_set_count, kind.color_set_count);
    }

    Primitive kind;
    Index draft = 0;
    List list = List::whole;
    Index first = 0;
    Index end = 0;
};

class MeshWriter {
public:
    MeshWriter(std::span<const Draft> drafts, const Subject& subject, bool with_sources, Mesh& mesh, Memory* scratch)
        : drafts_(drafts),
          subject_(subject),
          source_(subject.source),
          with_sources_(with_sources),
          mesh_(mesh),
          origin_(subject.space.to_work(widen(mesh.origin))),
          scale_(static_cast<float>(subject.space.scale)),
          runs_(scratch),
          first_points_(scratch),
          latest_vertices_(scratch),
          made_(scratch) {}

    void write() {
        clear_mesh();
        find_runs();
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            if (i == 0 || runs_[i].primitive_key() != runs_[i - 1].primitive_key()) {
                mesh_.primitives.push_back(runs_[i].kind);
                mesh_.primitives.back().first_index = index_count();
                mesh_.primitives.back().first_vertex = first_vertex_ = count_of(mesh_.positions);
            }
            write_run(runs_[i]);
            Primitive& primitive = mesh_.primitives.back();
            primitive.index_count = index_count() - primitive.first_index;
            primitive.vertex_count = count_of(mesh_.positions) - primitive.first_vertex;
        }
    }

private:
    /// What tells apart the vertices at one point, and the vertex that was made there before.
    struct Made {
        IndexTriple key{};
        Index earlier = no_index;
    };

    void clear_mesh() {
        std::size_t expected = 0;
        std::size_t triangle_count = 0;
        Index point_count = 0;
        for (const Draft& draft : drafts_) {
            expected += draft.points.size() + draft.points.size() / 8 + 3 * draft.solid->cap_edges.size() / 2;
            triangle_count += draft.whole.size() + draft.skin.size() + draft.caps.size();
            first_points_.push_back(std::exchange(point_count, point_count + count_of(draft.points)));
        }
        latest_vertices_.resize(point_count, no_index);

        const auto reset = [expected](auto& channel, bool is_used) {
            channel.clear();
            if (is_used) channel.reserve(expected);
        };
        mesh_.uv_sets.resize(std::max(source_.uv_set_count, Index{1}));
        mesh_.color_sets.resize(source_.color_set_count);
        reset(mesh_.positions, true);
        reset(mesh_.normals, true);
        reset(mesh_.tangents, true);
        reset(mesh_.joints, !source_.influences.empty());
        reset(mesh_.weights, !source_.influences.empty());
        reset(mesh_.sources, with_sources_);
        reset(made_, true);
        for (auto& set : mesh_.uv_sets) {
            reset(set, true);
        }
        for (auto& set : mesh_.color_sets) {
            reset(set, true);
        }
        mesh_.primitives.clear();
        mesh_.indices.resize(3 * triangle_count);
        next_index_ = mesh_.indices.data();
    }

    Index index_count() const { return static_cast<Index>(next_index_ - mesh_.indices.data()); }

    Primitive interior_kind(Surface surface, Index shell) const {
        return {.surface = surface,
                .slot = subject_.part_of_shell(shell).interior_slot,
                .has_tangents = true,
                .uv_set_count = 1};
    }

    Primitive kind_of(Index shell, Index part_index) const {
        if (part_index == no_index) return interior_kind(Surface::patch, shell);
        const SourcePart& part = source_.parts[part_index];
        return {.surface = subject_.shells[shell].sheet ? Surface::sheet : Surface::skin,
                .slot = part.slot,
                .has_tangents = part.has_tangents,
                .uv_set_count = part.uv_set_count,
                .color_set_count = part.color_set_count};
    }

    template <class Triangles>
    void find_skin_runs(const Triangles& triangles, Index draft, Run::List list) {
        std::pair last{no_index, no_index};
        for (Index i = 0; i < triangles.size(); ++i) {
            const Index source = triangles[i].source;
            const std::pair owner{subject_.shell_of_source[source],
                                  subject_.is_patch(source) ? no_index : source_.triangles[source].part};
            if (owner != last) runs_.push_back({kind_of(owner.first, owner.second), draft, list, i, i});
            last = owner;
            ++runs_.back().end;
        }
    }

    void find_cap_runs(Index draft) {
        const Array<CapTriangle>& triangles = drafts_[draft].caps;
        for (Index i = 0; i < triangles.size(); ++i) {
            if (i == 0 || triangles[i].cap != triangles[i - 1].cap) {
                const Index shell = drafts_[draft].solid->caps[triangles[i].cap].shell;
                runs_.push_back({interior_kind(Surface::cut, shell), draft, Run::List::caps, i, i});
            }
            ++runs_.back().end;
        }
    }

    void find_runs() {
        for (Index draft = 0; draft < drafts_.size(); ++draft) {
            find_skin_runs(drafts_[draft].whole, draft, Run::List::whole);
            find_skin_runs(drafts_[draft].skin, draft, Run::List::skin);
            find_cap_runs(draft);
        }
        const auto order = [](const Run& run) {
            return std::tuple_cat(run.primitive_key(), std::tie(run.draft, run.list, run.first));
        };
        std::sort(runs_.begin(), runs_.end(), [&](const Run& a, const Run& b) { return order(a) < order(b); });
    }

    void write_run(const Run& run) {
        draft_ = &drafts_[run.draft];
        latest_vertex_ = &latest_vertices_[first_points_[run.draft]];
        if (run.list == Run::List::caps)
            return write_cap(std::span(draft_->caps).subspan(run.first, run.end - run.first));
        const bool is_whole = run.list == Run::List::whole;
        for (Index i = run.first; i < run.end; ++i) {
            if (run.kind.surface == Surface::patch) {
                write_patch(is_whole ? SkinTriangle{with_weights(draft_->whole[i]), draft_->whole[i].source}
                                     : draft_->skin[i]);
            } else if (is_whole) {
                write_whole(draft_->whole[i], run.kind);
            } else {
                write_skin(draft_->skin[i], run.kind);
            }
        }
    }

    /// Indexes the vertex that this primitive has at `point` for `key`. Returns true if the caller must now add it.
    bool needs_vertex(Index point, const IndexTriple& key) {
        constexpr int longest_search = 8;
        Index vertex = latest_vertex_[point];
        for (int step = 0; step < longest_search && vertex != no_index && vertex >= first_vertex_; ++step) {
            const Made& made = made_[vertex];
            if (made.key[0] == key[0] && made.key[1] == key[1] && made.key[2] == key[2]) {
                *next_index_++ = vertex;
                return false;
            }
            vertex = made.earlier;
        }
        *next_index_++ = count_of(made_);
        made_.push_back({key, std::exchange(latest_vertex_[point], count_of(made_))});
        return true;
    }

    void write_whole(const Triangle& triangle, const Primitive& kind) {
        const IndexTriple& vertices = source_.triangles[triangle.source].vertices;
        for (std::size_t i = 0; i < 3; ++i) {
            // Most corners repeat the vertex that was last made at their point.
            const Index latest = latest_vertex_[triangle.points[i]];
            if (latest != no_index && latest >= first_vertex_ && made_[latest].key[0] == vertices[i]) {
                *next_index_++ = latest;
            } else if (needs_vertex(triangle.points[i], {vertices[i], no_index, no_index})) {
                add_skin_vertex(with_weights(triangle)[i], triangle.source, vertices[i], kind);
            }
        }
    }

    /// A vertex on a source edge is shared with the triangle across it, unless a seam runs there.
    void write_skin(const SkinTriangle& triangle, const Primitive& kind) {
        const IndexTriple& vertices = source_.triangles[triangle.source].vertices;
        for (const Corner& corner : triangle.corners) {
            const Index a = corner.weights.x != 0 ? vertices[0] : no_index;
            const Index b = corner.weights.y != 0 ? vertices[1] : no_index;
            const Index c = corner.weights.z != 0 ? vertices[2] : no_index;
            const IndexTriple key{std::min({a, b, c}), std::max(std::min(a, b), std::min(std::max(a, b), c)),
                                  std::max({a, b, c})};
            if (needs_vertex(corner.point, key))
                add_skin_vertex(corner, triangle.source, key[1] == no_index ? key[0] : no_index, kind);
        }
    }

    /// `own_vertex` is the source vertex that the corner is, if it is one.
    void add_skin_vertex(const Corner& corner, Index face, Index own_vertex, const Primitive& kind) {
        const SourceTriangle& triangle = source_.triangles[face];
        const IndexTriple& vertices = triangle.vertices;
        const bool is_own = own_vertex != no_index;
        const Vec3 normal =
            is_own ? source_.normals[own_vertex] : unit(value_at(source_.normals, 0, 1, vertices, corner.weights));
        add_point(corner.point, normal,
                  kind.has_tangents ? value_at(source_.tangents, 0, 1, vertices, corner.weights) : Vec4{});

        for (std::size_t set = 0; set < mesh_.uv_sets.size(); ++set) {
            const bool has_set = set < kind.uv_set_count;
            mesh_.uv_sets[set].push_back(
                has_set ? value_at(source_.uvs, set, source_.uv_set_count, vertices, corner.weights) : Vec2{});
        }
        for (std::size_t set = 0; set < mesh_.color_sets.size(); ++set) {
            mesh_.color_sets[set].push_back(
                value_at(source_.colors, set, source_.color_set_count, vertices, corner.weights));
        }
        if (!source_.influences.empty())
            add_influence(is_own ? source_.influences[own_vertex] : influence_at(corner, triangle));
        if (with_sources_) {
            const SourcePart& part = source_.parts[triangle.part];
            const auto [first, second, third] = corner.weights;
            const Vec3 weights = triangle.reversed ? Vec3{first, third, second} : corner.weights;
            mesh_.sources.push_back({triangle.part, face - part.first_triangle, weights, part.tag});
        }
    }

    /// The point's own, which the cap there has too, so that the two stay sealed in every pose. But where the source
    /// itself comes apart when posed, the skin follows its triangle.
    Influence influence_at(const Corner& corner, const SourceTriangle& triangle) const {
        if (!triangle.moves_apart) return draft_->influences[corner.point];
        const auto of = [&](std::size_t i) { return source_.influences[triangle.vertices[i]]; };
        const auto [first, second, third] = corner.weights;
        return blend(blend(of(0), of(1), first + second > 0 ? second / (first + second) : 0), of(2), third);
    }

    /// Planar UVs run along `across`, and the same plane always gets the same ones.
    struct Projection {
        Projection(Vec3 plane_normal, Index of_shell)
            : normal(plane_normal), across(perpendicular(normal)), down(cross(across, normal)), shell(of_shell) {}

        Vec3 normal;
        Vec3 across;
        Vec3 down;
        Index shell;
    };

    void write_patch(const SkinTriangle& triangle) {
        const Vec3 normal = subject_.patch_normals[triangle.source - source_.triangles.size()];
        const Projection projection(normal, subject_.shell_of_source[triangle.source]);
        const IndexTriple key{bits_of(normal.x), bits_of(normal.y), bits_of(normal.z)};
        for (const Corner& corner : triangle.corners) {
            if (needs_vertex(corner.point, key)) add_interior_vertex(corner.point, normal, projection);
        }
    }

    void write_cap(std::span<const CapTriangle> triangles) {
        const Cap& cap = draft_->solid->caps[triangles[0].cap];
        const Projection projection(cap.plane.normal, cap.shell);
        for (const CapTriangle& triangle : triangles) {
            const auto [a, b, c] = triangle.points;
            const bool is_facet = draft_->faceted && std::max({a, b, c}) >= draft_->solid->points.size();
            const Vec3 normal =
                is_facet ? unit(area_vector(draft_->points[a], draft_->points[b], draft_->points[c]), projection.normal)
                         : projection.normal;
            const IndexTriple key{triangle.cap, is_facet ? index_count() : no_index, no_index};
            for (const Index point : triangle.points) {
                if (needs_vertex(point, key)) add_interior_vertex(point, normal, projection);
            }
        }
    }

    void add_interior_vertex(Index point, Vec3 normal, const Projection& projection) {
        const Vec4 tangent{projection.across.x, projection.across.y, projection.across.z, 1};
        if (draft_->roundings.empty() && normal == projection.normal) {
            add_frame(point, normal, tangent);
        } else {
            add_point(point, normal, tangent);
        }
        const Vec3 place = draft_->points[point] * scale_;
        for (auto& set : mesh_.uv_sets) {
            set.push_back({dot(place, projection.across), dot(place, projection.down)});
        }
        for (auto& set : mesh_.color_sets) {
            set.push_back({1, 1, 1, 1});
        }
        if (!source_.influences.empty()) add_influence(draft_->influences[point]);
        if (with_sources_) {
            const Index part = subject_.shells[projection.shell].part;
            mesh_.sources.push_back({.part = part, .tag = source_.parts[part].tag});
        }
    }

    void add_point(Index point, Vec3 normal, Vec4 tangent) {
        if (!draft_->roundings.empty()) {
            normal = unit(lerp(normal, draft_->roundings[point].normal, draft_->roundings[point].share), normal);
        }
        const Vec3 upright = reject(xyz(tangent), normal);
        const Vec3 along = length_squared(upright) > 1e-6F ? unit(upright) : perpendicular(normal);
        add_frame(point, normal, {along.x, along.y, along.z, tangent.w < 0 ? -1.0F : 1.0F});
    }

    /// The normal and the tangent must be unit vectors at right angles.
    void add_frame(Index point, Vec3 normal, Vec4 tangent) {
        mesh_.positions.push_back((draft_->points[point] - origin_) * scale_);
        mesh_.normals.push_back(normal);
        mesh_.tangents.push_back(tangent);
    }

    void add_influence(const Influence& influence) {
        mesh_.joints.push_back(influence.joints);
        mesh_.weights.push_back(
            {influence.weights[0], influence.weights[1], influence.weights[2], influence.weights[3]});
    }

    std::span<const Draft> drafts_;
    const Subject& subject_;
    const Source& source_;
    bool with_sources_;
    Mesh& mesh_;
    Vec3 origin_;
    float scale_;

    Array<Run> runs_;
    Index* next_index_ = nullptr;
    Index first_vertex_ = 0;     ///< Of the primitive in hand.
    Array<Index> first_points_;  ///< Where each draft starts in `latest_vertices_`.
    Array<Index> latest_vertices_;
    Array<Made> made_;

    // Of the run in hand.
    const Draft* draft_ = nullptr;
    Index* latest_vertex_ = nullptr;
};

}  // namespace

void write_mesh(std::span<const Draft> drafts, const Subject& subject, bool with_sources, Mesh& mesh, Memory* scratch) {
    MeshWriter(drafts, subject, with_sources, mesh, scratch).write();
}

}  // namespace sunder::detail
