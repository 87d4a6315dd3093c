// An island's hulls as one Jolt shape that is cheap to change.
//
// A `StaticCompoundShape` must be built anew for any change, and a `MutableCompoundShape` tests all its children in
// every query. So there are two levels: a root over small groups of hulls that are near each other. A change makes its
// groups anew, and puts them in a copy of the root. No shape changes once Jolt has it, so queries on other threads stay
// safe.
#pragma once

#include "jolt/hull_shape.hpp"
#include "rigid/hull_changes.hpp"

#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>

#include <vector>

namespace sunder::jolt::detail {

class Compound {
public:
    /// It must be left with at least one hull. Returns the rest frame's AABB of the hulls that came, moved or went.
    JPH::AABox change(const rigid::HullChanges<HullShape>& changes);

    const JPH::Shape* shape() const { return root_ != nullptr ? root_.GetPtr() : groups_.front().shape.GetPtr(); }
    const std::vector<HullShape>& hulls() const { return hulls_; }

private:
    struct Group {
        std::vector<std::size_t> hulls;
        JPH::Vec3 center = JPH::Vec3::sZero();  ///< About the middle of them, in the rest frame.
        JPH::RefConst<JPH::Shape> shape;        ///< Null while it is out of date.
    };

    void remove(std::size_t hull);
    void add(const HullShape& hull);
    void regroup();
    void split(std::size_t group);
    void claim_hulls(std::size_t group);
    void make_shape(Group& group) const;
    void make_shapes();

    std::vector<HullShape> hulls_;
    std::vector<std::size_t> group_of_;  ///< By hull.
    std::vector<Group> groups_{1};
    JPH::Ref<JPH::MutableCompoundShape> root_;  ///< Its children are the groups, in order. Null for one group.
};

}  // namespace sunder::jolt::detail
