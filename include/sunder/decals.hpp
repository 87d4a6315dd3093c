// Bullet-hole decals, kept in a fixed ring buffer. They can be used without the rest of the library.
#pragma once

#include <sunder/island.hpp>
#include <sunder/outcome.hpp>
#include <sunder/vector.hpp>
#include <sunder/view.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>

namespace sunder {

namespace detail {
struct DecalData;
}

// Qt defines `slots` as a macro.
#pragma push_macro("slots")
#undef slots

/// An option outside its range is clamped to it, and one that is NaN takes its default.
struct DecalOptions {
    std::uint32_t slots = 64;  ///< 1 to 65,536. When all are taken, a new mark overwrites the oldest.
    /// 6 to 1,024. The maximum triangles in a clipped mark. One that would need more is simplified or made smaller.
    std::uint32_t mark_triangles = 48;
    float fade = 25;                   ///< 0.001 to a million. The seconds in which a mark's centre turns white.
    float lift = 0.002F;               ///< 0 to 1. How far a mark stands off its surface, so that it cannot z-fight.
    Vec3 color{0.04F, 0.035F, 0.03F};  ///< 0 to 1. Linear RGB of a fresh mark's centre.
    std::pmr::memory_resource* memory = nullptr;  ///< Null means the default resource. It must outlive the ring.
};

#pragma pop_macro("slots")

/// The triangles that a bullet has hit, or just those near it. They are read during `Decals::add` alone.
struct Receiver {
    View<Vec3> positions{};  ///< Relative to `origin`.
    IndexView indices{};     ///< Three to a triangle. If empty, every three positions are a triangle.
    Vec3 origin{};
};

/// A bullet meeting one thing. Positions are in the world or, on a body, in the island's rest frame.
struct Shot {
    /// The game's own sequence number. If given, the shot is taken only once, however often it is added. Numbers must
    /// increase from one shot to the next, though they may arrive up to 1,024 out of order.
    std::optional<std::uint64_t> number{};
    /// A face gets no mark if it is empty, as in open air, or if its normal is zero or a number is not finite.
    std::optional<Hit> entry{};
    std::optional<Hit> exit{};     ///< Where a bullet that went through came out.
    float radius = 0.05F;          ///< Above 0.
    std::optional<double> time{};  ///< When it hit, by the game's clock. If empty, the time of the frame.
    Receiver receiver{};           ///< If it has triangles, marks are clipped to them, and hang over no edge.

    // These are for a shot on a body, whose marks follow their fragments.
    std::uint64_t body = 0;  ///< The game's own number for it.
    IslandId island = IslandId::none;
    Matrix rest_to_world = identity_matrix;  ///< Where that island is now.
    /// If the island has a pose, its joint matrices. The hits and the receiver are then in posed space.
    std::span<const Matrix> pose{};
};

struct DecalVertex {
    Vec3 position{};  ///< In the world.
    Vec3 color{};     ///< Multiply it into what is behind: blend with DST_COLOR and ZERO.
};

/// It allocates all its memory when it is constructed, and none afterwards.
class Decals {
public:
    explicit Decals(const DecalOptions& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Decals(Decals&& other) noexcept;
    Decals& operator=(Decals&& other) noexcept;
    ~Decals();

    /// Starts a frame, at the game's clock in seconds. All marks are removed if `round` has changed or the clock has
    /// run backwards, and shots may then be numbered anew. A time that is not finite leaves the clock as it was.
    void set_clock(double time, std::uint32_t round = 0);

    /// Returns how many marks it made: none for a number that it has seen before, or a shot from an earlier round.
    std::uint32_t add(const Shot& shot);

    // These keep marks on bodies, as the calls of `Blood` do for wounds.

    /// It also cuts out of each mark what the outcome's bores took from under it: their holes, and what crumbled.
    void follow(std::uint64_t body, const Outcome& outcome);
    void place(std::uint64_t body, IslandId island, const Matrix& rest_to_world);
    void pose(std::uint64_t body, IslandId island, std::span<const Matrix> joints);
    void forget(std::uint64_t body);

    /// Every mark that still shows, as one list of triangles, counter-clockwise from outside. If it is empty, there
    /// is nothing to upload or draw. The view lives until the next call of this.
    std::span<const DecalVertex> vertices();
    /// How many marks still show.
    std::uint32_t count() const;

private:
    friend struct detail::DecalData;

    std::unique_ptr<detail::DecalData> data_;
};

}  // namespace sunder
