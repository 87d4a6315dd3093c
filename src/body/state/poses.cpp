#include "body/state/poses.hpp"

#include <sunder/pose.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace sunder::detail {

Index count_joints(std::span<const Influence> influences) {
    Index count = 0;
    for (const Influence& influence : influences) {
        for (std::size_t i = 0; i < influence.joints.size(); ++i) {
            if (influence.weights[i] > 0) count = std::max(count, Index{influence.joints[i]} + 1);
        }
    }
    return count;
}

Status check_pose(Pose pose, Index joint_count) {
    if (pose.size() < joint_count) {
        return Error{ErrorCode::invalid_input, "the pose has " + std::to_string(pose.size()) +
                                                   " joint matrices, and the subject's skin needs " +
                                                   std::to_string(joint_count)};
    }
    for (Index joint = 0; joint < joint_count; ++joint) {
        // With no early exit, the compiler tests four at a time.
        int unsound = 0;
        for (const float number : pose[joint]) {
            unsound += std::abs(number) <= 1e12F ? 0 : 1;
        }
        if (unsound == 0) continue;
        return Error{ErrorCode::invalid_input,
                     "the matrix of joint " + std::to_string(joint) + " must be finite numbers within 1e12"};
    }
    return {};
}

Poses& Poses::operator=(const Poses& other) {
    if (this == &other) return *this;
    slots_.clear();
    for (const Slot& slot : other.slots_) {
        slots_.push_back({Array<Matrix>(slot.joints, slots_.get_allocator()), slot.users, slot.next_free});
    }
    first_free_ = other.first_free_;
    return *this;
}

void Poses::set(Index& slot, Pose pose) {
    clear(slot);
    if (pose.empty()) return;
    if (first_free_ == no_index) {
        first_free_ = count_of(slots_);
        slots_.push_back({Array<Matrix>(slots_.get_allocator())});
    }
    slot = std::exchange(first_free_, slots_[first_free_].next_free);
    Slot& taken = slots_[slot];
    taken.users = 1;
    // A game may hand back the very matrices that it was given.
    if (pose.data() != taken.joints.data()) taken.joints.assign(pose.begin(), pose.end());
}

void Poses::share(Index& slot, Index other) {
    if (other != no_index) ++slots_[other].users;
    clear(slot);
    slot = other;
}

void Poses::clear(Index& slot) {
    if (slot != no_index && --slots_[slot].users == 0) slots_[slot].next_free = std::exchange(first_free_, slot);
    slot = no_index;
}

void Poses::discard(Index& slot) {
    if (slot != no_index && slots_[slot].users == 1) Array<Matrix>(slots_.get_allocator()).swap(slots_[slot].joints);
    clear(slot);
}

}  // namespace sunder::detail

sunder::Matrix sunder::skinning(const Joints& joints, Vec4 weights, std::span<const Matrix> pose) {
    return detail::blended(pose, joints, detail::lanes_of(weights)).to_matrix();
}
