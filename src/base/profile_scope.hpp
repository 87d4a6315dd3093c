// Marks a stage of work for the game's profiler. docs/performance.md lists the zones.
#pragma once

#include <sunder/services.hpp>

namespace sunder::detail {

/// The zone lasts until the end of the scope. `name` must be a string literal.
class ProfileScope {
public:
    ProfileScope(const Profiler& profiler, const char* name) : profiler_(profiler), name_(name) {
        if (profiler_.begin) profiler_.begin(name_);
    }

    ~ProfileScope() {
        if (profiler_.end) profiler_.end(name_);
    }

    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;

private:
    const Profiler& profiler_;
    const char* name_;
};

/// Calls `work()` inside a zone, and returns what it does.
template <class Work>
auto in_zone(const Profiler& profiler, const char* name, Work work) {
    const ProfileScope profiled(profiler, name);
    return work();
}

}  // namespace sunder::detail
