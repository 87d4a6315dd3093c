// The memory that a list passes through on its way from a const call of the core to the caller's array.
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
    void use(const Work& work) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        std::vector<T> temporary;
        work(lock.owns_lock() ? items_ : temporary);
    }

private:
    std::mutex mutex_;
    std::vector<T> items_;
};

}  // namespace sunder::c
