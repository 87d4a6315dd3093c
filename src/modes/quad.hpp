#pragma once

#include "math/memory.hpp"

#include <array>
#include <span>

namespace sunder::detail {

/// One number from each of four problems that are solved side by side. They share every look-up in the graph, and the
/// compiler can keep them in vector registers.
struct Quad {
    static constexpr std::size_t count = 4;

    static Quad all(double value) { return {{value, value, value, value}}; }

    double& operator[](std::size_t lane) { return lanes[lane]; }
    double operator[](std::size_t lane) const { return lanes[lane]; }

    std::array<double, count> lanes{};
};

template <class Operation>
inline Quad each_lane(const Quad& a, const Quad& b, Operation operation) {
    return {{operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])}};
}

inline Quad operator+(const Quad& a, const Quad& b) {
    return each_lane(a, b, [](double x, double y) { return x + y; });
}

inline Quad operator-(const Quad& a, const Quad& b) {
    return each_lane(a, b, [](double x, double y) { return x - y; });
}

inline Quad operator*(const Quad& a, const Quad& b) {
    return each_lane(a, b, [](double x, double y) { return x * y; });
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
    for (std::size_t i = 0; i < quads.size(); ++i) {
        quads[i][lane] = values[i];
    }
}

}  // namespace sunder::detail
