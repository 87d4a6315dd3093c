// A Jolt system as the shared code wants it.
#pragma once

#include "jolt/actor.hpp"
#include "jolt/passing_pairs.hpp"

#include <memory>
#include <vector>

namespace sunder::jolt::detail {

Status check_options(const Options& options);

/// A Jolt system as a `rigid::PhysicsEngine`. It must outlive its actors.
class Engine {
public:
    using Actor = detail::Actor;
    using Collider = detail::Collider;
    using Frame = detail::Frame;
    using Shape = HullShape;

    Engine(JPH::PhysicsSystem& system, const Options& options, PassingPairs::Owner owner)
        : system_(system), options_(options), filter_(new PassingPairs(owner)) {}

    static Frame frame_of(const Matrix& matrix) { return to_jolt(matrix); }
    static Matrix matrix_of(const Frame& frame) { return to_sunder(frame); }
    static Shape shape_of(const Hull& hull, const Matrix& frame) { return hull_shape_of(hull, frame); }
    static Shape moved(const Shape& shape, const Matrix& move) { return moved_hull(shape, move); }

    /// Creates so many blank bodies, or none. Just that many actors must be made before `admit`.
    Status reserve(std::size_t count);
    std::unique_ptr<Actor> make_actor(Collider collider, const Frame& rest_to_world, bool held);
    /// Adds them as one batch, which keeps the broad phase's tree shallow.
    void admit();

    double gravity() const { return system_.GetGravity().Length(); }
    static double overlap_depth(const Actor& a, const Actor& b, rigid::Vec3d shift);
    void set_passing(const Actor& a, const Actor& b, bool passes_through) {
        filter_->set(a.key(), b.key(), passes_through);
    }

private:
    JPH::PhysicsSystem& system_;
    Options options_;
    JPH::Ref<PassingPairs> filter_;
    std::vector<JPH::Body*> reserved_;
    std::vector<JPH::BodyID> made_;  ///< The first of `reserved_`.
};

}  // namespace sunder::jolt::detail
