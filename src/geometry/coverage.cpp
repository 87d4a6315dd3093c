// Every open or covered part of the face is bounded by edges of the face or of its covers. So this follows a probe line
// just beside each edge, and counts the outlines that it crosses. Most edges need no probe: a hole goes through a face
// and its cover alike, and edges that the two have in common cancel.
#include "geometry/coverage.hpp"

#include "base/buffer.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

constexpr float probe_offset = 4 * rounding_noise;
constexpr float min_part_length = 8 * rounding_noise;
constexpr float max_mismatch = 2 * rounding_noise;  ///< Between the ends of edges that cancel.
/// A small part that touches no edge of the face has a short edge of some cover. Large parts show in the areas.
constexpr float max_short_edge = 0.002F;

struct FlatEdge {
    Vec2 from;
    Vec2 to;
};

struct ProbeCrossing {
    float place = 0;  ///< Along the probe.
    int face_step = 0;
    int cover_step = 0;
};

bool is_same_place(Vec2 a, Vec2 b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= max_mismatch;
}

/// Of the cell of a fine grid that has the edge's middle. Nearly all edges that cancel have the same.
std::uint32_t hash_of(const FlatEdge& edge) {
    const auto cell = [](float sum) { return static_cast<std::uint32_t>(std::clamp(sum * 256 + 8192.5F, 0.0F, 1e6F)); };
    return (cell(edge.from.x + edge.to.x) * golden_step + cell(edge.from.y + edge.to.y) * knuth_step) >> 12U;
}

std::size_t count_edges(const Outline& face, std::span<const Outline> covers) {
    std::size_t count = face.edges.size();
    for (const Outline& cover : covers) {
        count += cover.edges.size();
    }
    return count;
}

/// The outlines in the coordinates of their plane. The face's edges come first.
class FlatOutlines {
public:
    FlatOutlines(const Outline& face, std::span<const Outline> covers, Vec3 normal, Memory* scratch)
        : store_(count_edges(face, covers), scratch),
          edges_(store_.data(), store_.size()),
          crossed_(store_.size(), scratch),
          crossings_(store_.size(), scratch),
          face_edge_count_(face.edges.size()) {
        const PlaneProjection flat(normal);
        FlatEdge* next = store_.data();
        const auto add = [&](const Outline& outline) {
            for (const Edge edge : outline.edges) {
                *next++ = {flat(outline.points[edge.from]), flat(outline.points[edge.to])};
            }
        };
        add(face);
        std::ranges::for_each(covers, add);
        for (const FlatEdge& edge : edges_.first(face_edge_count_)) {
            low_ = {std::min(low_.x, edge.from.x), std::min(low_.y, edge.from.y)};
            high_ = {std::max(high_.x, edge.from.x), std::max(high_.y, edge.from.y)};
        }
    }

    /// Removes each edge of the face that a cover has the other way, with that one. It changes the face's winding
    /// number and the covers' by the same amount everywhere.
    void cancel_shared_edges(Memory* scratch) {
        const std::size_t mask = std::bit_ceil(4 * face_edge_count_) - 1;
        Buffer<Index> slots(mask + 1, no_index, scratch);
        Buffer<std::uint8_t> is_cancelled(edges_.size(), 0, scratch);
        for (Index i = 0; i < face_edge_count_; ++i) {
            std::size_t slot = hash_of(edges_[i]) & mask;
            while (slots[slot] != no_index) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = i;
        }
        for (std::size_t i = face_edge_count_; i < edges_.size(); ++i) {
            const FlatEdge& edge = edges_[i];
            if (!is_near_face(edge)) continue;
            for (std::size_t slot = hash_of(edge) & mask; slots[slot] != no_index; slot = (slot + 1) & mask) {
                const FlatEdge& own = edges_[slots[slot]];
                if (is_cancelled[slots[slot]] != 0) continue;
                if (!is_same_place(own.from, edge.to) || !is_same_place(own.to, edge.from)) continue;
                is_cancelled[i] = is_cancelled[slots[slot]] = 1;
                break;
            }
        }
        std::size_t count = 0;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            edges_[count] = edges_[i];
            count += 1U - is_cancelled[i];
        }
        face_edge_count_ -= (edges_.size() - count) / 2;
        edges_ = edges_.first(count);
    }

    /// Whether `accepts(face_winding, cover_winding)` holds in any part beside an edge.
    template <class Accepts>
    bool has_part(Accepts accepts) {
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const auto [from, to] = edges_[i];
            if (i >= face_edge_count_ && !is_near_face(edges_[i])) continue;
            const Vec2 step{to.x - from.x, to.y - from.y};
            const float size = std::sqrt(step.x * step.x + step.y * step.y);
            if (size < min_part_length || (i >= face_edge_count_ && size > max_short_edge)) continue;
            // The left of an edge is inside the face, or outside a cover.
            const Vec2 along{step.x / size, step.y / size};
            const Vec2 start{from.x - along.y * probe_offset, from.y + along.x * probe_offset};
            if (probe(start, along, size, accepts)) return true;
        }
        return false;
    }

