// Dense 6 by 6 blocks of a stiffness matrix, and their kernels.
#pragma once

#include "stress/link.hpp"

#include <array>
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

    SUNDER_FORCE_INLINE void store(Block& to) const {
        store_six(to.columns[0].data(), c0);
        store_six(to.columns[1].data(), c1);
        store_six(to.columns[2].data(), c2);
        store_six(to.columns[3].data(), c3);
        store_six(to.columns[4].data(), c4);
        store_six(to.columns[5].data(), c5);
    }

    SUNDER_FORCE_INLINE Six<Lanes> times(double v0, double v1, double v2, double v3, double v4, double v5) const {
        return (c0 * v0 + c1 * v1) + (c2 * v2 + c3 * v3) + (c4 * v4 + c5 * v5);
    }

    SUNDER_FORCE_INLINE Six<Lanes> times(const Column& v) const { return times(v[0], v[1], v[2], v[3], v[4], v[5]); }

    /// Adds `v` times each column of `block`, lane by lane. The sums of the columns then grow by block' v.
    SUNDER_FORCE_INLINE void add_terms(const Block& block, const Six<Lanes>& v) {
        WideBlock other = load(block);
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

/// target -= a b'
template <class Lanes>
SUNDER_FORCE_INLINE void subtract_product(Block& target, const Block& a, const Block& b) {
    auto left = WideBlock<Lanes>::load(a);
    const auto& [b0, b1, b2, b3, b4, b5] = b.columns;
    for (std::size_t row = 0; row < 6; ++row) {
        double* const out = target.columns[row].data();
        store_six(out, load_six<Lanes>(out) - left.times(b0[row], b1[row], b2[row], b3[row], b4[row], b5[row]));
    }
}

/// Solves x root' = target in place. `root` is lower triangular, with the reciprocals of its diagonal in their place.
/// Multiplying by its inverse would not do: next to a hinge, that error grows from column to column.
template <class Lanes>
SUNDER_FORCE_INLINE void divide_by_root(Block& target, const Block& root) {
    const auto& [a, b, c, d, e, f] = root.columns;
    auto x = WideBlock<Lanes>::load(target);
    x.c0 = x.c0 * a[0];
    x.c1 = (x.c1 - x.c0 * a[1]) * b[1];
    x.c2 = (x.c2 - x.c0 * a[2] - x.c1 * b[2]) * c[2];
    x.c3 = (x.c3 - x.c0 * a[3] - x.c1 * b[3] - x.c2 * c[3]) * d[3];
    x.c4 = (x.c4 - x.c0 * a[4] - x.c1 * b[4] - x.c2 * c[4] - x.c3 * d[4]) * e[4];
    x.c5 = (x.c5 - x.c0 * a[5] - x.c1 * b[5] - x.c2 * c[5] - x.c3 * d[5] - x.c4 * e[5]) * f[5];
    x.store(target);
}

}  // namespace sunder::detail::statics
