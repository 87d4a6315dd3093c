// The memory that a list passes through on its way between the core and the caller's array.
#pragma once

#include <mutex>
#include <vector>

namespace sunder::c {

/// It keeps its capacity, so that a warm call allocates nothing. Any threads may use it at once, and none waits: one
/// that finds it taken gets a temporary list.
template <class T>
class ReusedList {
public:
    template <class Work>
    auto use(const Work& work) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        std::vector<T> temporary;
        return work(lock.owns_lock() ? items_ : temporary);
    }

private:
    std::mutex mutex_;
    std::vector<T> items_;
};

}  // namespace sunder::c
