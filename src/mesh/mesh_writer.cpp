#include "mesh/mesh_writer.hpp"

#include "math/wide_vec.hpp"
#include "mesh/frames.hpp"
#include "mesh/mesh_layout.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

Vec2 weighted(Vec2 a, Vec2 b, Vec2 c, Vec3 barycentric) {
    return {dot(Vec3{a.x, b.x, c.x}, barycentric), dot(Vec3{a.y, b.y, c.y}, barycentric)};
}

WideVec weighted(const Vec3& a, const Vec3& b, const Vec3& c, Vec3 barycentric) {
    return wide(a) * barycentric.x + wide(b) * barycentric.y + wide(c) * barycentric.z;
}

Vec4 weighted(Vec4 a, Vec4 b, Vec4 c, Vec3 barycentric) {
    const Vec3 first = plain(weighted(xyz(a), xyz(b), xyz(c), barycentric));
    return {first.x, first.y, first.z, dot(Vec3{a.w, b.w, c.w}, barycentric)};
}

/// The direction of u on a face: along the grain, so that a texture's fibres are, unless the face is end grain.
WideVec u_direction(const Vec3& normal, const Vec3& grain) {
    constexpr float min_square = 0.1F;
    const Vec3 in_plane = reject(grain, normal);
    return length_squared(in_plane) > min_square ? wide(unit(in_plane)) : perpendicular(wide(normal));
}

/// Planar UV mapping for caps and patches. It depends only on the normal and the grain, so coplanar faces get
/// continuous UVs.
struct Projection {
    Projection(const Vec3& plane_normal, const Vec3& grain, float scale)
        : normal(wide(plane_normal)),
          across(u_direction(plane_normal, grain)),
          u_step(across * scale),
          v_step(cross(across, normal) * scale) {}

    Vec2 uv_of(WideVec place) const { return dot_each(place, u_step, v_step); }

    WideVec normal;
    WideVec across;
    WideVec u_step;
    WideVec v_step;
};

/// Writes the attributes of one run's vertices. Their normals and tangents may still need `finish_frames`.
class RunWriter {
public:
    RunWriter(const MeshRun& run, const Draft& draft, const MeshLayout& layout, const Subject& subject, WideVec origin,
              Mesh& mesh)
        : run_(run),
          draft_(draft),
          subject_(subject),
          source_(subject.source),
          mesh_(mesh),
          points_(layout.points.data()),
          origins_(layout.origins.data()),
          draft_points_(draft.points.data()),
          positions_(mesh.positions.data()),
          normals_(mesh.normals.data()),
          tangents_(mesh.tangents.data()),
          origin_(origin),
          first_(run.first_vertex),
          end_(run.end_vertex),
          scale_(static_cast<float>(subject.space.scale)) {}

    void write() {
        if (run_.list == MeshRun::List::caps) return write_caps();
        if (run_.kind.surface == Surface::patch || run_.kind.surface == Surface::cut) return write_patches();
        write_skin();
    }

private:
    template <class T>
    auto weighted_at(const Array<T>& values, std::size_t set, std::size_t set_count, const VertexOrigin& at) const {
        const IndexTriple& vertices = source_.triangles[at.face].vertices;
        const auto value = [&](std::size_t corner) -> const T& { return values[vertices[corner] * set_count + set]; };
        return weighted(value(0), value(1), value(2), at.barycentric_or_normal);
    }

    template <class T>
    void copy_channel(const Array<T>& values, std::size_t set, std::size_t set_count, std::vector<T>& out) const {
        for (std::size_t vertex = first_; vertex < end_; ++vertex) {
            const VertexOrigin& at = origins_[vertex];
            out[vertex] = at.own_vertex != no_index ? values[at.own_vertex * set_count + set]
                                                    : weighted_at(values, set, set_count, at);
        }
    }

    template <class T>
    void fill(std::vector<T>& channel, const T& value) const {
        std::fill(channel.begin() + first_, channel.begin() + end_, value);
    }

