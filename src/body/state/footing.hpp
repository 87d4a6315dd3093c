// Where a body was anchored when it was set up, by fragment of its frontier. Damage does not change it, so the rest
// margin can always be worked out for the whole subject as it stood.
//
// It starts anew when a body with no anchor gets one, and takes further anchors until any other edit comes between.
#pragma once

#include "base/memory.hpp"
#include "math/aabb.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace sunder::detail {

class Footing {
public:
    struct Entry {
        Aabb box;  ///< In the asset's work space.
        Index fragment = 0;
    };

    explicit Footing(Memory* memory) : entries_(memory) {}

    /// By box, and then by fragment.
    std::span<const Entry> entries() const { return entries_; }
    /// Equal for equal entries.
    std::uint64_t key() const { return key_; }

    /// The body's count of edits when it last grew. It takes more anchors only while the body still has that count.
    Index edit_count() const { return edit_count_; }

    /// Call `finish_adding` after the last.
    void add(const Entry& entry) { entries_.push_back(entry); }

    void finish_adding(Index edit_count) {
        edit_count_ = edit_count;
        const auto rank_of = [](const Entry& entry) {
            const auto [low, high] = entry.box;
            return std::tuple{low.x, low.y, low.z, high.x, high.y, high.z, entry.fragment};
        };
        std::ranges::sort(entries_, {}, rank_of);
        const auto is_same = [&](const Entry& a, const Entry& b) { return rank_of(a) == rank_of(b); };
        entries_.erase(std::unique(entries_.begin(), entries_.end(), is_same), entries_.end());
        Fingerprint print;
        for (const Entry& entry : entries_) {
            print.add(entry.box.low, entry.box.high, entry.fragment);
        }
        key_ = print.value();
    }

    /// Call `finish_adding` after this too.
    void clear() { entries_.clear(); }

private:
    Array<Entry> entries_;
    std::uint64_t key_ = 0;
    Index edit_count_ = 0;
};

}  // namespace sunder::detail
