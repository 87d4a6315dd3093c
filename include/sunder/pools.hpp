// Pools of blood, which form where stains on level ground run together.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/spatter.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct PoolData;
}

struct Pool {
    Vec3 at{};               ///< Its centre, which never moves.
    Vec3 normal{0, 1, 0};    ///< A unit vector out of the ground.
    float radius = 0;        ///< It never shrinks, and grows toward 1.35 times that of a circle of `area`.
    float area = 0;          ///< The sum of its stains'.
    std::uint32_t seed = 0;  ///< Its first stain's.

    friend bool operator==(const Pool&, const Pool&) = default;
};

class Pools {
public:
    explicit Pools(const BloodOptions& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Pools(Pools&& other) noexcept;
    Pools& operator=(Pools&& other) noexcept;
    ~Pools();

    /// The stain joins the pool at its height that it touches or lies within 0.10 of, or else starts one. At the cap
    /// it joins the nearest. False if it does not pool: its ground is over 10 degrees from level, its radius is not
    /// above 0, or a number is not finite.
    bool add(const Stain& stain);

    /// Advances one tick: pools spread, and merge where one covers another's centre. False once all have settled.
    bool step();

    /// Oldest first. The view lives until the next change.
    std::span<const Pool> all() const;
    /// Fills `out` with those that come within `distance` of a point, oldest first.
    void find(Vec3 point, float distance, std::vector<Pool>& out) const;

    void clear();

private:
    friend struct detail::PoolData;

    std::unique_ptr<detail::PoolData> data_;
};

}  // namespace sunder
