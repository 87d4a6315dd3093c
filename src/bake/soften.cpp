#include "bake/soften.hpp"

#include "math/pair_map.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr int relax_rounds = 5;
constexpr float relax_step = 0.7F;

/// Appends the four triangles between three corners and the three midpoints that follow them.
template <class Face, class Corners>
void add_quarters(Array<Face>& faces, const Corners& corners, const Corners& middles, Index tag) {
    for (std::size_t i = 0; i < 3; ++i) {
        faces.push_back({{corners[i], middles[i], middles[(i + 2) % 3]}, tag});
    }
    faces.push_back({middles, tag});
}

void subdivide(Draft& draft, Memory* scratch) {
    PairMap midpoints(3 * draft.points.size(), scratch);
    const auto midpoint = [&](Index a, Index b) {
        const std::array<Index, 2> ends{std::min(a, b), std::max(a, b)};
        Index& point = midpoints.at(ends[0], ends[1]);
        if (point == no_index) point = draft.add_mean_point(ends);
        return point;
    };

    Array<SkinTriangle> skin(scratch);
    skin.reserve(4 * (draft.whole.size() + draft.skin.size()));
    const auto split_skin = [&](const SkinTriangle& triangle) {
        std::array<Corner, 3> middles{};
        for (std::size_t i = 0; i < 3; ++i) {
            const Corner& from = triangle.corners[i];
            const Corner& to = triangle.corners[(i + 1) % 3];
            middles[i] = {midpoint(from.point, to.point), (from.weights + to.weights) * 0.5F};
        }
        add_quarters(skin, triangle.corners, middles, triangle.source);
    };
    for (const Triangle& triangle : draft.whole) {
        split_skin({with_weights(triangle), triangle.source});
    }
    std::for_each(draft.skin.begin(), draft.skin.end(), split_skin);

    Array<CapTriangle> caps(scratch);
    caps.reserve(4 * draft.caps.size());
    for (const CapTriangle& triangle : draft.caps) {
        IndexTriple middles{};
        for (std::size_t i = 0; i < 3; ++i) {
            middles[i] = midpoint(triangle.points[i], triangle.points[(i + 1) % 3]);
        }
        add_quarters(caps, triangle.points, middles, triangle.cap);
    }
    draft.whole = {};
    draft.skin.swap(skin);
    draft.caps.swap(caps);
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
float half_thickness(const Draft& draft, std::span<const Place> places) {
    double volume = 0;
    double area = 0;
    draft.for_each_triangle([&](const IndexTriple& corners) {
        if (places[corners[0]] == Place::sheet) return;
        const Vec3 doubled = area_vector(draft.points[corners[0]], draft.points[corners[1]], draft.points[corners[2]]);
        volume += dot(doubled, draft.points[corners[0]] - draft.points[0]) / 6;
        area += length(doubled) / 2;
    });
    return area > 0 ? static_cast<float>(std::max(volume, 0.0) / area) : 0;
}

/// Where the points go at full strength: toward their neighbours, the nearer ones pulling harder, so that a point
/// slides little along the surface and its texture stays in place.
Array<Vec3> relax(const Draft& draft, std::span<const Place> places, Form form, Memory* scratch) {
    const Array<Vec3> normals = find_normals(draft, scratch);
    const float deepest = half_thickness(draft, places);
    const float least_reach = std::max(0.5F * deepest, rounding_noise);
    Array<Vec3> relaxed(draft.points, scratch);
    Array<Vec3> pulls(relaxed.size(), scratch);
    Array<float> weights(relaxed.size(), scratch);
    for (int round = 0; round < relax_rounds; ++round) {
        std::fill(pulls.begin(), pulls.end(), Vec3{});
        std::fill(weights.begin(), weights.end(), 0.0F);
        draft.for_each_triangle([&](const IndexTriple& corners) {
            for (std::size_t i = 0; i < 3; ++i) {
                const Index from = corners[i];
                const Index to = corners[(i + 1) % 3];
                const Vec3 edge = relaxed[to] - relaxed[from];
                const float weight = 1 / (length(edge) + least_reach);
                pulls[from] += edge * weight;
                pulls[to] += edge * -weight;
                weights[from] += weight;
                weights[to] += weight;
            }
        });
        for (Index point = 0; point < relaxed.size(); ++point) {
            if (weights[point] == 0 || (form == Form::seated && places[point] != Place::inside_cap)) continue;
            Vec3 move = relaxed[point] + pulls[point] * (relax_step / weights[point]) - draft.points[point];
            // A move is only ever shortened, never turned, so no point can leave the fragment's hull.
            const float rise = places[point] == Place::sheet ? 0 : dot(move, normals[point]);
            if (rise > 1e-3F * length(move)) continue;
            if (rise < -deepest) move = move * (deepest / -rise);
            relaxed[point] = draft.points[point] + move;
        }
    }
    return relaxed;
}

}  // namespace

void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch) {
    subdivide(draft, scratch);
    const Array<Place> places = find_places(draft, subject.table(), scratch);
    const Array<Vec3> relaxed = relax(draft, places, form, scratch);
    for (Index point = 0; point < relaxed.size(); ++point) {
        draft.points[point] = lerp(draft.points[point], relaxed[point], strength);
    }

    const Array<Vec3> normals = find_normals(draft, scratch);
    const float skin_share = form == Form::loose ? std::min(1.6F * strength, 1.0F) : 0;
    for (Index point = 0; point < normals.size(); ++point) {
        const float share = places[point] == Place::inside_cap ? 1 : skin_share;
        draft.roundings.push_back({normals[point], places[point] == Place::sheet ? 0 : share});
    }
    draft.faceted = false;
}

}  // namespace sunder::detail
