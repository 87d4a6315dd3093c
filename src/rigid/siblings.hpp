// Which pieces of one body pass through each other for a while, so that a break does not make them jump or jam.
#pragma once

#include "rigid/engine.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace sunder::rigid {

/// Of the smaller one's radius. A solver clears an overlap this deep too gently to be seen.
inline constexpr double overlap_share = 0.005;

/// The pairs of islands that were one, and whose boxes have not been apart since.
///
/// A pair whose colliders overlap would be pushed apart, so it passes through itself until they no longer do. So does
/// one that a throw will carry clear. Pairs that merely touch collide from the start, and so rubble holds itself up.
template <PhysicsEngine Engine>
class Siblings {
public:
    using Actor = typename Engine::Actor;

    /// An island at the moment of a change.
    struct Kin {
        IslandId id = IslandId::none;
        Actor* actor = nullptr;
        Vec3d throw_velocity{};
        /// For an earlier sibling: how much longer it was to pass through the island that changed.
        double time_left = 0;
    };

    explicit Siblings(Engine& engine) : engine_(engine) {}

    /// Pairs the parts of one island with each other, and with the siblings that it had. A pair that is there stays as
    /// it is.
    void add(std::span<const Kin> parts, std::span<const Kin> earlier) {
        struct Entry {
            const Kin* kin = nullptr;
            Bounds bounds;
            bool is_part = false;
        };
        std::vector<Entry> entries;
        for (const Kin& kin : parts) {
            entries.push_back({&kin, kin.actor->bounds(), true});
        }
        for (const Kin& kin : earlier) {
            entries.push_back({&kin, kin.actor->bounds(), false});
        }

        std::stable_sort(entries.begin(), entries.end(),
                         [](const Entry& a, const Entry& b) { return a.bounds.low.x < b.bounds.low.x; });
        for (auto a = entries.begin(); a != entries.end(); ++a) {
            for (auto b = a + 1; b != entries.end() && b->bounds.low.x <= a->bounds.high.x; ++b) {
                const bool is_wanted = (a->is_part || b->is_part) && a->kin->id != b->kin->id;
                if (is_wanted && a->bounds.meets(b->bounds)) add_pair(*a->kin, *b->kin);
            }
        }
    }

    /// For a pair that was passing when it was saved.
    void restore(const Kin& a, const Kin& b) {
        add_pair(a, b);
        set_passing(*pairs_.find(std::minmax(a.id, b.id)), true);
    }

    /// The island's partners, by ascending id, each with the time that is left for the pair.
    std::vector<Kin> partners_of(IslandId island) const {
        std::vector<Kin> found;
        for (auto own = partners_.lower_bound({island, IslandId{0}}); own != partners_.end() && own->first == island;
             ++own) {
            const Pair& pair = pairs_.at(std::minmax(own->first, own->second));
            found.push_back({own->second, island < own->second ? pair.b : pair.a, {}, pair.end_time - time_});
        }
        return found;
    }

    /// Forgets the island's pairs.
    void remove(IslandId island) {
        for (const Kin& partner : partners_of(island)) {
            erase(pairs_.find(std::minmax(island, partner.id)));
        }
    }

    /// Once for each of the world's steps.
    void count_step(double duration) { time_ += duration; }

    /// Between steps. Forgets the pairs that have parted, and lets those collide that no longer have to pass.
    void review() {
        for (auto entry = pairs_.begin(); entry != pairs_.end();) {
            entry = review(entry);
        }
    }

    /// The same for a share of them, in turn: so many calls look at each pair that passes, and so many at each other.
    void review_some(std::size_t passing_period, std::size_t period) {
        for (std::size_t left = (passing_.size() + passing_period - 1) / passing_period; left > 0; --left) {
            const auto next = passing_.upper_bound(last_passing_);
            last_passing_ = next != passing_.end() ? *next : *passing_.begin();
            review(pairs_.find(last_passing_));
        }
        auto entry = pairs_.upper_bound(last_reviewed_);
        for (std::size_t left = (pairs_.size() + period - 1) / period; left > 0; --left) {
            if (entry == pairs_.end()) entry = pairs_.begin();
            last_reviewed_ = entry->first;
            entry = review(entry);
        }
    }

