// Wounds, bleeding, stains and pools in one object, for a game that wants them all.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/outcome.hpp>
#include <sunder/pools.hpp>
#include <sunder/spatter.hpp>
#include <sunder/wound.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct BloodData;
}

/// A wound that has not clotted yet.
struct OpenWound {
    std::uint64_t body = 0;
    Wound wound{};             ///< In the world, where its island now is.
    std::uint32_t opened = 0;  ///< The tick at which it opened.
    float flow = 1;
};

/// Counts since the start, or since the last `clear`.
struct BloodTotals {
    std::uint64_t wounds = 0;
    std::uint64_t drops = 0;
    std::uint64_t stains = 0;  ///< Those that have landed.
};

/// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies: `body` is the
/// game's own number for each. The views that it returns live until the next change.
class Blood {
public:
    explicit Blood(Level level = {}, const BloodOptions& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Blood(Blood&& other) noexcept;
    Blood& operator=(Blood&& other) noexcept;
    ~Blood();

    /// Give it every outcome of the body, in order. The outcome's wounds open at the next step, and earlier wounds
    /// follow their fragments. A new island lies where its parent does until it is placed.
    void follow(std::uint64_t body, const Outcome& outcome);
    /// Says where an island is; a scale changes its wounds' areas too. One that was never placed is at rest.
    /// A transform that is not finite is ignored.
    void place(std::uint64_t body, IslandId island, const Matrix& rest_to_world);
    /// Gives an island the joint matrices of `Body::pose`, which move its wounds before its transform does. A new
    /// island keeps its parent's. A pose that is not finite is ignored.
    void pose(std::uint64_t body, IslandId island, std::span<const Matrix> joints);
    /// Call it when a body is destroyed: its wounds close, and the blood that it has lost stays.
    void forget(std::uint64_t body);

    /// A wound of the game's own, in its island's rest frame, or in the world if it has no island.
    void add(std::uint64_t body, const Wound& wound);
    /// A stain of the game's own, such as a plug's. It appears at its tick, but no sooner than the next step. One
    /// whose radius is not above 0, or with a number that is not finite, is ignored.
    void add(const Stain& stain);

    /// Runs each tick up to and including this one; it does nothing for a tick that it has already run.
    void step(std::uint32_t tick);

    /// Fills `out` with the wounds that have opened and not clotted, oldest first.
    void wounds(std::vector<OpenWound>& out) const;
    /// The sprays that still have a drop in the air, oldest first.
    std::span<const Spray> sprays() const;
    /// The latest stains to land, in a ring buffer: once it is full, each new one takes the place of the oldest.
    std::span<const Stain> stains() const;
    const Pools& pools() const;
    BloodTotals totals() const;

    /// A hash of the totals, the open wounds, the stains (landed or not) and the pools. It takes time in proportion to
    /// those.
    std::uint64_t digest() const;

    /// Resets it, keeping its level and options. The next step may be at any tick.
    void clear();

private:
    friend struct detail::BloodData;

    std::unique_ptr<detail::BloodData> data_;
};

}  // namespace sunder
