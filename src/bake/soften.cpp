#include "bake/soften.hpp"

#include "math/pair_map.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr int relax_rounds = 5;
constexpr float relax_step = 0.7F;

/// Writes the four triangles between three corners and the three midpoints that follow them.
template <class Face, class Corners>
void write_quarters(Face*& next, const Corners& corners, const Corners& middles, Index tag) {
    *next++ = {{corners[0], middles[0], middles[2]}, tag};
    *next++ = {{corners[1], middles[1], middles[0]}, tag};
    *next++ = {{corners[2], middles[2], middles[1]}, tag};
    *next++ = {middles, tag};
}

/// Splits edges, and lists each edge of the finer mesh once.
class EdgeSplitter {
public:
    EdgeSplitter(Draft& draft, std::size_t triangle_count, Memory* scratch)
        : draft_(draft), midpoints_(3 * triangle_count / 2, scratch), edges_(9 * triangle_count, scratch) {
        draft.points.reserve(draft.points.size() + 3 * triangle_count / 2);
    }

    IndexTriple split(const IndexTriple& corners) {
        const Index first = midpoint(corners[0], corners[1]);
        const Index second = midpoint(corners[1], corners[2]);
        const Index third = midpoint(corners[2], corners[0]);
        edges_[count_++] = {first, second};
        edges_[count_++] = {second, third};
        edges_[count_++] = {third, first};
        return {first, second, third};
    }

    Array<Edge> take_edges() {
        edges_.resize(count_);
        return std::move(edges_);
    }

private:
    Index midpoint(Index a, Index b) {
        const std::array<Index, 2> ends{std::min(a, b), std::max(a, b)};
        Index& point = midpoints_.at(ends[0], ends[1]);
        if (point != no_index) return point;
        point = draft_.add_mean_point(ends);
        edges_[count_++] = {a, point};
        edges_[count_++] = {point, b};
        return point;
    }

    Draft& draft_;
    PairMap midpoints_;
    Array<Edge> edges_;
    std::size_t count_ = 0;
};

/// Returns the edges.
Array<Edge> subdivide(Draft& draft, Memory* scratch) {
    EdgeSplitter splitter(draft, draft.whole.size() + draft.skin.size() + draft.caps.size(), scratch);
    Array<SkinTriangle> skin(4 * (draft.whole.size() + draft.skin.size()), scratch);
    SkinTriangle* next_skin = skin.data();
    const auto split_skin = [&](const SkinTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        const IndexTriple points = splitter.split({a.point, b.point, c.point});
        const std::array<Corner, 3> middles{{{points[0], (a.weights + b.weights) * 0.5F},
                                             {points[1], (b.weights + c.weights) * 0.5F},
                                             {points[2], (c.weights + a.weights) * 0.5F}}};
        write_quarters(next_skin, triangle.corners, middles, triangle.source);
    };
    for (const Triangle& triangle : draft.whole) {
        split_skin({with_weights(triangle), triangle.source});
    }
    std::for_each(draft.skin.begin(), draft.skin.end(), split_skin);

    Array<CapTriangle> caps(4 * draft.caps.size(), scratch);
    CapTriangle* next_cap = caps.data();
    for (const CapTriangle& triangle : draft.caps) {
        write_quarters(next_cap, triangle.points, splitter.split(triangle.points), triangle.cap);
    }
    draft.whole = {};
    draft.skin.swap(skin);
    draft.caps.swap(caps);
    return splitter.take_edges();
}

enum class Place : std::uint8_t { inside_cap, skin_or_rim, sheet };

Array<Place> find_places(const Draft& draft, const ShellTable& table, Memory* scratch) {
    Array<Place> places(draft.points.size(), Place::inside_cap, scratch);
    Array<Index> cap_of(draft.points.size(), no_index, scratch);
    for (const CapTriangle& triangle : draft.caps) {
        for (const Index point : triangle.points) {
            if (cap_of[point] != no_index && cap_of[point] != triangle.cap) places[point] = Place::skin_or_rim;
            cap_of[point] = triangle.cap;
        }
    }
    for (const SkinTriangle& triangle : draft.skin) {
        for (const Corner& corner : triangle.corners) {
            places[corner.point] = table.of_source(triangle.source).sheet ? Place::sheet : Place::skin_or_rim;
        }
    }
    return places;
}

Array<Vec3> find_normals(const Draft& draft, Memory* scratch) {
    Array<Vec3> normals(draft.points.size(), scratch);
    draft.for_each_triangle([&](const IndexTriple& corners) {
        const Vec3 area = area_vector(draft.points[corners[0]], draft.points[corners[1]], draft.points[corners[2]]);
        for (const Index point : corners) {
            normals[point] += area;
        }
    });
    for (Vec3& normal : normals) {
        normal = unit(normal, Vec3{});
    }
    return normals;
}

