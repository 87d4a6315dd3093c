// Ribbon trails: the strands of blood that flying pieces leave behind them.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace sunder {

namespace detail {
struct RibbonData;
}

/// No id is used twice. Calls do nothing with `none`, or with a ribbon that has stopped.
enum class RibbonId : std::uint32_t { none = 0xFFFFFFFF };

struct RibbonVertex {
    Vec3 position{};
    Vec3 normal{};  ///< A unit vector, which leans outward so that a flat strand is lit as a round one.
    Vec3 color{};
};

/// A ribbon is a point for each tick of its piece's flight. Points stay where they are, and thin to nothing in 0.9 s.
class Ribbons {
public:
    explicit Ribbons(const BloodOptions& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Ribbons(Ribbons&& other) noexcept;
    Ribbons& operator=(Ribbons&& other) noexcept;
    ~Ribbons();

    /// Starts a ribbon. Returns `none` if `max_ribbons` are running, the fluid is off, a number is not finite, or the
    /// width is not above 0.
    RibbonId start(Vec3 at, float width = 0.03F);
    /// Says where the piece is now. A point that is not finite is ignored.
    void move(RibbonId id, Vec3 to);
    /// Call it when the piece lands. Its slot is free at once, and what it has left thins away.
    void stop(RibbonId id);

    /// One tick: points age, and each running ribbon leaves a new one.
    void step();

    std::uint32_t running() const;
    /// Fills `out` with every ribbon, as one list of triangles that face `eye`.
    void vertices(Vec3 eye, std::vector<RibbonVertex>& out) const;

    void clear();

private:
    std::unique_ptr<detail::RibbonData> data_;
};

}  // namespace sunder
