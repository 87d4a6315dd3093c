#include "bonds/frontier_index.hpp"

#include "base/buckets.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {

Aabb locating_box(const Piece& piece, const WorkSpace& space) {
    Aabb box = bounds(piece.solid.points);
    box.add(piece.cell.center());
    return model_box(box.grown(2 * (space.touching_distance() + space.input_noise)), space);
}

FrontierIndex::FrontierIndex(Frontier frontier, std::span<const Fragment> fragments, Array<Aabb> own_boxes,
                             Memory* memory)
    : frontier_(std::move(frontier)),
      link_starts_(fragments.size() + 1, memory),
      links_(find_links(memory)),
      own_boxes_(std::move(own_boxes)),
      boxes_(find_boxes(memory)),
      tree_(boxes_, memory) {
    for (const Bond& bond : frontier_.bonds) {
        const auto center_of = [&](FragmentId end) { return widen(fragments[static_cast<Index>(end)].cell_center); };
        longest_bond_ = std::max(longest_bond_, saturated(length(center_of(bond.b) - center_of(bond.a))));
    }
}

Index FrontierIndex::place_of(Index fragment) const {
    const std::vector<FragmentId>& ids = frontier_.fragments;
    return static_cast<Index>(std::lower_bound(ids.begin(), ids.end(), FragmentId{fragment}) - ids.begin());
}

Array<FrontierIndex::Link> FrontierIndex::find_links(Memory* memory) {
    // The ends of bond i are numbered 2 i and 2 i + 1.
    const auto fragment_at = [&](Index end) {
        const Bond& bond = frontier_.bonds[end / 2];
        return static_cast<Index>(end % 2 == 0 ? bond.a : bond.b);
    };
    const Index fragment_count = count_of(link_starts_) - 1;
    const Buckets ends_at(2 * count_of(frontier_.bonds), fragment_count, fragment_at, memory);
    Array<Link> links(memory);
    links.reserve(2 * frontier_.bonds.size());
    for (Index fragment = 0; fragment < fragment_count; ++fragment) {
        for (const Index end : ends_at[fragment]) {
            links.push_back({end / 2, fragment_at(end ^ 1U)});
        }
        link_starts_[fragment + 1] = count_of(links);
    }
    return links;
}

Array<Aabb> FrontierIndex::find_boxes(Memory* memory) const {
    Array<Aabb> boxes(memory);
    boxes.reserve(frontier_.fragments.size());
    for (const FragmentId id : frontier_.fragments) {
        boxes.push_back(own_box(static_cast<Index>(id)));
        for (const Link& link : links_of(static_cast<Index>(id))) {
            boxes.back().add(frontier_.bonds[link.bond].centroid);
        }
    }
    return boxes;
}

}  // namespace sunder::detail
