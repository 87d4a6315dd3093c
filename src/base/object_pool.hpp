// A pool of working objects that threads borrow one at a time, so that each keeps its memory for the next task.
#pragma once

#include "base/memory.hpp"

#include <mutex>

namespace sunder::detail {

/// Any threads may borrow at once. When all its objects are lent, it makes another, as `T(memory)`.
template <class T>
class ObjectPool {
public:
    class Lease {
    public:
        explicit Lease(ObjectPool& pool) : pool_(pool), object_(pool.take()) {}
        ~Lease() { pool_.give_back(object_); }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        T& operator*() const { return *object_; }
        T* operator->() const { return object_; }
        /// For a pool of memory resources.
        Memory* memory() const { return object_; }

    private:
        ObjectPool& pool_;
        T* object_;
    };

    /// `memory` must be thread safe.
    explicit ObjectPool(Memory* memory) : memory_(memory), idle_(memory) {}
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;

    ~ObjectPool() {
        for (T* object : idle_) {
            std::pmr::polymorphic_allocator<>(memory_).delete_object(object);
        }
    }

private:
    T* take() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return std::pmr::polymorphic_allocator<>(memory_).new_object<T>(memory_);
        T* object = idle_.back();
        idle_.pop_back();
        return object;
    }

    void give_back(T* object) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(object);
    }

    Memory* memory_;
    std::mutex mutex_;
    Array<T*> idle_;
};

}  // namespace sunder::detail
