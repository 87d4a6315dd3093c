// Averages of skinning weights over a region, to tell which joints move it.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A weighted sum of influences. It does not allocate, so it tracks only the first 24 joints that it sees.
class InfluenceSum {
public:
    void add(const Influence& influence, double fraction = 1);
    /// The four strongest joints, strongest first, with weights that sum to 1 unless there are none.
    Influence mean() const;

private:
    std::array<std::uint16_t, 24> joints_{};
    std::array<double, 24> weights_{};
    std::size_t count_ = 0;
};

/// Skinning weights for any point in or near a skinned solid: a weighted mean over the nearest vertices, such as the
/// ring of them around a limb.
Influence influence_near(const Solid& solid, Vec3 point);

/// The joint with the largest weight, or `no_joint` if none has any.
std::uint16_t main_joint(const Influence& influence);

/// How alike two influences are, from 0 for no joint in common to 1 for equal weights. The weights of each must sum to
/// 1.
float shared_weight(const Influence& a, const Influence& b);

}  // namespace sunder::detail
