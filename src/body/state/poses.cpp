#include "body/state/poses.hpp"

#include <sunder/pose.hpp>

#include "math/skinning.hpp"

#include <utility>

namespace sunder::detail {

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

}  // namespace sunder::detail

sunder::Matrix sunder::skinning(const Joints& joints, Vec4 weights, std::span<const Matrix> pose) {
    return detail::blended(pose, joints, detail::lanes_of(weights)).to_matrix();
}
