#include "services.hpp"

#include "objects.hpp"

namespace sunder::c {
namespace {

constexpr std::uint32_t max_threads = 1024;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

ParallelFor hook_of(const sunder_services& given) {
    using Task = std::function<void(std::size_t)>;
    return [given](std::size_t count, const Task& task) {
        const Task* job = &task;
        const sunder_task run = [](void* shared, std::size_t index) { (**static_cast<const Task**>(shared))(index); };
        given.parallel_for(given.context, count, run, static_cast<void*>(&job));
    };
}

}  // namespace

Profiler profiler_of(const sunder_profiler* profiler) {
    Profiler hooks;
    if (profiler == nullptr) return hooks;
    const sunder_profiler given = read_record(profiler, "profiler");
    if (given.begin != nullptr) hooks.begin = [given](const char* zone) { given.begin(given.context, zone); };
    if (given.end != nullptr) hooks.end = [given](const char* zone) { given.end(given.context, zone); };
    return hooks;
}

LentServices::LentServices(const sunder_services* given) {
    if (given == nullptr) return;
    const sunder_services wanted = read_record(given, "services");
    if (wanted.threads > max_threads) {
        fail(SUNDER_INVALID_OPTION, "threads must be at most " + std::to_string(max_threads));
    }

    memory = memory_of(wanted.allocator);
    services.memory = memory.get();
    services.profiler = profiler_of(wanted.profiler);
    if (wanted.progress != nullptr) services.progress = &object_of(wanted.progress).progress;
    if (wanted.parallel_for != nullptr) {
        services.parallel_for = hook_of(wanted);
    } else if (has_threads && wanted.threads > 1) {
        services.parallel_for = pool.emplace(wanted.threads).parallel_for();
    }
}

}  // namespace sunder::c

using namespace sunder::c;

sunder_status sunder_progress_create(sunder_progress** out) {
    return create_empty(out);
}

sunder_status sunder_progress_destroy(sunder_progress* progress) {
    return destroy(progress);
}

sunder_status sunder_progress_read(const sunder_progress* progress, float* done) {
    return guarded([&] { required(done, "done") = object_of(progress).progress.done; });
}

sunder_status sunder_progress_cancel(sunder_progress* progress) {
    return guarded([&] { object_of(progress).progress.cancel = true; });
}
