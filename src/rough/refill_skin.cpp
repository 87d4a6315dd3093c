// The rim's edges within one source triangle are closed into an outline by stretches of that triangle's own perimeter.
// How many times each stretch is taken follows from a running sum around the perimeter, up to one whole number: the
// triangle's "level". Two triangles must take the edge between them equally often, so one level fixes its neighbours',
// and a flood fill carries them on to the triangles that the rim has swept over. All of this is done by index and with
// signs, so the skin is closed even where a rim crosses itself.
#include "rough/refill_skin.hpp"

#include "geometry/outline.hpp"
#include "geometry/triangulate.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

/// The area of the triangle between corner 0 and an edge, as a fraction of the source triangle.
double swept_fraction(const Corner& from, const Corner& to) {
    return double{from.barycentric.y} * to.barycentric.z - double{from.barycentric.z} * to.barycentric.y;
}

class SkinRefiller {
public:
    SkinRefiller(const SkinMesh& mesh, SkinPoints& points, Draft& draft, Memory* scratch)
        : mesh_(mesh),
          points_(points),
          draft_(draft),
          solid_(*draft.solid),
          scratch_(scratch),
          faces_(scratch),
          face_of_source_(solid_.triangles.size() + 2 * solid_.polygons.size(), scratch),
          next_edges_(scratch),
          stops_(scratch),
          rings_(scratch),
          queue_(scratch),
          charges_(scratch),
          barycentrics_(scratch),
          outline_(scratch),
          triangles_(scratch) {}

    bool refill(const RimChange& rim, PlainArray<Triangle>& whole) {
        rim_ = rim.after;
        add_old_skin(rim.before);
        add_new_rim();
        std::sort(stops_.begin(), stops_.end());
        const auto is_same = [](const Stop& a, const Stop& b) { return a.edge == b.edge && a.point == b.point; };
        stops_.erase(std::unique(stops_.begin(), stops_.end(), is_same), stops_.end());

        const Index known_count = count_of(faces_);
        for (Index face = 0; face < known_count; ++face) {
            if (faces_[face].is_cut && !make_ring(faces_[face])) return false;
        }
        for (Index face = 0; face < known_count; ++face) {
            if (faces_[face].first_edge != no_index && !faces_[face].has_level) level_band(face);
        }
        if (!flood()) return false;
        write(whole);
        return mismatch_ == 0;
    }

private:
    struct Face {
        Index source = 0;
        double old_fraction = 0;  ///< How much of it the fragment had.
        bool is_cut = false;      ///< A rim has or had a point in it. Any other is had whole or not at all.
        bool has_level = false;
        int level = 0;
        Index first_edge = no_index;   ///< The head of its list in `next_edges_`.
        std::array<Index, 4> sides{};  ///< Where each starts in `rings_`, and where the last ends.
    };

    /// A point of the rim on an edge of the surface.
    struct Stop {
        Index edge = 0;      ///< The lower of its half-edges.
        float fraction = 0;  ///< Along that half-edge.
        Index point = 0;

        friend auto operator<=>(const Stop&, const Stop&) = default;
    };

    /// A stretch of a triangle's perimeter, up to the start of the next.
    struct Stretch {
        Corner start;
        int count = 0;  ///< How many times the outline takes it, at level 0.
    };

    Index face_of(Index source) {
        Index& place = face_of_source_.at(source, 0);
        if (place == no_index) {
            place = count_of(faces_);
            faces_.push_back({.source = source});
        }
        return place;
    }

    /// Adds to a sum in which opposed edges cancel. It goes by their places, as whoever looks at the mesh will.
    void count_edge(Index from, Index to, int times) {
        const auto key_at = [&](Index point) {
            Fingerprint print;
            print.add(draft_.points[point]);
            return print.value() ^ (print.value() >> 29U);
        };
        const std::uint64_t start = key_at(from);
        const std::uint64_t end = key_at(to);
        mismatch_ += static_cast<std::uint64_t>(times) * (start * std::rotl(end, 31) - end * std::rotl(start, 31));
    }

