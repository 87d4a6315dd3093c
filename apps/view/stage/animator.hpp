// Plays a rig's animations in a loop, a tick at a time.
#pragma once

#include <sunder/io/rig.hpp>

#include <span>
#include <vector>

namespace sunder::app::view {

class Animator {
public:
    /// The rig must outlive it. It starts with nothing playing.
    explicit Animator(const io::Rig& rig) : rig_(rig) {}

    /// Throws `Failure`, which lists the animations, if there is none of this name.
    void play(std::string_view name, float time = 0);
    /// A walk if there is one, or else the first of the next best kinds.
    void play_liveliest();
    void play_next();
    void stop() { animation_ = nullptr; }
    void step() { ++ticks_; }

    /// Null if nothing is playing.
    const io::Animation* animation() const { return animation_; }
    /// Something must be playing. It lives until the next call.
    std::span<const Matrix> pose();

private:
    void start(const io::Animation& animation, float time = 0);

    const io::Rig& rig_;
    const io::Animation* animation_ = nullptr;
    float start_time_ = 0;
    std::uint32_t ticks_ = 0;
    std::vector<Matrix> pose_;
};

}  // namespace sunder::app::view