    void write_skin() {
        if (run_.kind.has_tangents) copy_channel(source_.tangents, 0, 1, mesh_.tangents);
        for (std::size_t vertex = first_; vertex < end_; ++vertex) {
            const VertexOrigin& at = origins_[vertex];
            const WideVec normal = at.own_vertex != no_index ? wide(source_.normals[at.own_vertex])
                                                             : weighted_at(source_.normals, 0, 1, at);
            write_position(vertex);
            store(normals_[vertex], normal);
            if (run_.kind.has_tangents) {
                tangents_[vertex].w = tangents_[vertex].w < 0 ? -1 : 1;
            } else {
                store(tangents_[vertex], cross(normal, axis_apart_from(normal)), 1);
            }
        }
        for (std::size_t set = 0; set < mesh_.uv_sets.size(); ++set) {
            if (set < run_.kind.uv_set_count) {
                copy_channel(source_.uvs, set, source_.uv_set_count, mesh_.uv_sets[set]);
            } else {
                fill(mesh_.uv_sets[set], {});
            }
        }
        for (std::size_t set = 0; set < mesh_.color_sets.size(); ++set) {
            copy_channel(source_.colors, set, source_.color_set_count, mesh_.color_sets[set]);
        }
        for (std::size_t vertex = first_; vertex < end_ && !mesh_.joints.empty(); ++vertex) {
            write_influence(vertex, skin_influence(vertex));
        }
        for (std::size_t vertex = first_; vertex < end_ && !mesh_.sources.empty(); ++vertex) {
            mesh_.sources[vertex] = skin_source(origins_[vertex]);
        }
    }

    /// A vertex that a cut made takes its point's skinning weights. The cap there has the same, so the two stay sealed
    /// in every pose. But where the source itself comes apart when posed, the weights are interpolated in its triangle.
    Influence skin_influence(std::size_t vertex) const {
        const VertexOrigin& at = origins_[vertex];
        if (at.own_vertex != no_index) return source_.influences[at.own_vertex];
        const SourceTriangle& triangle = source_.triangles[at.face];
        if (!triangle.moves_apart) return draft_.influences[points_[vertex]];
        const auto of = [&](std::size_t i) { return source_.influences[triangle.vertices[i]]; };
        const auto [first, second, third] = at.barycentric_or_normal;
        return blend(blend(of(0), of(1), first + second > 0 ? second / (first + second) : 0), of(2), third);
    }

    VertexSource skin_source(const VertexOrigin& at) const {
        const SourceTriangle& triangle = source_.triangles[at.face];
        const SourcePart& part = source_.parts[triangle.part];
        const auto [first, second, third] = at.barycentric_or_normal;
        const Vec3 barycentric = triangle.reversed ? Vec3{first, third, second} : at.barycentric_or_normal;
        return {triangle.part, at.face - part.first_triangle, barycentric, part.tag};
    }

    void write_caps() {
        const std::span<const Cap> caps = draft_.solid->caps;
        Vec2* uvs = mesh_.uv_sets[0].data();
        for (std::size_t vertex = first_; vertex < end_;) {
            const Index cap = origins_[vertex].face;
            const Projection projection(caps[cap].plane.normal, subject_.grain_of_shell[caps[cap].shell], scale_);
            for (; vertex < end_ && origins_[vertex].face == cap; ++vertex) {
                uvs[vertex] = projection.uv_of(write_position(vertex));
                store(normals_[vertex], projection.normal);
                store(tangents_[vertex], projection.across, 1);
            }
        }
        if (!draft_.facet_normals.empty()) write_facets();
        write_interior_channels(caps[draft_.caps[run_.first].cap].shell);
    }

    /// A facet that is steep, as a splinter's side is, gets a projection of its own, or the texture would be smeared.
    void write_facets() {
        constexpr float min_cosine = 0.6F;
        for (std::size_t vertex = first_; vertex < end_; ++vertex) {
            const Cap& cap = draft_.solid->caps[origins_[vertex].face];
            const Vec3 normal = normals_[vertex] = origins_[vertex].barycentric_or_normal;
            if (dot(normal, cap.plane.normal) >= min_cosine) continue;
            const Projection projection(normal, subject_.grain_of_shell[cap.shell], scale_);
            mesh_.uv_sets[0][vertex] = projection.uv_of(wide(draft_points_[points_[vertex]]));
            store(tangents_[vertex], projection.across, 1);
        }
    }

    void write_patches() {
        for (std::size_t vertex = first_; vertex < end_; ++vertex) {
            const Vec3 grain = subject_.grain_of_shell[subject_.shell_of_source[origins_[vertex].face]];
            const Projection projection(origins_[vertex].barycentric_or_normal, grain, scale_);
            mesh_.uv_sets[0][vertex] = projection.uv_of(write_position(vertex));
            store(normals_[vertex], projection.normal);
            store(tangents_[vertex], projection.across, 1);
        }
        if (first_ < end_) write_interior_channels(subject_.shell_of_source[origins_[first_].face]);
    }

