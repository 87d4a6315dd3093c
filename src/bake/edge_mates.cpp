#include "bake/edge_mates.hpp"

#include "math/buffer.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace sunder::detail {
namespace {

struct HalfEdge {
    Index lower;
    Index upper;
    Index number;
};

template <class Visit>
void for_each_half_edge(std::span<const IndexTriple> faces, Visit visit) {
    Index first = 0;
    for (const IndexTriple face : faces) {
        const auto [a, b, c] = face;
        if (!is_collapsed(face)) {
            visit(HalfEdge{std::min(a, b), std::max(a, b), first});
            visit(HalfEdge{std::min(b, c), std::max(b, c), first + 1});
            visit(HalfEdge{std::min(c, a), std::max(c, a), first + 2});
        }
        first += 3;
    }
}

/// Fills the start of `room` by rising lower end, and returns that part.
std::span<HalfEdge> file_half_edges(std::span<const IndexTriple> faces, std::size_t point_count,
                                    std::span<HalfEdge> room, Memory* scratch) {
    Buffer<Index, 0> places(point_count + 1, 0, scratch);
    for_each_half_edge(faces, [counts = places.data() + 1](HalfEdge half) { ++counts[half.lower]; });
    std::partial_sum(places.begin(), places.end(), places.begin());
    for_each_half_edge(faces, [room, next = places.data()](HalfEdge half) { room[next[half.lower]++] = half; });
    return room.first(places[point_count]);
}

/// Mates each half-edge with the one before it on its edge. Returns the places in `filed` of those that come third.
/// Whether there is one before cannot be predicted, so it takes no branch: the last of `mate_of` stands in.
Array<Index> mate_in_pairs(std::span<const HalfEdge> filed, std::size_t point_count, std::span<Index> mate_of,
                           Memory* scratch) {
    struct Latest {
        Index lower;
        Index number;
    };
    const Index none = count_of(mate_of) - 1;
    Buffer<Latest, 0> latest_to(point_count, {no_index, none}, scratch);
    Array<Index> thirds(scratch);
    for (const HalfEdge& entry : filed) {
        const HalfEdge half = entry;
        const Latest latest = std::exchange(latest_to[half.upper], {half.lower, half.number});
        const Index other = std::array{none, latest.number}[latest.lower == half.lower ? 1 : 0];
        if (mate_of[other] != none) thirds.push_back(static_cast<Index>(&entry - filed.data()));
        mate_of[other] = half.number;
        mate_of[half.number] = other;
        mate_of[none] = none;
    }
    return thirds;
}

void settle_crowd(std::span<const HalfEdge> crowd, std::span<const IndexTriple> faces, const Source& source,
                  EdgeMates& mates) {
    for (const HalfEdge& half : crowd) {
        mates.mate_of[half.number] = mates.none();
        mates.crowds.push_back(half.number);
    }
    mates.crowd_starts.push_back(count_of(mates.crowds));

    const auto part_of = [&](std::size_t i) { return source.triangles[crowd[i].number / 3].part; };
    const auto start_of = [&](std::size_t i) { return faces[crowd[i].number / 3][crowd[i].number % 3]; };
    for (std::size_t first = 0, end = 0; first < crowd.size(); first = end) {
        while (end < crowd.size() && part_of(end) == part_of(first)) {
            ++end;
        }
        if (end - first != 2 || start_of(first) == start_of(first + 1)) continue;
        mates.mate_of[crowd[first].number] = crowd[first + 1].number;
        mates.mate_of[crowd[first + 1].number] = crowd[first].number;
    }
}

}  // namespace

EdgeMates::EdgeMates(std::span<const IndexTriple> faces, std::size_t point_count, const Source& source, Memory* scratch)
    : mate_of(3 * faces.size() + 1, 3 * count_of(faces), scratch), crowds(scratch), crowd_starts(1, 0, scratch) {
    Buffer<HalfEdge, 0> room(3 * faces.size(), scratch);
    const std::span<HalfEdge> filed = file_half_edges(faces, point_count, room, scratch);

    const auto by_lower = [](const HalfEdge& a, const HalfEdge& b) { return a.lower < b.lower; };
    const auto by_upper = [](const HalfEdge& a, const HalfEdge& b) {
        return a.upper != b.upper ? a.upper < b.upper : a.number > b.number;
    };
    auto settled = filed.begin();
    for (const Index third : mate_in_pairs(filed, point_count, mate_of, scratch)) {
        if (filed.begin() + third < settled) continue;
        const auto [first, last] = std::equal_range(settled, filed.end(), filed[third], by_lower);
        std::sort(first, last, by_upper);
        for (auto start = first, end = first; start != last; start = end) {
            end = std::find_if(start, last, [&](const HalfEdge& half) { return half.upper != start->upper; });
            if (end - start > 2) settle_crowd({start, end}, faces, source, *this);
        }
        settled = last;
    }
}

}  // namespace sunder::detail
