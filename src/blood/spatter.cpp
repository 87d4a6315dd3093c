#include "blood/spatter.hpp"

#include "blood/checked_options.hpp"
#include "blood/landing.hpp"
#include "math/portable.hpp"

#include <cassert>

namespace sunder {
namespace detail {
namespace {

std::optional<SurfacePoint> usable(const std::optional<SurfacePoint>& surface, Vec3 up) {
    if (!surface || !is_finite(surface->point) || !is_finite(surface->normal)) return std::nullopt;
    return SurfacePoint{surface->point, direction_of(surface->normal, up)};
}

/// One drop's flight through the game's level.
class Arc {
public:
    Arc(const Nozzle& nozzle, std::uint32_t index) : nozzle_(nozzle), drop_(launch<OneLane>(nozzle, index)) {}

    /// Casts the arc as a series of straight segments. Returns its stain if one hits a surface within `seconds`.
    std::optional<Stain> cast(const RayCast& cast_ray, float seconds, const BloodOptions& options) const {
        // A chord that spans t seconds deviates from its arc by at most g t^2 / 8.
        constexpr float max_deviation = 0.005F;
        const float longest_chord = std::sqrt(8 * max_deviation / std::max(options.gravity, 1e-6F));
        const std::uint32_t chords = static_cast<std::uint32_t>(seconds / longest_chord) + 1;
        const float step = seconds / static_cast<float>(chords);

        Vec3 from = nozzle_.at;
        for (std::uint32_t chord = 0; chord < chords; ++chord) {
            const Vec3 to = position(step * static_cast<float>(chord + 1));
            if (const std::optional<SurfacePoint> hit = usable(cast_ray(from, to), options.up)) {
                const double fraction =
                    length(widen(hit->point) - widen(from)) / (length(widen(to) - widen(from)) + 1e-20);
                return stain_on(*hit, step * static_cast<float>(chord + std::min(fraction, 1.0)));
            }
            from = to;
        }
        return std::nullopt;
    }

private:
    Vec3 position(float seconds) const {
        return nozzle_.at + (lane_of<OneLane>(drop_.velocity, 0) + nozzle_.gravity * (0.5F * seconds)) * seconds;
    }

    Stain stain_on(const SurfacePoint& hit, float seconds) const {
        // A level of two-sided triangles may give the normal of the far side.
        const Vec3 velocity = lane_of<OneLane>(drop_.velocity, 0) + nozzle_.gravity * seconds;
        const Vec3 normal = dot(velocity, hit.normal) > 0 ? -hit.normal : hit.normal;
        const Splashed<OneLane> splashed = splash<OneLane>(nozzle_, drop_, seconds, normal, perpendicular(normal));
        const Vec3 along = lane_of<OneLane>(splashed.along, 0);
        return {hit.point, normal, along, splashed.radius, splashed.aspect, nozzle_.tick_after(seconds), drop_.seed};
    }

    const Nozzle& nozzle_;
    Launched<OneLane> drop_;
};

/// Negative if the drop misses the floor.
float time_to_floor(const Nozzle& nozzle, const std::optional<Floor>& floor, std::uint32_t index) {
    if (!floor || !floor->is_reachable) return -1;
    const float rise = dot(launch<OneLane>(nozzle, index).velocity, floor->normal);
    const float seconds = time_to_plane<OneLane>(floor->height, rise, floor->pull);
    return seconds <= nozzle.longest_flight ? seconds : -1;
}

}  // namespace

std::size_t land_spray(const Spray& spray, const Level& level, const BloodOptions& options, std::span<Stain> out) {
    const Nozzle nozzle(spray, options);
    assert(out.size() >= nozzle.count);
    std::optional<Floor> floor;
    if (const std::optional<SurfacePoint> plane = usable(level.floor, options.up)) floor.emplace(nozzle, *plane);
    if (!level.cast_ray) return floor ? land_on_floor(nozzle, *floor, out) : 0;

    Stain* end = out.data();
    for (std::uint32_t index = 0; index < nozzle.count; ++index) {
        const float to_floor = time_to_floor(nozzle, floor, index);
        const float flight = to_floor >= 0 ? to_floor : nozzle.longest_flight;
        if (const std::optional<Stain> stain = Arc(nozzle, index).cast(level.cast_ray, flight, options)) {
            *end++ = *stain;
        } else if (to_floor >= 0) {
            end = land_lanes<OneLane>(nozzle, *floor, index, end);
        }
    }
    return static_cast<std::size_t>(end - out.data());
}

}  // namespace detail

Spray spray_from(const Wound& wound, std::uint32_t tick, std::uint32_t pulse, const BloodOptions& options) {
    using namespace detail;
    const BloodOptions checked = in_range(options);
    Spray spray{.normal = checked.up, .tick = tick, .pulse = pulse, .kind = wound.kind};
    if (!can_bleed(wound)) return spray;

    spray.at = wound.at;
    spray.normal = direction_of(wound.normal, checked.up);
    spray.seed = derive_seed(derive_seed(hash_position(wound.at), static_cast<std::uint32_t>(wound.kind)), pulse);
    const double drops = checked.fluid ? 2400.0 * wound.area * wound.severity * checked.amount : 0;
    spray.count = static_cast<std::uint32_t>(std::min<double>(std::floor(drops + 0.5), max_drops));
    return spray;
}

Drop drop_of(const Spray& spray, std::uint32_t index, const BloodOptions& options) {
    using namespace detail;
    const Launched<OneLane> drop = launch<OneLane>(Nozzle(spray, in_range(options)), index);
    return {lane_of<OneLane>(drop.velocity, 0), 0.0008F + 0.0052F * drop.size};
}

void land_drops(const Spray& spray, const Level& level, std::vector<Stain>& out, const BloodOptions& options) {
    out.resize(std::min(spray.count, detail::max_drops));
    out.resize(detail::land_spray(spray, level, detail::in_range(options), out));
}

Stain plug_stain(float volume, const SurfacePoint& where, std::uint32_t tick, const BloodOptions& options) {
    using namespace detail;
    const std::optional<SurfacePoint> surface = usable(where, in_range(options).up);
    if (!surface || !is_positive(volume)) return {.tick = tick};
    const auto radius = static_cast<float>(1.9 * cube_root(volume));
    return {surface->point,
            surface->normal,
            perpendicular(surface->normal),
            radius,
            1,
            tick,
            hash_position(surface->point)};
}

}  // namespace sunder
