#include "blood/landing.hpp"

#include "math/widest_lanes.hpp"

namespace sunder::detail {
namespace {

struct LandOnFloor {
    template <class Lanes>
    SUNDER_FORCE_INLINE std::size_t run() const {
        return land_all<Lanes>(*nozzle, *floor, out);
    }

    const Nozzle* nozzle;
    const Floor* floor;
    std::span<Stain> out;
};

}  // namespace

std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out) {
    return run_in_widest_lanes(LandOnFloor{&nozzle, &floor, out});
}

}  // namespace sunder::detail