    void count_triangle(const IndexTriple& corners, int times) {
        for (std::size_t i = 0; i < 3; ++i) {
            count_edge(corners[i], corners[(i + 1) % 3], times);
        }
    }

    void add_stop(const Corner& corner, Index source) {
        const SkinPlace place{source, corner.barycentric};
        mesh_.for_each_name(place, [&](const SkinPlace& name) { faces_[face_of(name.source)].is_cut = true; });
        const Index side = place.side();
        if (side == no_index) return;
        const Index half = 3 * source + side;
        const Index twin = mesh_.twin_of(half);
        stops_.push_back({std::min(half, twin), place.weight(half < twin ? (side + 1) % 3 : side), corner.point});
    }

    void add_old_skin(std::span<const SkinRimEdge> old_rim) {
        for (const Triangle& triangle : solid_.triangles) {
            if (mesh_.has(triangle.source)) faces_[face_of(triangle.source)].old_fraction = 1;
        }
        for (const Polygon& polygon : solid_.polygons) {
            if (!mesh_.has(polygon.source)) continue;
            const Index face = face_of(polygon.source);
            faces_[face].is_cut = true;
            const Corner* last = &solid_.corners_of(polygon).back();
            for (const Corner& corner : solid_.corners_of(polygon)) {
                faces_[face].old_fraction += swept_fraction(*last, corner);
                count_edge(last->point, corner.point, -1);
                // What lies across a border stays as it is, so its points must too.
                if (mesh_.is_on_border({polygon.source, corner.barycentric})) add_stop(corner, polygon.source);
                last = &corner;
            }
        }
        for (const SkinRimEdge& edge : old_rim) {
            faces_[face_of(edge.source)].is_cut = true;
            count_edge(edge.from.point, edge.to.point, 1);
        }
    }

    void add_new_rim() {
        for (const SkinRimEdge& edge : rim_) {
            Face& face = faces_[face_of(edge.source)];
            face.is_cut = true;
            next_edges_.push_back(std::exchange(face.first_edge, count_of(next_edges_)));
            count_edge(edge.from.point, edge.to.point, -1);
            add_stop(edge.from, edge.source);
        }
    }

    template <class Visit>
    void for_each_rim_edge(const Face& face, Visit visit) const {
        for (Index edge = face.first_edge; edge != no_index; edge = next_edges_[edge]) {
            visit(rim_[edge]);
        }
    }

    void add_side_to_ring(Index half) {
        const SkinPlace corner = place_on_edge(half, 1, 0);
        rings_.push_back({{points_.point_at(corner), corner.barycentric}});
        const Index edge = std::min(half, mesh_.twin_of(half));
        const std::ptrdiff_t first = std::ssize(rings_);
        for (auto stop = std::ranges::lower_bound(stops_, edge, {}, &Stop::edge);
             stop != stops_.end() && stop->edge == edge; ++stop) {
            const float rest = 1 - stop->fraction;
            const SkinPlace place =
                edge == half ? place_on_edge(half, rest, stop->fraction) : place_on_edge(half, stop->fraction, rest);
            rings_.push_back({{stop->point, place.barycentric}});
        }
        if (edge != half) std::reverse(rings_.begin() + first, rings_.end());
    }

    /// False if a rim ends inside the triangle.
    bool make_ring(Face& face) {
        for (Index side = 0; side < 3; ++side) {
            face.sides[side] = count_of(rings_);
            add_side_to_ring(3 * face.source + side);
        }
        face.sides[3] = count_of(rings_);

        charges_.resize(draft_.points.size());
        for_each_rim_edge(face, [&](const SkinRimEdge& edge) {
            --charges_[edge.from.point];
            ++charges_[edge.to.point];
        });
        int running = 0;
        for (Index i = face.sides[0]; i < face.sides[3]; ++i) {
            rings_[i].count = running += std::exchange(charges_[rings_[i].start.point], 0);
        }
        bool is_closed = true;
        for_each_rim_edge(face, [&](const SkinRimEdge& edge) {
            is_closed = is_closed && charges_[edge.from.point] == 0 && charges_[edge.to.point] == 0;
        });
        return is_closed;
    }

