// Which joints move a region, rather than a vertex.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A weighted sum of influences. It takes no memory, and so notes only the first two dozen joints that it meets.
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

/// What moves a point in or near a skinned solid: the mean over its nearest vertices, such as the ring about a limb.
Influence influence_near(const Solid& solid, Vec3 point);

/// The strongest, or `no_joint` if none has weight.
std::uint16_t main_joint(const Influence& influence);

/// From 0 for no joint in common to 1 for the same weights. Each must sum to 1.
float shared_weight(const Influence& a, const Influence& b);

}  // namespace sunder::detail
