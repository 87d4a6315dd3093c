// A spring as the solver holds it, and the motions and loads that it relates.
//
// Every motion and load is taken about one origin, as in spatial vector algebra. Then nodes that move as one rigid body
// have equal motions, a spring stretches by the difference of two, and the loads on a group of nodes simply add.
#pragma once

#include "base/memory.hpp"
#include "math/symmetric.hpp"
#include "stress/double_lanes.hpp"

#include <array>

namespace sunder::detail::statics {

/// A displacement and a rotation, or a force and a moment. The fourth number of each is 0.
struct alignas(64) Screw {
    std::array<double, 4> linear;
    std::array<double, 4> angular;
};

inline Screw screw_of(Vec3d linear, Vec3d angular) {
    return {{linear.x, linear.y, linear.z, 0}, {angular.x, angular.y, angular.z, 0}};
}

inline Vec3d linear_of(const Screw& screw) {
    return {screw.linear[0], screw.linear[1], screw.linear[2]};
}

inline Vec3d angular_of(const Screw& screw) {
    return {screw.angular[0], screw.angular[1], screw.angular[2]};
}

/// A stiffness, or its inverse: the same along every axis through one point, and a symmetric matrix about that point.
/// Any springs in parallel make one of these. Its numbers are laid out so that each rotation of them is one load.
class Elastic {
public:
    Elastic() = default;

    Elastic(Vec3d at, double along, const Symmetric& about)
        : values_{at.y,
                  at.z,
                  at.x,
                  at.y,
                  about.products.z,
                  about.products.x,
                  about.products.y,
                  about.products.z,
                  about.squares.x,
                  about.squares.y,
                  about.squares.z,
                  along} {}

    Vec3d at() const { return {values_[2], values_[0], values_[1]}; }
    double along() const { return values_[11]; }
    Symmetric about() const { return {{values_[8], values_[9], values_[10]}, {values_[5], values_[6], values_[7]}}; }

    /// `at` x v
    template <class T>
    SUNDER_FORCE_INLINE T arm_cross(const T& v) const {
        return T::load(values_.data()) * v.zxy() - T::load(&values_[1]) * v.yzx();
    }

    template <class T>
    SUNDER_FORCE_INLINE T about_times(const T& v) const {
        return T::load(&values_[8]) * v + T::load(&values_[5]) * v.yzx() + T::load(&values_[4]) * v.zxy();
    }

private:
    std::array<double, 12> values_;
};

/// A broken one has no stiffness.
struct Link {
    Elastic stiffness;
    Index low;
    Index high;  ///< Above `low`. The ground is the node after the last.
};

inline bool is_intact(const Link& link) {
    return link.stiffness.along() > 0;
}

/// A link between two bodies, each of which is one node or a group of them. The ground is the body after the last.
struct Coupling {
    Index link;
    Index of_low;
    Index of_high;
};

/// Sums stiffnesses that act in parallel. Their arms are taken from a point nearby, so that little cancels.
struct StiffnessSum {
    double along = 0;
    Vec3d first;       ///< The sum of k r.
    Symmetric second;  ///< The sum of k r r'.
    Symmetric about;

    void add(const Elastic& stiffness, Vec3d origin) {
        const Vec3d arm = stiffness.at() - origin;
        const Vec3d weighted = arm * stiffness.along();
        along += stiffness.along();
        first += weighted;
        second = second + Symmetric{{weighted.x * arm.x, weighted.y * arm.y, weighted.z * arm.z},
                                    {weighted.x * arm.y, weighted.y * arm.z, weighted.z * arm.x}};
        about = about + stiffness.about();
    }

    /// Against turning about the origin.
    Symmetric turning() const { return about + (identity_times(trace(second)) - second); }
};

/// Of a matrix that is positive definite, by way of L D L'.
inline Symmetric definite_inverse(const Symmetric& m) {
    const double per_x = 1 / m.squares.x;
    const double yx = m.products.x * per_x;
    const double zx = m.products.z * per_x;
    const double per_y = 1 / (m.squares.y - yx * m.products.x);
    const double left = m.products.y - zx * m.products.x;
    const double zy = left * per_y;
    const double per_z = 1 / (m.squares.z - zx * m.products.z - zy * left);
    return Symmetric{{per_x, 0, 0}, {}} + outer({-yx, 1, 0}) * per_y + outer({yx * zy - zx, -zy, 1}) * per_z;
}

/// A screw in registers. Locals of such types are not `const`, since GCC 12 would then keep them in memory.
template <class Lanes>
struct WideScrew {
    Triple<Lanes> linear;
    Triple<Lanes> angular;

    static SUNDER_FORCE_INLINE WideScrew load(const Screw& from) {
        return {Triple<Lanes>::load(from.linear.data()), Triple<Lanes>::load(from.angular.data())};
    }

    SUNDER_FORCE_INLINE void store(Screw& to) const {
        linear.store(to.linear.data());
        angular.store(to.angular.data());
    }

    SUNDER_FORCE_INLINE void add_to(Screw& sum) const { (load(sum) + *this).store(sum); }
    SUNDER_FORCE_INLINE void take_from(Screw& sum) const { (load(sum) - *this).store(sum); }

    SUNDER_FORCE_INLINE WideScrew operator+(const WideScrew& other) const {
        return {linear + other.linear, angular + other.angular};
    }

    SUNDER_FORCE_INLINE WideScrew operator-(const WideScrew& other) const {
        return {linear - other.linear, angular - other.angular};
    }

    SUNDER_FORCE_INLINE WideScrew operator*(double factor) const { return {linear * factor, angular * factor}; }

    /// Three numbers that sum to the dot product.
    SUNDER_FORCE_INLINE Triple<Lanes> dot_terms(const WideScrew& other) const {
        return linear * other.linear + angular * other.angular;
    }

    /// The load that stretches a spring by this motion.
    SUNDER_FORCE_INLINE WideScrew load_for(const Elastic& stiffness) const {
        Triple<Lanes> force = (linear - stiffness.arm_cross(angular)) * stiffness.along();
        return {force, stiffness.about_times(angular) + stiffness.arm_cross(force)};
    }

    /// The motion that this load gives to a spring.
    SUNDER_FORCE_INLINE WideScrew motion_of(const Elastic& compliance) const {
        Triple<Lanes> turn = compliance.about_times(angular - compliance.arm_cross(linear));
        return {linear * compliance.along() + compliance.arm_cross(turn), turn};
    }
};

}  // namespace sunder::detail::statics
