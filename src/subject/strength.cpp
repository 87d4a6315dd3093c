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

/// A figure in some direction, from what it is along the grain and across it.
double figure_toward(Vec3 direction, Vec3 grain, double along, double across) {
    const double cosine = std::min(std::abs(double{dot(direction, grain)}), 1.0);
    return across + (along - across) * cosine * cosine;
}

}  // namespace

double min_tension(const Material& material) {
    return across_grain(material, material.tension, material.tension_across);
}

double min_fracture_energy(const Material& material) {
    return across_grain(material, material.fracture_energy, material.fracture_energy_across);
}

bool is_glassy(const Material& material) {
    constexpr double max_fracture_energy = 10;
    return material.bullet_hole == BulletHole::cracks && min_fracture_energy(material) < max_fracture_energy;
}

double tension_at(const Subject& subject, Index shell, Vec3 normal) {
    const Material& material = subject.material_of_shell(shell);
    return figure_toward(normal, subject.grain_of_shell[shell], material.tension, min_tension(material));
}

double fracture_energy_at(const Subject& subject, Index shell, Vec3 normal) {
    const Material& material = subject.material_of_shell(shell);
    return figure_toward(normal, subject.grain_of_shell[shell], material.fracture_energy,
                         min_fracture_energy(material));
}

}  // namespace detail
}  // namespace sunder
