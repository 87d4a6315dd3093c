// What the stress solver has measured of a body's bonds and holed fragments. Neither ever changes under one id, so
// nothing has to be invalidated, and no result depends on what is cached.
#pragma once

#include "base/id_table.hpp"
#include "math/symmetric.hpp"

#include <mutex>
#include <optional>

namespace sunder::detail {

/// A value for each id that has been asked about. Any threads may use it at once.
template <class T>
class MeasureCache {
public:
    explicit MeasureCache(Memory* memory) : values_(0, memory) {}

    /// Calls `measure()` unless the value is known.
    template <class Measure>
    T find(Index id, Measure measure) {
        std::unique_lock lock(mutex_);
        if (const std::optional<T>& known = values_[id]) return *known;
        lock.unlock();
        const T value = measure();
        lock.lock();
        values_.at(id) = value;
        return value;
    }

    /// For a clone.
    void share(MeasureCache& other) {
        const std::scoped_lock lock(other.mutex_);
        values_ = other.values_;
    }

    /// Not thread safe.
    void forget(Index id) { values_.erase(id); }
    void trim() { values_.trim(); }

private:
    std::mutex mutex_;
    IdTable<std::optional<T>> values_;
};

struct SectionCache {
    explicit SectionCache(Memory* memory) : spreads(memory), necks(memory) {}

    MeasureCache<Symmetric> spreads;  ///< By bond.
    MeasureCache<double> necks;       ///< By fragment.
};

}  // namespace sunder::detail