    bool has(IslandId a, IslandId b) const { return pairs_.contains(std::minmax(a, b)); }

private:
    struct Pair {
        Actor* a = nullptr;  ///< The lower island's.
        Actor* b = nullptr;
        bool passes_through = false;
        double end_time = 0;  ///< Until which it does so even with no overlap.

        double lesser_radius() const { return std::min(a->collider().radius(), b->collider().radius()); }
    };

    using Ids = std::pair<IslandId, IslandId>;
    using Pairs = std::map<Ids, Pair>;

    /// Of the smaller one's radius. A throw is followed this far, to see whether it lifts a piece clear.
    static constexpr double lift_share = 0.1;

    void add_pair(const Kin& a, const Kin& b) {
        if (b.id < a.id) {
            add_pair(b, a);
            return;
        }
        const auto [entry, is_new] = pairs_.try_emplace({a.id, b.id}, Pair{a.actor, b.actor});
        if (!is_new) return;
        partners_.insert({{a.id, b.id}, {b.id, a.id}});
        Pair& pair = entry->second;
        const Vec3d velocity = a.throw_velocity - b.throw_velocity;
        const double thrown_time = passing_time(length(velocity), pair.lesser_radius(), engine_.gravity());
        double time_left = std::max({thrown_time, a.time_left, b.time_left});
        if (time_left <= 0) time_left = lifting_time(pair, velocity);
        pair.end_time = time_ + time_left;
        set_passing(*entry, time_left > 0 || overlaps(pair));
    }

    /// Returns the next.
    typename Pairs::iterator review(typename Pairs::iterator entry) {
        const Pair& pair = entry->second;
        const bool has_moved = pair.a->is_awake() || pair.b->is_awake();
        if (has_moved && !pair.a->bounds().meets(pair.b->bounds())) return erase(entry);
        if (has_moved && pair.passes_through && pair.end_time <= time_) set_passing(*entry, overlaps(pair));
        return std::next(entry);
    }

    typename Pairs::iterator erase(typename Pairs::iterator entry) {
        const auto [low, high] = entry->first;
        partners_.erase({low, high});
        partners_.erase({high, low});
        set_passing(*entry, false);
        return pairs_.erase(entry);
    }

    /// Where two compounds lie flush, their hulls catch on each other's edges, which stops even a throw that parts
    /// them.
    double lifting_time(const Pair& pair, Vec3d velocity) const {
        const double gap = lift_share * pair.lesser_radius();
        if (dot(velocity, velocity) <= 2 * engine_.gravity() * gap) return 0;
        return overlaps(pair, unit_or_zero(velocity) * gap) ? 0 : gap / length(velocity);
    }

    bool overlaps(const Pair& pair, Vec3d shift = {}) const {
        if (pair.a->is_held() && pair.b->is_held()) return false;
        return engine_.overlap_depth(*pair.a, *pair.b, shift) > overlap_share * pair.lesser_radius();
    }

    void set_passing(typename Pairs::value_type& entry, bool passes_through) {
        Pair& pair = entry.second;
        if (std::exchange(pair.passes_through, passes_through) == passes_through) return;
        if (passes_through) {
            passing_.insert(entry.first);
        } else {
            passing_.erase(entry.first);
        }
        engine_.set_passing(*pair.a, *pair.b, passes_through);
    }

    Engine& engine_;
    Pairs pairs_;
    std::set<Ids> partners_;  ///< Each pair, both ways round.
    std::set<Ids> passing_;
    double time_ = 0;
    // Where `review_some` goes on from.
    Ids last_passing_{};
    Ids last_reviewed_{};
};

}  // namespace sunder::rigid
