#include "mesh/subdivide.hpp"

#include "base/buffer.hpp"
#include "math/pair_map.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// Writes the four quarters of a triangle. Midpoint i lies on the edge that starts at corner i.
template <class Face, class Corners>
void write_quarters(Face*& next, const Corners& corners, const Corners& middles, Index tag) {
    *next++ = {{corners[0], middles[0], middles[2]}, tag};
    *next++ = {{corners[1], middles[1], middles[0]}, tag};
    *next++ = {{corners[2], middles[2], middles[1]}, tag};
    *next++ = {middles, tag};
}

/// Replaces `PairMap` where there are so few points that a triangular table can hold every pair, with no hashing.
class PairTable {
public:
    static constexpr std::size_t max_points = 128;

    PairTable(std::size_t point_count, Memory* memory)
        : values_(point_count * (point_count + 1) / 2, no_index, memory) {}

    Index& at(Index lower, Index upper) { return values_[upper * (upper + 1) / 2 + lower]; }

private:
    Buffer<Index, 0> values_;
};

template <class Pairs>
Subdivision number_middles(const Draft& draft, Pairs middles, Memory* scratch) {
    const Index triangle_count = draft.triangle_count();
    Subdivision split{PlainArray<Subdivision::SplitEdge>(3 * triangle_count, scratch),
                      PlainArray<Subdivision::SplitTriangle>(triangle_count, scratch)};
    const Index first_middle = count_of(draft.points);
    Index edge_count = 0;
    const auto middle_of = [&](Index from, Index to) {
        Index& middle = middles.at(std::min(from, to), std::max(from, to));
        const bool is_new = middle == no_index;
        middle = std::min(middle, first_middle + edge_count);
        split.edges[edge_count] = {from, middle, to};
        edge_count += is_new ? 1 : 0;
        return middle;
    };

    Subdivision::SplitTriangle* next = split.triangles.data();
    draft.for_each_triangle([&](const IndexTriple& corners) {
        next->corners = corners;
        for (std::size_t i = 0; i < 3; ++i) {
            next->middles[i] = middle_of(corners[i], corners[(i + 1) % 3]);
        }
        ++next;
    });
    split.edges.resize(edge_count);
    return split;
}

void add_middles(Draft& draft, std::span<const Subdivision::SplitEdge> edges) {
    draft.points.resize(draft.points.size() + edges.size());
    for (const auto [from, middle, to] : edges) {
        store(draft.points[middle], (wide(draft.points[from]) + wide(draft.points[to])) * 0.5F);
    }
    if (draft.influences.empty()) return;
    for (const auto [from, middle, to] : edges) {
        draft.influences.push_back(
            blend(draft.influences[std::min(from, to)], draft.influences[std::max(from, to)], 0.5F));
    }
}

}  // namespace

Subdivision subdivide(Draft& draft, Memory* scratch) {
    Subdivision split = draft.points.size() <= PairTable::max_points
                            ? number_middles(draft, PairTable(draft.points.size(), scratch), scratch)
                            : number_middles(draft, PairMap(3 * draft.triangle_count() / 2, scratch), scratch);
    add_middles(draft, split.edges);
    const Subdivision::SplitTriangle* coarse = split.triangles.data();

    PlainArray<SkinTriangle> skin(4 * (draft.whole.size() + draft.skin.size()), scratch);
    SkinTriangle* next_skin = skin.data();
    const auto split_skin = [&](const SkinTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        const IndexTriple& points = coarse++->middles;
        const std::array<Corner, 3> middles{{{points[0], (a.barycentric + b.barycentric) * 0.5F},
                                             {points[1], (b.barycentric + c.barycentric) * 0.5F},
                                             {points[2], (c.barycentric + a.barycentric) * 0.5F}}};
        write_quarters(next_skin, triangle.corners, middles, triangle.source);
    };
    for (const Triangle& triangle : draft.whole) {
        split_skin({with_barycentrics(triangle), triangle.source});
    }
    std::for_each(draft.skin.begin(), draft.skin.end(), split_skin);

    PlainArray<CapTriangle> caps(4 * draft.caps.size(), scratch);
    CapTriangle* next_cap = caps.data();
    for (const CapTriangle& triangle : draft.caps) {
        write_quarters(next_cap, triangle.points, coarse++->middles, triangle.cap);
    }
    assert(coarse == split.triangles.data() + split.triangles.size());
    draft.whole = {};
    draft.quartered = true;
    draft.skin.swap(skin);
    draft.caps.swap(caps);
    return split;
}

}  // namespace sunder::detail
