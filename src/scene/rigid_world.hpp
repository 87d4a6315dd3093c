// All of a scene's rigid bodies. It stands in for a physics engine, and writes down what a real one must do.
#pragma once

#include "base/memory.hpp"
#include "rigid/islands.hpp"
#include "scene/rigid_body.hpp"

#include <map>

namespace sunder::detail {

class RigidWorld {
public:
    /// Two islands, the lower first, or an island and a prop.
    struct Pair {
        SceneIsland island;
        SceneIsland other;
        std::uint64_t prop = 0;

        friend auto operator<=>(const Pair&, const Pair&) = default;
    };

    static Pair pair_of(SceneIsland a, SceneIsland b) { return {std::min(a, b), std::max(a, b)}; }

    /// Calls `visit(body)` for each whose skin may be in a box that passes `enters`, in no fixed order.
    template <class Enters, class Visit>
    void search(const Enters& enters, const Visit& visit) const {
        for (std::size_t slot = 0; slot < boxes_.size(); ++slot) {
            if (enters(boxes_[slot]) && bodies_[slot] != nullptr) visit(*bodies_[slot]);
        }
    }

    /// Calls `visit(body)` for each that has news, which may add to them.
    template <class Visit>
    void for_each_with_news(const Visit& visit) const {
        for (std::size_t i = 0; i < news_.size(); ++i) {  // NOLINT(modernize-loop-convert)
            if (RigidBody* body = bodies_[news_[i]]) visit(*body);
        }
    }

    /// Null if the slot is free.
    RigidBody* in_slot(Index slot) const { return bodies_[slot]; }
    Index slot_count() const { return count_of(bodies_); }
    Index rubble_count() const { return rubble_count_; }
    Index rubble_fragments() const { return rubble_fragments_; }
    /// With 0 fragments, it is no rubble.
    void count_as_rubble(RigidBody& body, Index fragments);

    /// A pair passes through itself for as long as it has been started more often than stopped.
    void set_passing(const Pair& pair, bool passes);
    bool is_passing(const Pair& pair) const;
    /// Those within one body, ascending.
    std::vector<Pair> passing_pairs_of(BodyId body) const;
    void push_prop(const PropPush& push) { pending_.props.push_back(push); }

    /// A rigid body with this box has gone, or has lost shapes.
    void note_loss(const Aabb& box) { losses_.push_back(box); }
    /// Whether the box is near a loss so recent that no engine can have reported the fall of what lay on it.
    bool may_have_lost_support(const Aabb& box) const;
    /// Fills `out` with all that has happened since the last call.
    void report(PhysicsChanges& out);

    // For `RigidBody`.
    Index enter(RigidBody& body);
    void leave(RigidBody& body);
    void note_news(Index slot) { news_.push_back(slot); }
    void set_box(Index slot, const Aabb& box) { boxes_[slot] = box; }
    /// The hull's id, which the game is told of if it is new.
    ShapeId name(SharedHull& hull);

    double gravity = 0;
    bool is_peer = false;
    /// While it is set, no two islands count as overlapping.
    bool is_loading = false;

private:
    struct Passing {
        int holders = 0;
        bool is_reported = false;
    };

    void report_pairs();

    std::vector<RigidBody*> bodies_;  ///< By slot.
    std::vector<Aabb> boxes_;         ///< By slot.
    std::vector<Index> free_slots_;
    std::vector<Index> left_slots_;  ///< They are free after the next report, so no list names a slot's next body.
    std::vector<Aabb> losses_;
    std::vector<Aabb> reported_losses_;  ///< Those of the last report.
    std::vector<Index> news_;            ///< Slots.
    Index rubble_count_ = 0;
    Index rubble_fragments_ = 0;

    std::map<Pair, Passing> pairs_;
    std::vector<Pair> changed_pairs_;
    std::uint64_t next_shape_ = 0;
    PhysicsChanges pending_;
};

/// One body's view of the world, as a `rigid::PhysicsEngine`.
struct SceneEngine {
    using Actor = RigidBody;
    using Collider = SceneCollider;
    using Frame = Matrix;
    using Shape = SceneShape;

    static Frame frame_of(const Matrix& matrix) { return matrix; }
    static Matrix matrix_of(const Frame& frame) { return frame; }
    static Shape shape_of(const Hull& hull, const Matrix& frame) { return scene_shape_of(hull, frame); }
    static Shape moved(const Shape& shape, const Matrix& move) { return moved_shape(shape, move); }
    static Status reserve(std::size_t /*count*/) { return {}; }
    static void admit() {}

    std::unique_ptr<Actor> make_actor(Collider collider, const Frame& rest_to_world, bool held) const {
        return std::make_unique<Actor>(world, body, std::move(collider), rest_to_world, held);
    }

    double gravity() const { return world.gravity; }
    /// It only tells whether the depth is one that `rigid::Siblings` heeds: it is 0, or else the lesser radius.
    double overlap_depth(const Actor& a, const Actor& b, Vec3d shift) const;
    void set_passing(const Actor& a, const Actor& b, bool passes) const {
        world.set_passing(RigidWorld::pair_of(a.id(), b.id()), passes);
    }

    RigidWorld& world;
    BodyId body;
};

}  // namespace sunder::detail
