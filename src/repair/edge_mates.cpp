// Half-edges are counting-sorted by their lower vertex. Within each run, those with the same upper vertex share an
// edge, and one pass pairs them. Non-manifold edges are rare, and are corrected afterwards.
#include "repair/edge_mates.hpp"

#include "base/buffer.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace sunder::detail {
namespace {

/// A half-edge, to be sorted by its lower vertex. It is packed into two words so that the sorted list stays in the
/// cache.
struct HalfEdge {
    static constexpr Index starts_low = 1;  ///< It starts at its lower vertex.
    static constexpr Index is_first = 2;    ///< It is the first of the run that has its lower vertex.

    Index number() const { return number_and_flags >> 2U; }
    bool has(Index flag) const { return (number_and_flags & flag) != 0; }

    Index upper;
    Index number_and_flags;
};

/// `a < b` as 1 or 0, for numbers under 2^31. The compiler would turn a comparison into an unpredictable branch.
Index is_less(Index a, Index b) {
    return (a - b) >> 31U;
}

/// Calls `visit(lower, half)`.
template <class Visit>
void for_each_half_edge(std::span<const IndexTriple> faces, Visit visit) {
    const auto visit_edge = [visit](Index from, Index to, Index number) {
        const Index lower = std::min(from, to);
        visit(lower, HalfEdge{from + to - lower, number << 2U | is_less(from, to)});
    };
    Index first = 0;
    for (const IndexTriple& face : faces) {
        const Index a = face[0];
        const Index b = face[1];
        const Index c = face[2];
        if (!is_collapsed(face)) {
            visit_edge(a, b, first);
            visit_edge(b, c, first + 1);
            visit_edge(c, a, first + 2);
        }
        first += 3;
    }
}

/// Counting-sorts the half-edges into `room` by lower vertex, and returns the part that it filled. `ranks` is temporary
/// storage, with an entry for each half-edge.
std::span<HalfEdge> sort_half_edges(std::span<const IndexTriple> faces, std::size_t point_count,
                                    std::span<HalfEdge> room, std::span<Index> ranks, Memory* scratch) {
    Buffer<Index, 0> starts(point_count + 1, 0, scratch);
    for_each_half_edge(faces, [ranks, counts = starts.data() + 1](Index lower, HalfEdge half) {
        ranks[half.number()] = counts[lower]++;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_half_edge(faces, [room, ranks, first = starts.data()](Index lower, HalfEdge half) {
        const Index rank = ranks[half.number()];
        room[first[lower] + rank] = {half.upper, half.number_and_flags + (rank == 0 ? HalfEdge::is_first : 0)};
    });
    return room.first(starts[point_count]);
}

struct Pairing {
    Array<Index> thirds;  ///< Where in the sorted list an edge has its third or a later half-edge.
    bool are_opposed = true;
};

/// Mates each half-edge with the previous one on its edge. It is branchless: where there is none, the write goes to the
/// dummy entry at the end of `mate_of`.
Pairing mate_in_pairs(std::span<const HalfEdge> sorted, std::size_t point_count, std::span<Index> mate_of,
                      Memory* scratch) {
    /// The last half-edge seen with a given upper vertex. The stamp is twice the count of runs so far, which makes
    /// older entries stale without clearing them. It is one higher once the edge has a pair.
    struct Latest {
        Index stamp;
        Index number_and_flags;
    };
    const Index none = count_of(mate_of) - 1;
    Buffer<Latest, 0> latest_to(point_count, {0, 0}, scratch);
    Array<Index> thirds(scratch);
    Index stamp = 0;
    Index alike = 0;
    for (std::size_t place = 0; place < sorted.size(); ++place) {
        const HalfEdge half = sorted[place];
        stamp += half.number_and_flags & HalfEdge::is_first;
        const Latest latest = latest_to[half.upper];
        const Index is_mated = is_less(stamp - 1, latest.stamp);
        latest_to[half.upper] = {stamp + is_mated, half.number_and_flags};
        if (latest.stamp > stamp) thirds.push_back(static_cast<Index>(place));
        alike |= is_mated & ~(latest.number_and_flags ^ half.number_and_flags);

        // Without a mate the mask is all ones, which is beyond `none`.
        const Index other = std::min(latest.number_and_flags >> 2U | (is_mated - 1), none);
        mate_of[other] = half.number();
        mate_of[half.number()] = other;
    }
    mate_of[none] = none;
    return {std::move(thirds), (alike & HalfEdge::starts_low) == 0};
}

/// The run of half-edges that have the same lower vertex as the one at `place`.
std::span<HalfEdge> run_around(std::span<HalfEdge> sorted, std::size_t place) {
    std::size_t first = place;
    std::size_t end = place + 1;
    while (!sorted[first].has(HalfEdge::is_first)) {
        --first;
    }
    while (end < sorted.size() && !sorted[end].has(HalfEdge::is_first)) {
        ++end;
    }
    return sorted.subspan(first, end - first);
}

/// Whether another face at its edge has the same three corners. It looks at only a few, which keeps the work linear.
bool has_copy(HalfEdge half, std::span<const HalfEdge> half_edges, std::span<const IndexTriple> faces) {
    const auto apex_of = [&](HalfEdge own) { return faces[own.number() / 3][(own.number() + 2) % 3]; };
    return half_edges.size() <= 16 && std::ranges::count(half_edges, apex_of(half), apex_of) > 1;
}

/// At a non-manifold edge, mates only those half-edges that are an opposite pair from one part.
void resolve_non_manifold_edge(std::span<const HalfEdge> half_edges, std::span<const IndexTriple> faces,
                               const Source& source, EdgeMates& mates) {
    for (const HalfEdge& half : half_edges) {
        mates.mate_of[half.number()] = mates.none();
    }

    const auto part_of = [&](std::size_t i) { return source.triangles[half_edges[i].number() / 3].part; };
    for (std::size_t first = 0, end = 0; first < half_edges.size(); first = end) {
        while (end < half_edges.size() && part_of(end) == part_of(first)) {
            ++end;
        }
        if (end - first != 2 ||
            half_edges[first].has(HalfEdge::starts_low) == half_edges[first + 1].has(HalfEdge::starts_low))
            continue;
        mates.mate_of[half_edges[first].number()] = half_edges[first + 1].number();
        mates.mate_of[half_edges[first + 1].number()] = half_edges[first].number();
        if (has_copy(half_edges[first], half_edges, faces) && has_copy(half_edges[first + 1], half_edges, faces)) {
            mates.doubled.insert(mates.doubled.end(), {half_edges[first].number(), half_edges[first + 1].number()});
        }
    }
}

}  // namespace

EdgeMates::EdgeMates(std::span<const IndexTriple> faces, std::size_t point_count, const Source& source, Memory* scratch)
    : mate_of(3 * faces.size() + 1, 3 * count_of(faces), scratch), doubled(scratch) {
    assert(faces.size() <= source.triangles.size());
    Buffer<HalfEdge, 0> room(3 * faces.size(), scratch);
    const std::span<HalfEdge> sorted = sort_half_edges(faces, point_count, room, mate_of, scratch);
    const Pairing pairing = mate_in_pairs(sorted, point_count, mate_of, scratch);
    are_opposed = pairing.are_opposed;

    const auto by_upper = [](const HalfEdge& a, const HalfEdge& b) {
        return a.upper != b.upper ? a.upper < b.upper : a.number() > b.number();
    };
    std::size_t settled_count = 0;
    for (const Index third : pairing.thirds) {
        if (third < settled_count) continue;
        const std::span<HalfEdge> run = run_around(sorted, third);
        settled_count = static_cast<std::size_t>(run.data() - sorted.data()) + run.size();
        std::sort(run.begin(), run.end(), by_upper);
        for (auto start = run.begin(), end = start; start != run.end(); start = end) {
            end = std::find_if(start, run.end(), [&](const HalfEdge& half) { return half.upper != start->upper; });
            if (end - start > 2) resolve_non_manifold_edge({start, end}, faces, source, *this);
        }
    }
}

}  // namespace sunder::detail
