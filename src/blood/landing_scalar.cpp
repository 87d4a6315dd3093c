// The scalar twin of the landing kernel. It has a file of its own, which the compiler must not vectorise.
#include "blood/landing.hpp"

namespace sunder::detail::scalar {

std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out) {
    return land_all<OneLane>(nozzle, floor, out);
}

}  // namespace sunder::detail::scalar