    /// Calls `visit(from, to, count)` for each stretch of its perimeter.
    template <class Visit>
    void for_each_stretch(const Face& face, Visit visit) const {
        for (Index i = face.sides[0]; i < face.sides[3]; ++i) {
            const Index next = i + 1 < face.sides[3] ? i + 1 : face.sides[0];
            visit(rings_[i].start, rings_[next].start, rings_[i].count + face.level);
        }
    }

    int count_at_start(const Face& face, Index side) const {
        return face.level + (face.is_cut ? rings_[face.sides[side]].count : 0);
    }

    /// Gives levels to the cut triangles that are joined to this one.
    void level_band(Index first) {
        queue_.assign(1, first);
        faces_[first].has_level = true;
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const Face& face = faces_[queue_[next]];
            for (Index side = 0; side < 3; ++side) {
                const Index twin = mesh_.twin_of(3 * face.source + side);
                const Index place = twin == no_index ? no_index : face_of_source_.find(twin / 3, 0);
                if (place == no_index || !faces_[place].is_cut || faces_[place].has_level) continue;
                Face& other = faces_[place];
                other.level = count_at_start(face, side) - rings_[other.sides[twin % 3 + 1] - 1].count;
                other.has_level = true;
                queue_.push_back(place);
            }
        }
        const int shift = best_shift();
        for (const Index face : queue_) {
            faces_[face].level += shift;
        }
    }

    /// What to add to the band's levels, so that the fragment has between none and all of each triangle. If that leaves
    /// a doubt, as where the rim runs along edges, they stay nearest to how they were.
    int best_shift() const {
        constexpr double cost_of_excess = 8;
        constexpr int max_shift = 4;
        std::array<double, 2 * max_shift + 1> costs{};
        for (const Index place : queue_) {
            const Face& face = faces_[place];
            double fraction = 0;
            for_each_rim_edge(face, [&](const SkinRimEdge& edge) { fraction += swept_fraction(edge.from, edge.to); });
            for_each_stretch(face, [&](const Corner& from, const Corner& to, int count) {
                fraction += count * swept_fraction(from, to);
            });
            for (std::size_t i = 0; i < costs.size(); ++i) {
                const double shifted = fraction + static_cast<double>(i) - max_shift;
                costs[i] +=
                    cost_of_excess * std::max({-shifted, shifted - 1, 0.0}) + std::abs(shifted - face.old_fraction);
            }
        }
        return static_cast<int>(std::ranges::min_element(costs) - costs.begin()) - max_shift;
    }

    bool takes_level(Index source, int level) const {
        const Index place = face_of_source_.find(source, 0);
        if (place == no_index) return level != 0;
        const Face& face = faces_[place];
        return !face.has_level && (face.is_cut || face.old_fraction != level);
    }

    /// Spreads from the rim, as far as anything changes. False if too many come out folded.
    bool flood() {
        constexpr int max_folded = 32;
        int folded = 0;
        queue_.clear();
        for (Index face = 0; face < faces_.size(); ++face) {
            if (faces_[face].has_level) queue_.push_back(face);
        }
        for (std::size_t next = 0; next < queue_.size() && folded <= max_folded; ++next) {
            const Face face = faces_[queue_[next]];
            for (Index side = 0; side < 3; ++side) {
                const Index twin = mesh_.twin_of(3 * face.source + side);
                if (twin == no_index) continue;
                const int level = count_at_start(face, side);
                if (!takes_level(twin / 3, level)) continue;
                queue_.push_back(face_of(twin / 3));
                faces_[queue_.back()].level = level;
                faces_[queue_.back()].has_level = true;
                folded += level == 0 || level == 1 ? 0 : 1;
            }
        }
        for (Face& face : faces_) {
            if (face.is_cut && !std::exchange(face.has_level, true)) face.level = face.old_fraction > 0.5 ? 1 : 0;
        }
        return folded <= max_folded;
    }

    void write(PlainArray<Triangle>& whole) {
        for (const Triangle& triangle : solid_.triangles) {
            if (!mesh_.has(triangle.source) || !faces_[face_of(triangle.source)].has_level) {
                whole.push_back(triangle);
            } else {
                count_triangle(triangle.points, -1);
            }
        }
        for (const Polygon& polygon : solid_.polygons) {
            const auto corners = solid_.corners_of(polygon);
            for (Index i = 2; i < polygon.count && !mesh_.has(polygon.source); ++i) {
                draft_.skin.push_back({{corners[0], corners[i - 1], corners[i]}, polygon.source});
            }
        }
        for (const Face& face : faces_) {
            if (face.first_edge != no_index || face.sides[3] - face.sides[0] > 3) {
                write_outline(face);
            } else if (face.level != 0) {
                write_whole(face, whole);
            }
        }
    }

    void write_whole(const Face& face, PlainArray<Triangle>& whole) {
        Triangle triangle{.source = face.source};
        for (Index i = 0; i < 3; ++i) {
            triangle.points[i] = points_.point_at(place_on_edge(3 * face.source + i, 1, 0));
        }
        count_triangle(triangle.points, face.level);
        const auto [a, b, c] = with_barycentrics(triangle);
        for (int copy = 0; copy < face.level; ++copy) {
            whole.push_back(triangle);
        }
        for (int copy = 0; copy > face.level; --copy) {
            draft_.skin.push_back({{a, c, b}, face.source});
        }
    }

    void write_outline(const Face& face) {
        barycentrics_.resize(draft_.points.size());
        outline_.clear();
        const auto add = [&](const Corner& from, const Corner& to) {
            barycentrics_[from.point] = from.barycentric;
            if (from.point != to.point) outline_.push_back({from.point, to.point});
        };
        for_each_rim_edge(face, [&](const SkinRimEdge& edge) { add(edge.from, edge.to); });
        for_each_stretch(face, [&](const Corner& from, const Corner& to, int count) {
            for (int copy = 0; copy < std::abs(count); ++copy) {
                count > 0 ? add(from, to) : add(to, from);
            }
        });
        cancel_opposed(outline_);

        const auto [a, b, c] = mesh_.corners_of(face.source);
        triangles_.clear();
        triangulate(draft_.points, outline_, narrow(unit(area_vector(widen(a), widen(b), widen(c)))), triangles_,
                    scratch_);
        for (const IndexTriple& points : triangles_) {
            const auto corner = [&](std::size_t i) { return Corner{points[i], barycentrics_[points[i]]}; };
            draft_.skin.push_back({{corner(0), corner(1), corner(2)}, face.source});
        }
        for (const Edge edge : outline_) {
            count_edge(edge.from, edge.to, 1);
        }
    }

    const SkinMesh& mesh_;
    SkinPoints& points_;
    Draft& draft_;
    const Solid& solid_;
    Memory* scratch_;

    std::span<const SkinRimEdge> rim_;
    Array<Face> faces_;
    PairMap face_of_source_;
    Array<Index> next_edges_;  ///< For each edge of the rim, the next of its face.
    Array<Stop> stops_;
    Array<Stretch> rings_;
    std::uint64_t mismatch_ = 0;  ///< Between what the skin's boundary gains and what the rim does.

    // Working memory.
    Array<Index> queue_;
    Array<int> charges_;  ///< For each point, the face's edges that arrive less those that leave.
    PlainArray<Vec3> barycentrics_;
    Array<Edge> outline_;
    PlainArray<IndexTriple> triangles_;
};

}  // namespace

bool refill_skin(const RimChange& rim, const SkinMesh& mesh, SkinPoints& points, Draft& draft,
                 PlainArray<Triangle>& whole, Memory* scratch) {
    return SkinRefiller(mesh, points, draft, scratch).refill(rim, whole);
}

}  // namespace sunder::detail
