// For `RigidIslands::sync`: matches the islands of any state of a body with the rigid bodies that there are, and
// decides where each of the others starts. Ids alone cannot, since two clones give the same ones to different islands.
#pragma once

#include "rigid/delta.hpp"
#include "rigid/entry.hpp"

#include <deque>

namespace sunder::rigid {

template <PhysicsEngine Engine>
class Matcher {
public:
    explicit Matcher(const Entries<Engine>& entries) : entries_(entries) {}

    /// Where an island starts if nothing better is known.
    void set_first_placement(const Matrix& rest_to_world) { first_placement_ = rest_to_world; }

    /// Turns the result of `delta_from_nothing` into a change to the islands that have rigid bodies.
    void match(const Body& body, Delta& delta) const {
        for (const auto& [id, entry] : entries_) {
            const auto found = delta.islands.find(id);
            if (found != delta.islands.end() &&
                (id == body.standing() ||
                 is_same_piece(entry.island, entry.mass, found->second.island, *body.mass(id)))) {
                found->second.is_new = false;
                found->second.source = id;
            } else {
                delta.retired.push_back(id);
            }
        }
        // Parents have lower ids, so their sources are found first.
        for (auto& [id, own] : delta.islands) {
            if (!own.is_new) continue;
            if (const auto parent = delta.islands.find(own.island.parent); parent != delta.islands.end()) {
                own.source = parent->second.source;
            } else if (entries_.contains(own.island.parent)) {
                own.source = own.island.parent;
            } else if (entries_.contains(body.standing())) {
                own.source = body.standing();
            }
        }
    }

    /// `donor` is the island that it takes a hull from, if any, which may then become its source.
    State<Engine> start_of(IslandDelta& own, IslandId donor) const {
        if (own.is_new && donor != IslandId::none && !own.held) {
            own.source = donor;
        } else if (const Lost* lost = own.is_new ? find_lost(own) : nullptr) {
            return State<Engine>::at_rest(lost->rest_to_world);
        }
        if (own.source == IslandId::none) return State<Engine>::at_rest(first_placement_);
        const Entry<Engine>& source = entries_.at(own.source);
        const bool goes_back = own.island.anchored && source.last_anchored;
        return goes_back ? State<Engine>::at_rest(*source.last_anchored) : source.state();
    }

    /// Remembers where a retired island was, in case its loss was only a prediction.
    void note_lost(const Entry<Engine>& entry) {
        if (lost_.size() == max_lost) lost_.pop_front();
        lost_.push_back({entry.island, entry.mass, entry.rest_to_world()});
    }

    void forget_lost() { lost_.clear(); }

private:
    static constexpr std::size_t max_lost = 256;

    struct Lost {
        Island island;
        MassProperties mass;
        Matrix rest_to_world;
    };

    const Lost* find_lost(const IslandDelta& own) const {
        for (const Lost& lost : lost_) {
            if (lost.island.id == own.island.id && is_same_piece(lost.island, lost.mass, own.island, own.mass)) {
                return &lost;
            }
        }
        return nullptr;
    }

    const Entries<Engine>& entries_;
    Matrix first_placement_ = identity_matrix;
    std::deque<Lost> lost_;  ///< The latest is last.
};

}  // namespace sunder::rigid
