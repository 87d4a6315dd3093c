// What a game may lend to long work: memory, threads, a profiler, and a way to watch or stop it.
// None of them changes a result.
#ifndef SUNDER_C_SERVICES_H
#define SUNDER_C_SERVICES_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// It must work until every object that was made with it, and every body of such an asset, is destroyed. The last
/// of them makes any unread plugs that outcomes still have from it, so destroy those outcomes first to save the work.
/// If it runs dry, the step in hand is finished on the global heap. A bake, a load or a restore then fails with
/// `SUNDER_OUT_OF_MEMORY`, and so do a body's later cuts, until it has room again.
typedef struct sunder_allocator {
    uint32_t size;
    void* (*allocate)(void* context, size_t bytes, size_t alignment);  ///< Null if there is no more.
    void (*deallocate)(void* context, void* memory, size_t bytes, size_t alignment);
    void* context;
} sunder_allocator;

/// Shared between a bake and any thread that watches it.
typedef struct sunder_progress sunder_progress;

SUNDER_API sunder_status sunder_progress_create(sunder_progress** out);
SUNDER_API sunder_status sunder_progress_destroy(sunder_progress* progress);
/// It rises from 0 to 1.
SUNDER_API sunder_status sunder_progress_read(const sunder_progress* progress, float* done);
/// Work that has this progress soon returns `SUNDER_CANCELED`.
SUNDER_API sunder_status sunder_progress_cancel(sunder_progress* progress);

/// It is told when each stage of work begins and ends. Zones nest, and each is reported on the thread that called
/// Sunder. A name, such as "sunder.carve", is a string literal. Either function may be null.
typedef struct sunder_profiler {
    uint32_t size;
    void (*begin)(void* context, const char* zone);
    void (*end)(void* context, const char* zone);
    void* context;
} sunder_profiler;

typedef void (*sunder_task)(void* job, size_t index);

/// Zero in every field means the calling thread and the default heap.
typedef struct sunder_services {
    uint32_t size;
    uint32_t threads;  ///< Up to 1,024. If above 1, and there is no `parallel_for`, the call works on so many.
    /// Your job system. It calls `task(job, i)` once for each i below `count`, on any threads and in any order, and
    /// returns when all are done. Sunder never calls it from inside one of its own tasks.
    void (*parallel_for)(void* context, size_t count, sunder_task task, void* job);
    void* context;
    const sunder_allocator* allocator;  ///< One asset never calls it from two threads at once.
    sunder_progress* progress;
    const sunder_profiler* profiler;  ///< For this call alone. A body has `sunder_body_set_profiler`.
} sunder_services;

SUNDER_END_C

#endif
