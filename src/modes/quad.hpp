// A SIMD vector of four doubles, with which the mode solver runs four searches at once.
#pragma once

#include "base/memory.hpp"
#include "math/simd.hpp"

#include <array>
#include <cassert>
#include <functional>
#include <span>

namespace sunder::detail {

/// One number from each of four problems that are solved side by side, so that they share every look-up in the graph.
struct Quad {
    static constexpr std::size_t count = 4;

    /// What one register holds.
#ifdef SUNDER_HAS_LANES
    using Register = double __attribute__((vector_size(16)));
#else
    using Register = double;
#endif

    static Quad all(double value) {
        Quad quad;
        quad.registers.fill(value - Register{});  // Adding would turn -0 into 0.
        return quad;
    }

    // A vector may be read through a pointer to its elements.
    double& operator[](std::size_t lane) {
        return reinterpret_cast<double*>(registers.data())[lane];
    }
    double operator[](std::size_t lane) const {
        return reinterpret_cast<const double*>(registers.data())[lane];
    }

    std::array<Register, count * sizeof(double) / sizeof(Register)> registers{};
};

/// Applies an operation that works on whole SIMD registers.
template <class Operation>
inline Quad each_register(const Quad& a, const Quad& b, Operation operation) {
    Quad result;
    for (std::size_t part = 0; part < result.registers.size(); ++part) {
        result.registers[part] = operation(a.registers[part], b.registers[part]);
    }
    return result;
}

/// Applies a scalar operation to each lane.
template <class Operation>
inline Quad each_lane(const Quad& a, const Quad& b, Operation operation) {
    Quad result;
    for (std::size_t lane = 0; lane < Quad::count; ++lane) {
        result[lane] = operation(a[lane], b[lane]);
    }
    return result;
}

inline Quad operator+(const Quad& a, const Quad& b) {
    return each_register(a, b, std::plus());
}

inline Quad operator-(const Quad& a, const Quad& b) {
    return each_register(a, b, std::minus());
}

inline Quad operator*(const Quad& a, const Quad& b) {
    return each_register(a, b, std::multiplies());
}

inline Quad operator*(const Quad& a, double factor) {
    return a * Quad::all(factor);
}

/// Zero where the divisor is not above zero.
inline Quad operator/(const Quad& a, const Quad& b) {
    return each_lane(a, b, [](double x, double y) { return y > 0 ? x / y : 0; });
}

inline void operator+=(Quad& a, const Quad& b) {
    a = a + b;
}

inline void operator-=(Quad& a, const Quad& b) {
    a = a - b;
}

inline Array<double> lane_of(std::span<const Quad> quads, std::size_t lane, Memory* memory) {
    Array<double> values(quads.size(), memory);
    for (std::size_t i = 0; i < quads.size(); ++i) {
        values[i] = quads[i][lane];
    }
    return values;
}

inline void set_lane(std::span<Quad> quads, std::size_t lane, std::span<const double> values) {
    assert(lane < Quad::count && values.size() == quads.size());
    for (std::size_t i = 0; i < quads.size(); ++i) {
        quads[i][lane] = values[i];
    }
}

}  // namespace sunder::detail