/// Volume over area: half the thickness of a plate, so no point that sinks less can reach the other side of one.
float half_thickness(const Draft& draft, const ShellTable& table) {
    double volume = 0;
    double area = 0;
    const auto add = [&](const IndexTriple& corners) {
        const Vec3 doubled = area_vector(draft.points[corners[0]], draft.points[corners[1]], draft.points[corners[2]]);
        volume += dot(doubled, draft.points[corners[0]] - draft.points[0]);
        area += length(doubled);
    };
    for_each_skin_triangle(*draft.solid, [&](const IndexTriple& corners, Index source) {
        if (!table.of_source(source).sheet) add(corners);
    });
    for (const CapTriangle& triangle : draft.caps) {
        add(triangle.points);
    }
    return area > 0 ? static_cast<float>(std::max(volume, 0.0) / (3 * area)) : 0;
}

/// Moves points toward their neighbours, the nearer ones pulling harder, so that a point slides little along the
/// surface and its texture stays in place.
class Relaxer {
public:
    Relaxer(const Draft& draft, std::span<const Edge> edges, std::span<const Place> places, Form form, float deepest,
            Memory* scratch)
        : edges_(edges),
          deepest_(deepest),
          normals_(find_normals(draft, scratch)),
          weights_(edges.size(), scratch),
          steps_(places.size(), scratch),
          first_pulls_(places.size(), scratch),
          pulls_(scratch),
          moves_(places.size(), scratch) {
        const float least_reach = std::max(0.5F * deepest, rounding_noise);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const auto [from, to] = edges[i];
            const Vec3 along = draft.points[to] - draft.points[from];
            const float weight = weights_[i] = 1 / (length(along) + least_reach);
            add_pull(first_pulls_, edges[i], padded(along), weight);
            steps_[from] += weight;
            steps_[to] += weight;
        }
        for (std::size_t point = 0; point < places.size(); ++point) {
            const bool is_fixed = steps_[point] == 0 || (form == Form::seated && places[point] != Place::inside_cap);
            steps_[point] = is_fixed ? 0 : relax_step / steps_[point];
            if (places[point] == Place::sheet) normals_[point] = {};
        }
    }

    /// How far each point goes at full strength.
    Array<Vec4> relax() {
        step(first_pulls_);
        for (int round = 1; round < relax_rounds; ++round) {
            pulls_ = first_pulls_;
            for (std::size_t i = 0; i < edges_.size(); ++i) {
                add_pull(pulls_, edges_[i], difference(moves_[edges_[i].to], moves_[edges_[i].from]), weights_[i]);
            }
            step(pulls_);
        }
        return std::move(moves_);
    }

private:
    // A fourth, idle coordinate lets the compiler take each vector in one register.
    static Vec4 padded(Vec3 v) { return {v.x, v.y, v.z, 0}; }
    static Vec4 difference(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
    static Vec4 sum(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
    static Vec4 scaled(Vec4 v, float factor) { return {v.x * factor, v.y * factor, v.z * factor, v.w * factor}; }

    static void add_pull(std::span<Vec4> pulls, Edge edge, Vec4 along, float weight) {
        const Vec4 pull = scaled(along, weight);
        pulls[edge.from] = sum(pulls[edge.from], pull);
        pulls[edge.to] = difference(pulls[edge.to], pull);
    }

    void step(std::span<const Vec4> pulls) {
        for (std::size_t point = 0; point < moves_.size(); ++point) {
            const Vec4 move = sum(moves_[point], scaled(pulls[point], steps_[point]));
            // A move is only ever shortened, never turned, so no point can leave the fragment's hull.
            const float rise = dot(xyz(move), normals_[point]);
            if (rise > 0 && rise * rise > 1e-6F * length_squared(xyz(move))) continue;
            moves_[point] = rise < -deepest_ ? scaled(move, deepest_ / -rise) : move;
        }
    }

    std::span<const Edge> edges_;
    float deepest_;
    Array<Vec3> normals_;  ///< Zero on a sheet, which may move either way.
    Array<float> weights_;
    Array<float> steps_;
    Array<Vec4> first_pulls_;
    Array<Vec4> pulls_;
    Array<Vec4> moves_;
};

}  // namespace

void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch) {
    const float deepest = half_thickness(draft, subject.table());
    const Array<Edge> edges = subdivide(draft, scratch);
    const Array<Place> places = find_places(draft, subject.table(), scratch);
    const Array<Vec4> moves = Relaxer(draft, edges, places, form, deepest, scratch).relax();
    for (Index point = 0; point < moves.size(); ++point) {
        draft.points[point] += xyz(moves[point]) * strength;
    }

    const Array<Vec3> normals = find_normals(draft, scratch);
    const float skin_share = form == Form::loose ? std::min(1.6F * strength, 1.0F) : 0;
    draft.roundings.resize(normals.size());
    for (Index point = 0; point < normals.size(); ++point) {
        const float share = places[point] == Place::inside_cap ? 1 : skin_share;
        draft.roundings[point] = {normals[point], places[point] == Place::sheet ? 0 : share};
    }
    draft.faceted = false;
}

}  // namespace sunder::detail
