// A change to the hulls of one collider, which keeps them in an array.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace sunder::rigid {

/// The three lists are applied in their order.
template <class Shape>
struct HullChanges {
    bool empty() const { return replaced.empty() && removed.empty() && added.empty(); }

    std::vector<std::pair<std::size_t, Shape>> replaced{};  ///< By index. Most are the same hull, moved.
    std::vector<std::size_t> removed{};                     ///< Descending. The last hull takes the place of each.
    std::vector<Shape> added{};                             ///< At the end.
};

/// Removes an element as `HullChanges::removed` does.
template <class T>
void swap_remove(std::vector<T>& list, std::size_t index) {
    std::swap(list[index], list.back());
    list.pop_back();
}

/// The index of the thickest of `hulls`, which have had the changes, given that of the thickest before. It looks at
/// them all only if that one has changed or gone.
template <class Shape, class Thickness>
std::size_t thickest_after(const HullChanges<Shape>& changes, const std::vector<Shape>& hulls, std::size_t before,
                           const Thickness& thickness_of) {
    const std::size_t kept = hulls.size() - changes.added.size();
    const bool has_stayed = before < kept && changes.replaced.empty() &&
                            std::find(changes.removed.begin(), changes.removed.end(), before) == changes.removed.end();
    std::size_t thickest = has_stayed ? before : 0;
    for (std::size_t i = has_stayed ? kept : 0; i < hulls.size(); ++i) {
        if (thickness_of(hulls[i]) > thickness_of(hulls[thickest])) thickest = i;
    }
    return thickest;
}

}  // namespace sunder::rigid
