#include "view/stage/animator.hpp"

#include "view/failure.hpp"
#include "view/stage/physics.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace sunder::app::view {
namespace {

bool mentions(std::string_view name, std::string_view lower_case_word) {
    const auto is_same = [](unsigned char letter, char wanted) { return std::tolower(letter) == wanted; };
    return std::search(name.begin(), name.end(), lower_case_word.begin(), lower_case_word.end(), is_same) != name.end();
}

}  // namespace

void Animator::play(std::string_view name, float time) {
    start(*must(io::find_animation(rig_, name)), time);
}

void Animator::play_liveliest() {
    for (const std::string_view word : {"walk", "run", "idle", ""}) {
        for (const io::Animation& animation : rig_.animations) {
            if (word.empty() || mentions(animation.name, word)) return start(animation);
        }
    }
}

void Animator::play_next() {
    if (rig_.animations.empty()) return;
    const bool wraps = animation_ == nullptr || animation_ == &rig_.animations.back();
    start(wraps ? rig_.animations.front() : *std::next(animation_));
}

std::span<const Matrix> Animator::pose() {
    const double duration = io::duration_of(*animation_);
    const double time = start_time_ + static_cast<double>(ticks_) / ticks_in_second;
    io::animated_pose(rig_, *animation_, duration > 0 ? static_cast<float>(std::fmod(time, duration)) : 0, pose_);
    return pose_;
}

void Animator::start(const io::Animation& animation, float time) {
    animation_ = &animation;
    start_time_ = time;
    ticks_ = 0;
}

}  // namespace sunder::app::view
