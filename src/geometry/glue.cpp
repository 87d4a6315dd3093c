#include "geometry/glue.hpp"

#include "geometry/bvh.hpp"

#include <algorithm>
#include <numeric>

namespace sunder::detail {
namespace {

class Gluer {
public:
    Gluer(const Solid& first, const Solid& second, float tolerance, Memory* scratch)
        : solid_(first, scratch),
          first_cap_count_(first.caps.size()),
          first_seam_count_(first.seams.size()),
          tolerance_(tolerance),
          scratch_(scratch),
          welded_(first.points.size() + second.points.size(), scratch),
          is_gone_(first.cap_edges.size() + second.cap_edges.size(), 0, scratch) {
        merge_into(solid_, second);
        std::iota(welded_.begin(), welded_.end(), Index{0});
    }

    std::optional<Solid> glue() {
        for (const Cap& own : std::span(solid_.caps).first(first_cap_count_)) {
            for (const Cap& other : std::span(solid_.caps).subspan(first_cap_count_)) {
                if (own.shell == other.shell && own.plane == flipped(other.plane)) cancel_shared_edges(own, other);
            }
        }
        cancel_shared_seams();
        if (weld_count_ == 0 || has_conflict_ || !remove_cancelled_edges()) return std::nullopt;
        apply_welds();
        drop_unused_points(solid_, scratch_);
        return std::move(solid_);
    }

private:
    float gap_between_points(Index a, Index b) const { return length(solid_.points[a] - solid_.points[b]); }

    /// How far the second edge is from being the first one reversed.
    float mismatch(Edge own, Edge other) const {
        return std::max(gap_between_points(own.from, other.to), gap_between_points(own.to, other.from));
    }

    void weld(Edge own, Edge other) {
        for (const auto [point, to] : {Edge{other.to, own.from}, Edge{other.from, own.to}}) {
            has_conflict_ = has_conflict_ || (welded_[point] != point && welded_[point] != to);
            welded_[point] = to;
        }
        ++weld_count_;
    }

    void cancel_shared_edges(const Cap& own, const Cap& other) {
        Array<Aabb> starts(scratch_);
        for (const Edge edge : solid_.edges_of(own)) {
            starts.push_back({solid_.points[edge.from], solid_.points[edge.from]});
        }
        const Bvh tree(starts, scratch_);
        for (Index place = other.first; place < other.first + other.count; ++place) {
            const Edge edge = solid_.cap_edges[place];
            std::pair<float, Index> best{tolerance_, no_index};
            tree.for_each_overlap(Aabb{solid_.points[edge.to], solid_.points[edge.to]}.grown(tolerance_), [&](Index i) {
                const Index twin = own.first + i;
                if (is_gone_[twin] == 0) best = std::min(best, {mismatch(solid_.cap_edges[twin], edge), twin});
            });
            if (best.second == no_index) continue;
            is_gone_[place] = is_gone_[best.second] = 1;
            weld(solid_.cap_edges[best.second], edge);
        }
    }

    void cancel_shared_seams() {
        constexpr Index gone = no_index;
        for (Seam& other : std::span(solid_.seams).subspan(first_seam_count_)) {
            const std::span<Seam> seams = std::span(solid_.seams).first(first_seam_count_);
            const auto twin = std::ranges::find_if(seams, [&](const Seam& own) {
                return own.source == other.source && own.plane == flipped(other.plane) &&
                       mismatch(own.edge, other.edge) <= tolerance_;
            });
            if (twin == seams.end()) continue;
            weld(twin->edge, other.edge);
            twin->source = other.source = gone;
        }
        std::erase_if(solid_.seams, [](const Seam& seam) { return seam.source == gone; });
    }

    /// False if that leaves a cap whose outline is not closed.
    bool remove_cancelled_edges() {
        Array<int> balance(solid_.points.size(), 0, scratch_);
        Index kept = 0;
        for (Cap& cap : solid_.caps) {
            const Index first = kept;
            for (Index place = cap.first; place < cap.first + cap.count; ++place) {
                if (is_gone_[place] != 0) continue;
                const Edge edge = solid_.cap_edges[kept++] = solid_.cap_edges[place];
                ++balance[edge.from];
                --balance[edge.to];
            }
            cap.first = first;
            cap.count = kept - first;
            const auto is_loose = [&](Edge edge) { return balance[edge.from] != 0; };
            if (std::ranges::any_of(solid_.edges_of(cap), is_loose)) return false;
        }
        solid_.cap_edges.resize(kept);
        std::erase_if(solid_.caps, [](const Cap& cap) { return cap.count == 0; });
        return true;
    }

    void apply_welds() {
        for (Triangle& triangle : solid_.triangles) {
            for (Index& point : triangle.points) {
                point = welded_[point];
            }
        }
        for (Corner& corner : solid_.corners) {
            corner.point = welded_[corner.point];
        }
        for (Edge& edge : solid_.cap_edges) {
            edge = {welded_[edge.from], welded_[edge.to]};
        }
        for (Seam& seam : solid_.seams) {
            seam.edge = {welded_[seam.edge.from], welded_[seam.edge.to]};
        }
    }

    Solid solid_;
    std::size_t first_cap_count_;
    std::size_t first_seam_count_;
    float tolerance_;
    Memory* scratch_;
    Array<Index> welded_;          ///< The point of the first solid that each point becomes, or itself.
    Array<std::uint8_t> is_gone_;  ///< For each cap edge.
    Index weld_count_ = 0;
    bool has_conflict_ = false;  ///< A point would have to become two.
};

}  // namespace

std::optional<Solid> glue(const Solid& first, const Solid& second, float tolerance, Memory* scratch) {
    return Gluer(first, second, tolerance, scratch).glue();
}

}  // namespace sunder::detail
