#include "rough/roughen.hpp"

#include "geometry/outline.hpp"
#include "geometry/triangulate.hpp"
#include "mesh/relief.hpp"
#include "rough/facet_cutter.hpp"
#include "rough/refill_skin.hpp"
#include "rough/skin_walk.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace sunder::detail {
namespace {

class Roughener {
public:
    Roughener(const Solid& solid, std::span<const OpenFace> faces, const CrackField& field, const Subject& subject,
              Memory* scratch)
        : solid_(solid),
          faces_(faces),
          field_(field),
          mesh_(field.skin()),
          subject_(subject),
          scratch_(scratch),
          draft_(points_of(solid, scratch)),
          cutter_(draft_, field.lattices(), faces, scratch),
          skin_points_(draft_, mesh_, scratch),
          moves_(scratch),
          detours_(32, scratch),
          bent_edges_(scratch),
          outline_(scratch),
          own_points_(scratch),
          own_places_(scratch),
          triangles_(scratch) {}

    std::optional<Draft> run(Index cap_count) {
        cutter_.keep_holes_straight(std::span(solid_.caps).first(cap_count));
        const Array<SkinRimEdge> flat_rim = find_rim(solid_, mesh_, scratch_);
        const Array<SkinRimEdge> knotted_rim = with_knots(flat_rim);
        for (Index cap = 0; cap < cap_count; ++cap) {
            cutter_.add_cap(solid_, cap);
        }
        moves_.resize(draft_.points.size());

        const std::optional<Array<SkinRimEdge>> rim = slid(knotted_rim);
        if (!rim || !refill_skin({flat_rim, *rim}, mesh_, skin_points_, draft_, draft_.own_whole, scratch_)) return {};
        draft_.whole = draft_.own_whole;

        const Array<float> sinks = find_sinks(solid_, subject_, scratch_);
        for (std::span<const Facet> rest = cutter_.facets(); !rest.empty();) {
            const Index cap = rest[0].cap;
            const auto end = std::ranges::find_if(rest, [&](const Facet& facet) { return facet.cap != cap; });
            write_cap({rest.begin(), end}, sinks[cap]);
            rest = {end, rest.end()};
        }
        return std::move(draft_);
    }

private:
    /// What becomes of a point of the flat fragment.
    struct Move {
        Index point = no_index;  ///< The draft's point that takes its place, once that is known.
        SkinPlace place;         ///< Of that point, if it is on the skin.
        Vec3 correction;         ///< From where the field alone would have put it, back onto curved skin.
    };

    /// An edge of the flat rim that is not where the field alone would put it.
    struct BentEdge {
        Edge edge;
        Aabb reach;
    };

    static Draft points_of(const Solid& solid, Memory* scratch) {
        Draft draft(scratch);
        draft.solid = &solid;
        append(draft.points, solid.points);
        append(draft.influences, solid.influences);
        return draft;
    }

    Array<SkinRimEdge> with_knots(std::span<const SkinRimEdge> rim) {
        Array<SkinRimEdge> links(scratch_);
        links.reserve(2 * rim.size());
        for (const SkinRimEdge& edge : rim) {
            const Vec3 start = draft_.points[edge.from.point];
            const float span = length(draft_.points[edge.to.point] - start);
            Corner last = edge.from;
            cutter_.for_each_link({edge.from.point, edge.to.point}, shell_of(edge), [&](Edge link) {
                Corner next = edge.to;
                if (link.to != edge.to.point) {
                    const float fraction = length(draft_.points[link.to] - start) / span;
                    next = {link.to, lerp(edge.from.barycentric, edge.to.barycentric, fraction)};
                }
                links.push_back({std::exchange(last, next), next, edge.source});
            });
        }
        return links;
    }

    Index shell_of(const SkinRimEdge& edge) const { return subject_.table().shell_of(edge.source); }

    Vec3 offset_of(Index point, Index shell) {
        const float freedom = freedom_at(faces_, shell, draft_.points[point]);
        return freedom == 0 ? Vec3{} : field_.offset_at(shell, cutter_.coordinates_of(point, shell)) * freedom;
    }

    const Move& slide(const Corner& corner, const SkinRimEdge& edge) {
        Move& move = moves_[corner.point];
        if (move.point != no_index) return move;
        const SkinPlace start{edge.source, corner.barycentric};
        move = {start.corner() != no_index ? skin_points_.point_at(start) : corner.point, start, {}};
        const Vec3 offset = offset_of(corner.point, shell_of(edge));
        if (offset == Vec3{}) return move;

        const Vec3 target = draft_.points[corner.point] + offset;
        const SkinPlace end = nearest_place(mesh_, start, target);
        if (!mesh_.is_on_border(start) && !mesh_.is_on_border(end)) move = {skin_points_.point_at(end), end, {}};
        const Vec3 correction = draft_.points[move.point] - target;
        if (length(correction) > 16 * rounding_noise) move.correction = correction;
        return move;
    }

