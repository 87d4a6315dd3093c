// The little that JavaScript needs besides the C API.
#include <sunder/sunder.h>

#include <malloc.h>

#include <cstdint>

using CastRay = decltype(sunder_level::cast_ray);

extern "C" {

/// The loader supplies it. `context` is the number of a level's function.
__attribute__((import_module("host"), import_name("cast_ray"))) sunder_bool host_cast_ray(
    void* context, const sunder_vec3* from, const sunder_vec3* to, sunder_vec3* at, sunder_vec3* normal);

/// What to put in `sunder_level::cast_ray` to have that called.
__attribute__((export_name("host_ray_caster"))) CastRay host_ray_caster() {
    return host_cast_ray;
}

/// Bytes that are allocated and not freed.
__attribute__((export_name("host_heap_used"))) std::uint32_t host_heap_used() {
    return static_cast<std::uint32_t>(mallinfo().uordblks);
}
}
