// Run-time CPU dispatch: a kernel runs at the widest SIMD width that the processor has, with no special build flags.
#pragma once

#include "math/lanewise.hpp"
#include "math/simd.hpp"

namespace sunder::detail {

#ifdef SUNDER_HAS_AVX2_TARGET
template <class Kernel>
__attribute__((target("avx2"))) auto run_with_avx2(Kernel kernel) {
    return kernel.template run<EightLanes>();
}
#endif

/// Calls `kernel.run<Lanes>()`, which must be declared `SUNDER_FORCE_INLINE` and give the same bits at every width. A
/// scalar build instantiates it with `OneLane`, so such a kernel needs no separate scalar twin.
template <class Kernel>
auto run_in_widest_lanes(Kernel kernel) {
#ifdef SUNDER_HAS_AVX2_TARGET
    if (__builtin_cpu_supports("avx2")) return run_with_avx2(kernel);
#endif
#ifdef SUNDER_HAS_LANES
    return kernel.template run<FourLanes>();
#else
    return kernel.template run<OneLane>();
#endif
}

}  // namespace sunder::detail