    /// Moves each point of the rim, and joins them again over the surface. Empty if two cannot be joined.
    std::optional<Array<SkinRimEdge>> slid(std::span<const SkinRimEdge> flat) {
        Array<SkinRimEdge> rim(scratch_);
        rim.reserve(2 * flat.size());
        SkinPathFinder finder(mesh_, scratch_);
        Array<Index> between(scratch_);
        for (const SkinRimEdge& edge : flat) {
            const Move& from = slide(edge.from, edge);
            const Move& to = slide(edge.to, edge);
            // A point that stays is named in this edge's own triangle, since there is no way across a border.
            const auto place_of = [&](const Move& move, const Corner& corner) {
                const bool stays = draft_.points[move.point] == draft_.points[corner.point];
                return stays ? SkinPlace{edge.source, corner.barycentric} : move.place;
            };
            const std::span<const SkinStep> steps = finder.find(place_of(from, edge.from), place_of(to, edge.to));
            if (steps.empty()) return {};

            between.clear();
            Index last = from.point;
            for (const SkinStep& step : steps) {
                const Index next =
                    &step == &steps.back() ? to.point : between.emplace_back(skin_points_.point_at(step.to));
                rim.push_back({{last, step.from.barycentric}, {next, step.to.barycentric}, step.from.source});
                last = next;
            }
            if (!between.empty()) detours_.set({edge.from.point, edge.to.point}, between);
        }
        return rim;
    }

    /// Lists the cap's edges whose ends were brought back onto the skin.
    void find_bent_edges(std::span<const Facet> facets, float reach) {
        bent_edges_.clear();
        for (const Facet& facet : facets) {
            for (const Edge edge : cutter_.edges_of(facet)) {
                const Move& from = moves_[edge.from];
                const Move& to = moves_[edge.to];
                if (from.place.source == no_index || to.place.source == no_index) continue;
                if (from.correction == Vec3{} && to.correction == Vec3{}) continue;
                const Vec3 a = draft_.points[edge.from];
                const Vec3 b = draft_.points[edge.to];
                bent_edges_.push_back({edge, Aabb{min(a, b), max(a, b)}.grown(reach)});
            }
        }
    }

    /// A point near the rim takes some of the rim's correction, or it could come out through the skin.
    Vec3 correction_near(Vec3 point, float reach) const {
        float nearest = reach;
        Vec3 correction;
        for (const auto& [edge, box] : bent_edges_) {
            if (!box.contains(point)) continue;
            const Vec3 from = draft_.points[edge.from];
            const Vec3 along = draft_.points[edge.to] - from;
            const float square = length_squared(along);
            const float fraction = square > 0 ? std::clamp(dot(point - from, along) / square, 0.0F, 1.0F) : 0;
            const float gap = length(from + along * fraction - point);
            if (gap >= nearest) continue;
            nearest = gap;
            correction = lerp(moves_[edge.from].correction, moves_[edge.to].correction, fraction);
        }
        return correction * (1 - nearest / reach);
    }

    void write_cap(std::span<const Facet> facets, float sink) {
        const Cap& cap = solid_.caps[facets[0].cap];
        const float reach = facets.size() > 1 ? field_.lattices()[cap.shell].pitch() / 2 : 0;
        const std::size_t first_triangle = draft_.caps.size();
        if (reach > 0) find_bent_edges(facets, reach);
        for (const Facet& facet : facets) {
            for (const Edge edge : cutter_.edges_of(facet)) {
                Move& move = moves_[edge.from];
                if (move.point != no_index) continue;
                Vec3& point = draft_.points[edge.from];
                const Vec3 offset = offset_of(edge.from, cap.shell);
                move.point = edge.from;
                if (cutter_.is_inner(edge.from)) {
                    move.correction = correction_near(point, reach);
                    point += move.correction - cap.plane.normal * sink;
                }
                point += offset;
            }
            write_facet(facet, cap);
        }
        if (sink > 0 && facets.size() == 1) sink_triangles(first_triangle, cap.plane.normal * sink);
    }

    /// A cap of one facet has no inner point to sink, so each of its triangles is given one.
    void sink_triangles(std::size_t first, Vec3 depth) {
        const std::size_t end = draft_.caps.size();
        for (std::size_t i = first; i < end; ++i) {
            const auto [points, cap] = draft_.caps[i];
            const Vec3 normal = draft_.facet_normals[i];
            const Index middle = draft_.add_mean_point(points);
            draft_.points[middle] += -depth;
            draft_.caps[i].points[2] = middle;
            for (std::size_t side = 1; side < 3; ++side) {
                draft_.caps.push_back({{points[side], points[(side + 1) % 3], middle}, cap});
                draft_.facet_normals.push_back(normal);
            }
        }
    }

