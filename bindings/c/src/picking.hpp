// The list or the item that a caller asks for by its number.
#pragma once

#include "convert.hpp"

namespace sunder::c {

template <class T>
const std::vector<T>& changes_of(const Changes<T>& changes, sunder_change change) {
    switch (change) {
        case SUNDER_CHANGE_CREATED:
            return changes.created;
        case SUNDER_CHANGE_CHANGED:
            return changes.changed;
        case SUNDER_CHANGE_RETIRED:
            return changes.retired;
        default:
            fail_as_unknown("kind of change", change);
    }
}

template <class T>
const T& item_at(std::span<const T> items, std::uint32_t index, const char* noun, const char* owner = "outcome") {
    if (index < items.size()) return items[index];
    fail(SUNDER_UNKNOWN_ID, "the " + std::string(owner) + " has no " + noun + " " + std::to_string(index));
}

}  // namespace sunder::c
