#include "blood/landing.hpp"

#include "math/simd.hpp"

namespace sunder::detail {

#ifdef SUNDER_HAS_AVX2_TARGET
namespace {

__attribute__((target("avx2"))) std::size_t land_with_avx2(const Nozzle& nozzle, const Floor& floor,
                                                           std::span<Stain> out) {
    return land_all<EightLanes>(nozzle, floor, out);
}

}  // namespace
#endif

std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out) {
#ifdef SUNDER_HAS_AVX2_TARGET
    if (__builtin_cpu_supports("avx2")) return land_with_avx2(nozzle, floor, out);
#endif
#ifdef SUNDER_HAS_LANES
    return land_all<FourLanes>(nozzle, floor, out);
#else
    return scalar::land_on_floor(nozzle, floor, out);
#endif
}

}  // namespace sunder::detail
