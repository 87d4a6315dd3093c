// The poses of a body's islands, reference counted. An island that comes off shares its parent's pose, so a blow copies
// no matrices.
#pragma once

#include <sunder/result.hpp>

#include "base/memory.hpp"
#include "geometry/influence.hpp"
#include "math/skinning.hpp"

namespace sunder::detail {

/// How many matrices a pose needs: one for each joint up to the last that has any weight.
Index count_joints(std::span<const Influence> influences);

/// Fails unless it has that many matrices, and they are finite.
Status check_pose(Pose pose, Index joint_count);

/// Each pose has a slot, which lives while it has users. `no_index` stands for the rest pose.
class Poses {
public:
    explicit Poses(Memory* memory) : slots_(memory) {}

    Poses(const Poses&) = delete;
    /// It keeps its own memory.
    Poses& operator=(const Poses& other);
    ~Poses() = default;

    Pose operator[](Index slot) const { return slot == no_index ? Pose() : Pose(slots_[slot].joints); }

    // Each releases the slot that `slot` names, and then stores the index of another in it.
    void set(Index& slot, Pose pose);
    void share(Index& slot, Index other);
    void clear(Index& slot);
    /// As `clear`, but a slot that is left with no user also frees its matrices, since no next pose is coming.
    void discard(Index& slot);

private:
    struct Slot {
        Array<Matrix> joints;
        Index users = 0;
        Index next_free = no_index;
    };

    Array<Slot> slots_;
    Index first_free_ = no_index;
};

}  // namespace sunder::detail
