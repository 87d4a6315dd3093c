#include "bullet/siblings.hpp"

#include "bullet/contacts.hpp"

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

/// Of the smaller one's radius. The solver clears an overlap this deep too gently to be seen.
constexpr btScalar overlap_share = 0.005F;

/// Of the same. A throw is followed this far, to see whether it lifts a piece clear.
constexpr btScalar lift_share = 0.1F;

btScalar lesser_radius(const Actor& a, const Actor& b) {
    return std::min(a.collider().radius, b.collider().radius);
}

}  // namespace

void Siblings::add(std::span<const Kin> parts, std::span<const Kin> earlier) {
    struct Entry {
        const Kin* kin = nullptr;
        Bounds bounds;
        bool is_part = false;
    };
    std::vector<Entry> entries;
    for (const Kin& kin : parts) {
        entries.push_back({&kin, bounds_of(kin.actor->body()), true});
    }
    for (const Kin& kin : earlier) {
        entries.push_back({&kin, bounds_of(kin.actor->body()), false});
    }

    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.bounds.low.x() < b.bounds.low.x(); });
    for (auto a = entries.begin(); a != entries.end(); ++a) {
        for (auto b = a + 1; b != entries.end() && b->bounds.low.x() <= a->bounds.high.x(); ++b) {
            if ((a->is_part || b->is_part) && a->bounds.meets(b->bounds)) add_pair(*a->kin, *b->kin);
        }
    }
}

std::vector<Kin> Siblings::remove(IslandId island) {
    std::vector<Kin> partners;
    for (auto entry = pairs_.begin(); entry != pairs_.end();) {
        const auto [low, high] = entry->first;
        if (low != island && high != island) {
            ++entry;
            continue;
        }
        Pair& pair = entry->second;
        partners.push_back(low == island ? Kin{high, pair.b} : Kin{low, pair.a});
        partners.back().time_left = pair.time_left;
        set_passing(pair, false);
        entry = pairs_.erase(entry);
    }
    return partners;
}

void Siblings::after_step(btScalar duration) {
    for (auto entry = pairs_.begin(); entry != pairs_.end();) {
        Pair& pair = entry->second;
        const bool has_moved = pair.a->body().isActive() || pair.b->body().isActive();
        if (has_moved && !bounds_of(pair.a->body()).meets(bounds_of(pair.b->body()))) {
            set_passing(pair, false);
            entry = pairs_.erase(entry);
            continue;
        }
        pair.time_left -= duration;
        if (has_moved && pair.passes_through && pair.time_left <= 0) set_passing(pair, overlaps(pair));
        ++entry;
    }
}

void Siblings::add_pair(const Kin& a, const Kin& b) {
    if (b.id < a.id) return add_pair(b, a);
    Pair& pair = pairs_.try_emplace({a.id, b.id}, Pair{a.actor, b.actor}).first->second;
    const btScalar speed = a.throw_velocity.distance(b.throw_velocity);
    const double thrown_time =
        rigid::passing_time(speed, lesser_radius(*a.actor, *b.actor), world_.getGravity().length());
    pair.time_left = std::max({thrown_time, a.time_left, b.time_left});
    if (pair.time_left <= 0) pair.time_left = lifting_time(pair, a.throw_velocity - b.throw_velocity);
    set_passing(pair, pair.time_left > 0 || overlaps(pair));
}

/// Where two compounds lie flush, their hulls catch on each other's edges, and that stops even a throw that parts them.
double Siblings::lifting_time(const Pair& pair, const btVector3& velocity) const {
    const btScalar gap = lift_share * lesser_radius(*pair.a, *pair.b);
    if (velocity.length2() <= 2 * world_.getGravity().length() * gap) return 0;

    btVector3& origin = pair.a->body().getWorldTransform().getOrigin();
    const btVector3 start = origin;
    origin += velocity.normalized() * gap;
    const bool is_blocked = overlaps(pair);
    origin = start;
    return is_blocked ? 0 : gap / velocity.length();
}

bool Siblings::overlaps(const Pair& pair) const {
    if (pair.a->is_held() && pair.b->is_held()) return false;
    return overlap_depth(world_, pair.a->body(), pair.b->body()) > overlap_share * lesser_radius(*pair.a, *pair.b);
}

void Siblings::set_passing(Pair& pair, bool passes_through) {
    if (std::exchange(pair.passes_through, passes_through) == passes_through) return;
    pair.a->body().setIgnoreCollisionCheck(&pair.b->body(), passes_through);
    pair.b->body().setIgnoreCollisionCheck(&pair.a->body(), passes_through);
}

}  // namespace sunder::bullet::detail
