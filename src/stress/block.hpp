// Dense 6 by 6 blocks of a stiffness matrix, and their kernels.
#pragma once

#include "stress/link.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace sunder::detail::statics {

/// A displacement and a rotation, or a force and a moment, at a body's own centre.
using Column = std::array<double, 6>;

struct alignas(32) Block {
    std::array<Column, 6> columns;
};

/// The load on a body at `offset` from the origin of `sum`, for a unit motion of a body at that origin, if both were on
/// the same side of the springs.
inline Block block_of(const StiffnessSum& sum, Vec3d offset) {
    const double k = sum.along;
    const auto [x, y, z] = sum.first;
    const auto [squares, products] = sum.turning();
    const auto column = [offset](Vec3d force, Vec3d moment) {
        const Vec3d moved = moment - cross(offset, force);
        return Column{force.x, force.y, force.z, moved.x, moved.y, moved.z};
    };
    return {{column({k, 0, 0}, {0, z, -y}), column({0, k, 0}, {-z, 0, x}), column({0, 0, k}, {y, -x, 0}),
             column({0, -z, y}, {squares.x, products.x, products.z}),
             column({z, 0, -x}, {products.x, squares.y, products.y}),
             column({-y, x, 0}, {products.z, products.y, squares.z})}};
}

/// A block in registers.
template <class Lanes>
struct WideBlock {
    Six<Lanes> c0, c1, c2, c3, c4, c5;

    static SUNDER_FORCE_INLINE WideBlock load(const Block& from) {
        const auto& [a, b, c, d, e, f] = from.columns;
        return {load_six<Lanes>(a.data()), load_six<Lanes>(b.data()), load_six<Lanes>(c.data()),
                load_six<Lanes>(d.data()), load_six<Lanes>(e.data()), load_six<Lanes>(f.data())};
    }

    SUNDER_FORCE_INLINE Six<Lanes> times(const Column& v) const {
        return (c0 * v[0] + c1 * v[1]) + (c2 * v[2] + c3 * v[3]) + (c4 * v[4] + c5 * v[5]);
    }

    /// Adds `v` times each column of `block`, lane by lane. The sums of the columns then grow by block' v.
    SUNDER_FORCE_INLINE void add_terms(const Block& block, const Six<Lanes>& v) {
        const WideBlock other = load(block);
        *this = {c0 + other.c0 * v, c1 + other.c1 * v, c2 + other.c2 * v,
                 c3 + other.c3 * v, c4 + other.c4 * v, c5 + other.c5 * v};
    }

    SUNDER_FORCE_INLINE Column column_sums() const {
        return {sum_of(c0), sum_of(c1), sum_of(c2), sum_of(c3), sum_of(c4), sum_of(c5)};
    }

private:
    static SUNDER_FORCE_INLINE double sum_of(const Six<Lanes>& lanes) {
        Column v;
        store_six(v.data(), lanes);
        return (v[0] + v[1]) + (v[2] + v[3]) + (v[4] + v[5]);
    }
};

inline Block transpose_of(const Block& block) {
    Block result;
    for (std::size_t column = 0; column < 6; ++column) {
        for (std::size_t row = 0; row < 6; ++row) {
            result.columns[column][row] = block.columns[row][column];
        }
    }
    return result;
}

/// target -= a b
template <class Lanes>
SUNDER_FORCE_INLINE void subtract_product(Block& target, const Block& a, const Block& b) {
    const auto left = WideBlock<Lanes>::load(a);
    for (std::size_t column = 0; column < 6; ++column) {
        double* const out = target.columns[column].data();
        store_six(out, load_six<Lanes>(out) - left.times(b.columns[column]));
    }
}

/// target = target b
template <class Lanes>
SUNDER_FORCE_INLINE void multiply_by(Block& target, const Block& b) {
    const auto left = WideBlock<Lanes>::load(target);
    for (std::size_t column = 0; column < 6; ++column) {
        store_six(target.columns[column].data(), left.times(b.columns[column]));
    }
}

}  // namespace sunder::detail::statics
