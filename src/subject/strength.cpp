#include "subject/strength.hpp"

namespace sunder {

float shear_strength(const Material& material) {
    return material.shear > 0 ? material.shear : 1.5F * material.tension;
}

namespace detail {
namespace {

double across_grain(const Material& material, float along, float across) {
    return material.grain > 0 && across > 0 ? std::min(along, across) : along;
}

}  // namespace

double min_tension(const Material& material) {
    return across_grain(material, material.tension, material.tension_across);
}

double min_fracture_energy(const Material& material) {
    return across_grain(material, material.fracture_energy, material.fracture_energy_across);
}

double fracture_energy_at(const Subject& subject, Index shell, Vec3 normal) {
    const Material& material = subject.material_of_shell(shell);
    const double along = std::min(std::abs(double{dot(normal, subject.grain_of_shell[shell])}), 1.0);
    const double across = min_fracture_energy(material);
    return across + (material.fracture_energy - across) * along * along;
}

}  // namespace detail
}  // namespace sunder