    void write_facet(const Facet& facet, const Cap& cap) {
        outline_.clear();
        bool is_flat = true;
        const auto moved = [&](Index point) { return point < moves_.size() ? moves_[point].point : point; };
        for (const Edge edge : cutter_.edges_of(facet)) {
            is_flat = is_flat && moves_[edge.from].correction == Vec3{};
            const bool is_on_skin = moves_[edge.from].place.source != no_index;
            const auto add = [&](Edge link) {
                if (moved(link.from) != moved(link.to)) outline_.push_back({moved(link.from), moved(link.to)});
            };
            is_on_skin ? detours_.for_each_link(edge, add) : add(edge);
        }
        if (outline_.empty()) return;

        Vec3 normal = cap.plane.normal;
        if (cap.kind == CapKind::crack) {
            Vec3d sum;
            const Vec3d origin = widen(draft_.points[outline_[0].from]);
            for (const auto [from, to] : outline_) {
                sum += area_vector(origin, widen(draft_.points[from]), widen(draft_.points[to]));
            }
            normal = narrow(unit(sum, widen(normal)));
        }
        triangles_.clear();
        if (is_flat || outline_.size() == 3) {
            triangulate(draft_.points, outline_, normal, triangles_, scratch_);
        } else {
            fill_as_other_side_does(normal, cap.plane.normal);
        }
        for (const IndexTriple& triangle : triangles_) {
            draft_.caps.push_back({triangle, facet.cap});
            draft_.facet_normals.push_back(normal);
        }
    }

    /// A facet that is not quite flat fits the other side of its crack only if both have the same triangles. So it is
    /// filled in an order, and from a side, that depend on its corners' places alone.
    void fill_as_other_side_does(Vec3 normal, Vec3 cap_normal) {
        const bool is_reversed = component(cap_normal, major_axis(cap_normal)) < 0;
        const auto is_before = [&](Index a, Index b) {
            const Vec3 p = draft_.points[a];
            const Vec3 q = draft_.points[b];
            return std::tie(p.x, p.y, p.z, a) < std::tie(q.x, q.y, q.z, b);
        };
        own_points_.resize(outline_.size());
        std::ranges::transform(outline_, own_points_.begin(), &Edge::from);
        std::sort(own_points_.begin(), own_points_.end(), is_before);
        own_places_.resize(own_points_.size());
        std::ranges::transform(own_points_, own_places_.begin(), [&](Index point) { return draft_.points[point]; });

        const auto local = [&](Index point) {
            return static_cast<Index>(std::ranges::lower_bound(own_points_, point, is_before) - own_points_.begin());
        };
        for (Edge& edge : outline_) {
            edge = is_reversed ? Edge{local(edge.to), local(edge.from)} : Edge{local(edge.from), local(edge.to)};
        }
        std::sort(outline_.begin(), outline_.end());
        triangulate(own_places_, outline_, is_reversed ? -normal : normal, triangles_, scratch_);
        for (auto& [a, b, c] : triangles_) {
            std::tie(a, b, c) = std::tuple{own_points_[a], own_points_[b], own_points_[c]};
            if (is_reversed) std::swap(b, c);
        }
    }

    const Solid& solid_;
    std::span<const OpenFace> faces_;
    const CrackField& field_;
    const SkinMesh& mesh_;
    const Subject& subject_;
    Memory* scratch_;

    Draft draft_;
    FacetCutter cutter_;
    SkinPoints skin_points_;
    Array<Move> moves_;   ///< For the solid's points and the knots. Those on the skin keep their flat places too.
    EdgeChains detours_;  ///< For an edge of the flat rim, where it crosses edges of the surface once it has slid.

    // Working memory.
    Array<BentEdge> bent_edges_;
    Array<Edge> outline_;
    Array<Index> own_points_;
    Array<Vec3> own_places_;
    PlainArray<IndexTriple> triangles_;
};

}  // namespace

std::optional<Draft> roughen(const Solid& solid, Index cap_count, std::span<const OpenFace> faces,
                             const CrackField& field, const Subject& subject, Memory* scratch) {
    const auto attempt = [&](std::span<const OpenFace> some) {
        return Roughener(solid, some, field, subject, scratch).run(cap_count);
    };
    if (std::optional<Draft> draft = attempt(faces)) return draft;

    // Shells do not affect each other, so only those that fail alone need stay flat.
    Array<OpenFace> rest(faces.begin(), faces.end(), scratch);
    Array<OpenFace> own(scratch);
    Array<OpenFace> sound(scratch);
    while (!rest.empty()) {
        const auto is_own = [shell = rest[0].shell](const OpenFace& face) { return face.shell == shell; };
        own.clear();
        std::ranges::copy_if(rest, std::back_inserter(own), is_own);
        std::erase_if(rest, is_own);
        if (attempt(own)) append(sound, own);
    }
    return attempt(sound);
}

}  // namespace sunder::detail