    /// Also returns the vertex's position in work space.
    WideVec write_position(std::size_t vertex) const {
        const WideVec place = wide(draft_points_[points_[vertex]]);
        store(positions_[vertex], (place - origin_) * scale_);
        return place;
    }

    void write_interior_channels(Index shell) {
        for (std::size_t set = 1; set < mesh_.uv_sets.size(); ++set) {
            std::copy_n(mesh_.uv_sets[0].begin() + first_, end_ - first_, mesh_.uv_sets[set].begin() + first_);
        }
        for (std::vector<Vec4>& set : mesh_.color_sets) {
            fill(set, {1, 1, 1, 1});
        }
        for (std::size_t vertex = first_; vertex < end_ && !mesh_.joints.empty(); ++vertex) {
            write_influence(vertex, draft_.influences[points_[vertex]]);
        }
        const Index part = subject_.shells[shell].part;
        if (!mesh_.sources.empty()) fill(mesh_.sources, {.part = part, .tag = source_.parts[part].tag});
    }

    void write_influence(std::size_t vertex, const Influence& influence) {
        const auto [a, b, c, d] = influence.weights;
        mesh_.joints[vertex] = influence.joints;
        mesh_.weights[vertex] = {a, b, c, d};
    }

    const MeshRun& run_;
    const Draft& draft_;
    const Subject& subject_;
    const Source& source_;
    Mesh& mesh_;

    // Raw pointers, because the compiler would reload a container's pointer after every store.
    const Index* points_;
    const VertexOrigin* origins_;
    const Vec3* draft_points_;
    Vec3* positions_;
    Vec3* normals_;
    Vec4* tangents_;

    WideVec origin_;
    Index first_;
    Index end_;
    float scale_;
};

/// Old contents are not cleared, since every element is about to be overwritten.
void size_channels(Mesh& mesh, std::size_t count, const Source& source, bool with_sources) {
    const std::size_t skinned_count = source.influences.empty() ? 0 : count;
    mesh.positions.resize(count);
    mesh.normals.resize(count);
    mesh.tangents.resize(count);
    mesh.joints.resize(skinned_count);
    mesh.weights.resize(skinned_count);
    mesh.sources.resize(with_sources ? count : 0);
    mesh.uv_sets.resize(std::max(source.uv_set_count, Index{1}));
    mesh.color_sets.resize(source.color_set_count);
    for (std::vector<Vec2>& set : mesh.uv_sets) {
        set.resize(count);
    }
    for (std::vector<Vec4>& set : mesh.color_sets) {
        set.resize(count);
    }
}

/// Orthonormalises all frames but those of flat caps, which need nothing. Runs are short, so consecutive runs of one
/// draft are done together.
void finish_runs(std::span<const Draft* const> drafts, const MeshLayout& layout, Mesh& mesh) {
    const auto is_flat = [&](const MeshRun& run) {
        const Draft& draft = *drafts[run.draft];
        return run.list == MeshRun::List::caps && draft.facet_normals.empty() && draft.roundings.empty();
    };
    for (auto run = layout.runs.begin(); run != layout.runs.end(); ++run) {
        if (is_flat(*run)) continue;
        const Index first = run->first_vertex;
        while (run + 1 != layout.runs.end() && run[1].draft == run->draft && !is_flat(run[1])) {
            ++run;
        }
        const auto own = [&](auto& channel) { return std::span(channel).subspan(first, run->end_vertex - first); };
        finish_frames({own(mesh.normals), own(mesh.tangents), own(layout.points), drafts[run->draft]->roundings});
    }
}

}  // namespace

void write_mesh(std::span<const Draft* const> drafts, const Subject& subject, bool with_sources, Mesh& mesh,
                Memory* scratch) {
    const MeshLayout layout(drafts, subject, mesh, scratch);
    size_channels(mesh, layout.vertex_count, subject.source, with_sources);
    const auto [x, y, z] = subject.space.to_work(widen(mesh.origin));
    const WideVec origin = wide(x, y, z);
    for (const MeshRun& run : layout.runs) {
        RunWriter(run, *drafts[run.draft], layout, subject, origin, mesh).write();
    }
    finish_runs(drafts, layout, mesh);
}

}  // namespace sunder::detail