private:
    bool is_near_face(const FlatEdge& edge) const {
        return std::max({low_.x - edge.from.x, edge.from.x - high_.x, low_.y - edge.from.y, edge.from.y - high_.y}) <=
               max_mismatch;
    }

    /// It sums the crossings before the segment, and sorts only those on it.
    template <class Accepts>
    bool probe(Vec2 start, Vec2 along, float size, Accepts accepts) {
        const auto left_of = [&](Vec2 point) { return along.x * (point.y - start.y) - along.y * (point.x - start.x); };
        const auto place_of = [&](Vec2 point) { return along.x * (point.x - start.x) + along.y * (point.y - start.y); };
        // Branchless: every edge is written, but the count advances only for one that crosses the line.
        std::size_t crossed_count = 0;
        for (Index i = 0; i < edges_.size(); ++i) {
            crossed_[crossed_count] = i;
            crossed_count += (left_of(edges_[i].from) > 0) != (left_of(edges_[i].to) > 0) ? 1 : 0;
        }
        ProbeCrossing last;
        std::size_t count = 0;
        for (const Index i : crossed_.first(crossed_count)) {
            const float from = left_of(edges_[i].from);
            const float to = left_of(edges_[i].to);
            const float first = place_of(edges_[i].from);
            const float place = first + (place_of(edges_[i].to) - first) * (from / (from - to));
            if (place >= size) continue;
            const int step = from > 0 ? 1 : -1;
            ProbeCrossing& crossing = place > 0 ? (crossings_[count++] = {place}) : last;
            (i < face_edge_count_ ? crossing.face_step : crossing.cover_step) += i < face_edge_count_ ? step : -step;
        }
        const std::span<ProbeCrossing> found = crossings_.first(count);
        std::ranges::sort(found, {}, [](const ProbeCrossing& c) {
            return std::tuple{c.place, c.face_step, c.cover_step};
        });
        for (const ProbeCrossing& next : found) {
            if (next.place - last.place > min_part_length && accepts(last.face_step, last.cover_step)) return true;
            last = {next.place, last.face_step + next.face_step, last.cover_step + next.cover_step};
        }
        return size - last.place > min_part_length && accepts(last.face_step, last.cover_step);
    }

    Buffer<FlatEdge, 4096> store_;
    std::span<FlatEdge> edges_;
    Buffer<Index> crossed_;
    Buffer<ProbeCrossing, 4096> crossings_;
    std::size_t face_edge_count_;
    Vec2 low_{Aabb::far, Aabb::far};  ///< With `high_`, the face's AABB.
    Vec2 high_{-Aabb::far, -Aabb::far};
};

}  // namespace

bool has_open_part(const Outline& face, std::span<const Outline> covers, Vec3 normal, Memory* scratch) {
    FlatOutlines outlines(face, covers, normal, scratch);
    outlines.cancel_shared_edges(scratch);
    return outlines.has_part([](int face_winding, int cover_winding) { return face_winding > cover_winding; });
}

bool has_covered_part(const Outline& face, std::span<const Outline> covers, Vec3 normal, Memory* scratch) {
    FlatOutlines outlines(face, covers, normal, scratch);
    return outlines.has_part([](int face_winding, int cover_winding) { return face_winding > 0 && cover_winding > 0; });
}

}  // namespace sunder::detail
