#pragma once

#include <sunder/part.hpp>

#include <array>

namespace sunder::detail {

/// The joints that move a vertex. Unused places have weight 0 and joint 0.
struct Influence {
    Joints joints{};
    std::array<float, 4> weights{};

    friend bool operator==(const Influence&, const Influence&) = default;
};

/// The influence at `t` of the way from `a` to `b`: the four strongest joints, with the total weight kept.
Influence blend(const Influence& a, const Influence& b, float t);

}  // namespace sunder::detail
