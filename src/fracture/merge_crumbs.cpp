#include "fracture/merge_crumbs.hpp"

#include "geometry/bvh.hpp"
#include "geometry/glue.hpp"
#include "math/kernels.hpp"
#include "piece/shared_surface.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace sunder::detail {
namespace {

constexpr double max_crumb_fraction = 0.2;  ///< Of the mean matter in a cell.

Array<Aabb> boxes_of(std::span<const Piece> pieces, Memory* scratch) {
    Array<Aabb> boxes(scratch);
    for (const Piece& piece : pieces) {
        boxes.push_back(bounds(piece.solid.points));
    }
    return boxes;
}

class CrumbMerger {
public:
    CrumbMerger(Array<Piece>& pieces, const CutContext& context, Memory* scratch)
        : pieces_(pieces),
          context_(context),
          scratch_(scratch),
          first_boxes_(boxes_of(pieces, scratch)),
          tree_(first_boxes_, scratch),
          host_of_(pieces.size(), scratch),
          has_grown_(pieces.size(), 0, scratch) {
        std::iota(host_of_.begin(), host_of_.end(), Index{0});
    }

    /// Makes it one with the neighbour that it shares most area with, of those that it can be glued to.
    bool glue_to_neighbour(Index crumb) {
        const Subject& subject = context_.subject;
        const Solid& solid = pieces_[crumb].solid;
        Array<Index> near(scratch_);
        tree_.for_each_overlap(bounds(solid.points).grown(subject.space.flatness()),
                               [&](Index piece) { near.push_back(host(piece)); });
        std::ranges::sort(near);
        near.erase(std::unique(near.begin(), near.end()), near.end());

        const Facets facets(solid, {}, subject, scratch_);
        Array<std::pair<double, Index>> largest_first(scratch_);
        for (const Index other : near) {
            if (other == crumb) continue;
            const auto shared = facets.shared_with({pieces_[other].solid, {}, subject, scratch_}, subject, scratch_);
            if (shared) largest_first.emplace_back(-shared->area, other);
        }
        std::ranges::sort(largest_first);
        for (const auto& entry : largest_first) {
            const Piece& other = pieces_[entry.second];
            const std::optional<Solid> glued = glue(other.solid, solid, 2 * subject.space.flatness(), scratch_);
            if (!glued) continue;
            replace(entry.second, crumb, *glued, other.connected && pieces_[crumb].connected);
            return true;
        }
        return false;
    }

    /// Puts it in one piece with the nearest other, though they may not touch.
    void add_to_nearest(Index crumb) {
        const Aabb& box = first_boxes_[crumb];
        const Index nearest = host(tree_.nearest(
            box, [&](Index piece) { return host(piece) == crumb ? Aabb::far : remoteness(box, first_boxes_[piece]); }));
        Solid both(pieces_[nearest].solid, scratch_);
        merge_into(both, pieces_[crumb].solid);
        replace(nearest, crumb, both, false);
    }

    /// Removes the pieces that were merged away, and gives those that grew new cells.
    void finish() {
        for (Index piece = 0; piece < pieces_.size(); ++piece) {
            Piece& own = pieces_[piece];
            if (has_grown_[piece] == 0 || own.solid.empty()) continue;
            own = make_piece({Solid(own.solid, scratch_), own.bulk, own.connected}, nullptr, false, context_, scratch_);
        }
        std::erase_if(pieces_, [](const Piece& piece) { return piece.solid.empty(); });
    }

private:
    Index host(Index piece) {
        while (host_of_[piece] != piece) {
            piece = host_of_[piece] = host_of_[host_of_[piece]];
        }
        return piece;
    }

    void replace(Index piece, Index crumb, const Solid& both, bool connected) {
        pieces_[piece].solid = Solid(both, context_.memory);
        pieces_[piece].bulk = measure_bulk(both, context_.subject.table(), scratch_);
        pieces_[piece].connected = connected;
        pieces_[crumb].solid = Solid(context_.memory);
        host_of_[crumb] = piece;
        has_grown_[piece] = 1;
    }

    Array<Piece>& pieces_;
    const CutContext& context_;
    Memory* scratch_;
    Array<Aabb> first_boxes_;  ///< From before any was merged.
    Bvh tree_;
    Array<Index> host_of_;
    Array<std::uint8_t> has_grown_;
};

}  // namespace

void merge_crumbs(Array<Piece>& pieces, std::span<const std::uint8_t> is_fixed, Index cell_count, const Piece& root,
                  const CutContext& context, Memory* scratch) {
    Index count = count_of(pieces);
    if (count <= cell_count) return;
    Array<std::pair<double, Index>> queue(scratch);
    const auto enqueue = [&](Index piece) {
        queue.emplace_back(pieces[piece].bulk.matter, piece);
        std::push_heap(queue.begin(), queue.end(), std::greater<>());
    };
    for (Index piece = 0; piece < pieces.size(); ++piece) {
        if (is_fixed[piece] == 0) enqueue(piece);
    }

    CrumbMerger merger(pieces, context, scratch);
    while (!queue.empty() && count > cell_count) {
        std::pop_heap(queue.begin(), queue.end(), std::greater<>());
        const auto [matter, piece] = queue.back();
        queue.pop_back();
        if (pieces[piece].bulk.matter != matter) {
            enqueue(piece);
            continue;
        }
        const bool has_too_many = context.options.sites.empty() && count > cell_count + cell_count / 4;
        if (!has_too_many && matter >= max_crumb_fraction * root.bulk.matter / cell_count) break;
        if (merger.glue_to_neighbour(piece)) {
            --count;
        } else if (!root.connected) {
            // What was loose in the source may be loose in a fragment too.
            merger.add_to_nearest(piece);
            --count;
        }
    }
    merger.finish();
}

}  // namespace sunder::detail
