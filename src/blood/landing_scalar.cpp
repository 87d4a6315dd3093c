// The droplet kernel's scalar twin, in a file that the compiler must leave scalar.
#include "blood/landing.hpp"

namespace sunder::detail::scalar {

std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out) {
    return land_all<OneLane>(nozzle, floor, out);
}

}  // namespace sunder::detail::scalar
