#include "bake/frontier_index.hpp"

#include "math/kernels.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

Buckets sort_bond_ends(std::span<const Bond> bonds, Index fragment_count, Memory* memory) {
    const auto fragment_at = [bonds](Index end) {
        return static_cast<Index>(end % 2 == 0 ? bonds[end / 2].a : bonds[end / 2].b);
    };
    return {2 * count_of(bonds), fragment_count, fragment_at, memory};
}

}  // namespace

Box locating_box(const Piece& piece, const WorkSpace& space) {
    Box box = bounds(piece.solid.points);
    box.add(piece.center);
    box = box.grown(2 * (space.touching_distance() + space.input_noise));
    return {space.to_model(box.low), space.to_model(box.high)};
}

FrontierIndex::FrontierIndex(Frontier frontier, std::span<const Piece> pieces, const WorkSpace& space, Memory* memory)
    : frontier_(std::move(frontier)),
      bond_ends_(sort_bond_ends(frontier_.bonds, count_of(pieces), memory)),
      boxes_(find_boxes(pieces, space, memory)),
      tree_(boxes_, memory) {
    for (const Bond& bond : frontier_.bonds) {
        const Vec3 span = pieces[static_cast<Index>(bond.b)].center - pieces[static_cast<Index>(bond.a)].center;
        longest_span_ = std::max(longest_span_, length(span) * static_cast<float>(space.scale));
    }
}

Index FrontierIndex::place_of(Index fragment) const {
    const std::vector<FragmentId>& ids = frontier_.fragments;
    return static_cast<Index>(std::lower_bound(ids.begin(), ids.end(), FragmentId{fragment}) - ids.begin());
}

Array<Box> FrontierIndex::find_boxes(std::span<const Piece> pieces, const WorkSpace& space, Memory* memory) const {
    Array<Box> boxes(memory);
    boxes.reserve(frontier_.fragments.size());
    for (const FragmentId id : frontier_.fragments) {
        boxes.push_back(locating_box(pieces[static_cast<Index>(id)], space));
        for (const Index end : bond_ends_of(static_cast<Index>(id))) {
            boxes.back().add(frontier_.bonds[end / 2].centroid);
        }
    }
    return boxes;
}

}  // namespace sunder::detail
