// Vectors of three and of six doubles, for the solver's kernels. `Lanes` is the width that `run_in_widest_lanes` chose.
// Every operation works lane by lane, so each width gives the same bits.
#pragma once

#include "math/lanewise.hpp"
#include "math/simd.hpp"

#include <cstddef>

namespace sunder::detail::statics {

/// It is loaded from four doubles, and may be stored to four. The fourth must be finite, and 0 stays 0.
template <class Lanes>
struct Triple {
    double x;
    double y;
    double z;

    static SUNDER_FORCE_INLINE Triple load(const double* from) { return {from[0], from[1], from[2]}; }

    SUNDER_FORCE_INLINE void store(double* to) const {
        to[0] = x;
        to[1] = y;
        to[2] = z;
        to[3] = 0;
    }

    SUNDER_FORCE_INLINE Triple operator+(const Triple& other) const { return {x + other.x, y + other.y, z + other.z}; }
    SUNDER_FORCE_INLINE Triple operator-(const Triple& other) const { return {x - other.x, y - other.y, z - other.z}; }
    SUNDER_FORCE_INLINE Triple operator*(const Triple& other) const { return {x * other.x, y * other.y, z * other.z}; }
    SUNDER_FORCE_INLINE Triple operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    SUNDER_FORCE_INLINE Triple yzx() const { return {y, z, x}; }
    SUNDER_FORCE_INLINE Triple zxy() const { return {z, x, y}; }
    SUNDER_FORCE_INLINE double sum() const { return x + y + z; }
};

/// Two values as one of twice the width.
template <class Low, class High = Low>
struct Joined {
    Low low;
    High high;

    SUNDER_FORCE_INLINE Joined operator+(const Joined& other) const { return {low + other.low, high + other.high}; }
    SUNDER_FORCE_INLINE Joined operator-(const Joined& other) const { return {low - other.low, high - other.high}; }
    SUNDER_FORCE_INLINE Joined operator*(const Joined& other) const { return {low * other.low, high * other.high}; }
    SUNDER_FORCE_INLINE Joined operator*(double factor) const { return {low * factor, high * factor}; }
};

#ifdef SUNDER_HAS_LANES
using TwoDoubles = double __attribute__((vector_size(16)));
#else
using TwoDoubles = Joined<double>;
#endif

template <class Lanes>
struct DoubleLanes {
    using Four = Joined<TwoDoubles>;
};

#ifdef SUNDER_HAS_AVX2_TARGET
template <>
struct DoubleLanes<EightLanes> {
    using Four = double __attribute__((vector_size(32)));
};

template <>
struct Triple<EightLanes> {
    DoubleLanes<EightLanes>::Four lanes;

    static SUNDER_FORCE_INLINE Triple load(const double* from) {
        Triple loaded;
        load_lanes(from, loaded.lanes);
        return loaded;
    }

    SUNDER_FORCE_INLINE void store(double* to) const { store_lanes(to, lanes); }
    SUNDER_FORCE_INLINE Triple operator+(const Triple& other) const { return {lanes + other.lanes}; }
    SUNDER_FORCE_INLINE Triple operator-(const Triple& other) const { return {lanes - other.lanes}; }
    SUNDER_FORCE_INLINE Triple operator*(const Triple& other) const { return {lanes * other.lanes}; }
    SUNDER_FORCE_INLINE Triple operator*(double factor) const { return {lanes * factor}; }
    SUNDER_FORCE_INLINE Triple yzx() const { return {permuted<1, 2, 0, 3>()}; }
    SUNDER_FORCE_INLINE Triple zxy() const { return {permuted<2, 0, 1, 3>()}; }
    SUNDER_FORCE_INLINE double sum() const { return lanes[0] + lanes[1] + lanes[2]; }

private:
    template <int... sources>
    SUNDER_FORCE_INLINE DoubleLanes<EightLanes>::Four permuted() const {
        return shuffled<sources...>(lanes, lanes);
    }
};
#endif

template <class Lanes>
using Six = Joined<typename DoubleLanes<Lanes>::Four, TwoDoubles>;

template <class Lanes>
SUNDER_FORCE_INLINE Six<Lanes> load_six(const double* from) {
    Six<Lanes> loaded;
    load_lanes(from, loaded.low);
    load_lanes(from + 4, loaded.high);
    return loaded;
}

template <class Four>
SUNDER_FORCE_INLINE void store_six(double* to, const Joined<Four, TwoDoubles>& values) {
    store_lanes(to, values.low);
    store_lanes(to + 4, values.high);
}

}  // namespace sunder::detail::statics
