#include "script/option_table.hpp"

#include "script/numbers.hpp"

#include <sunder/bake.hpp>

#include <cmath>
#include <limits>
#include <utility>

namespace sunder::script {
namespace {

constexpr double any_whole = std::numeric_limits<std::uint32_t>::max();
constexpr double unbounded = std::numeric_limits<float>::max();

template <auto member>
OptionField in_options(BakeOptions& options) {
    return &(options.*member);
}

template <auto member>
OptionField in_material(BakeOptions& options) {
    return &(options.material.*member);
}

constexpr NamedOption named_options[] = {
    {"pieces", "How many fragments to make", 1, max_fragments, in_options<&BakeOptions::pieces>},
    {"piece_size", "If above 0, about how wide fragments are, in place of a count", 0, unbounded,
     in_options<&BakeOptions::piece_size>, OptionScope::inherited},
    {"seed", "Chooses the cuts; decimal or 0x", 0, any_whole, in_options<&BakeOptions::seed>, OptionScope::bake},
    {"soften", "How rounded fragments are drawn", 0, 1, in_options<&BakeOptions::soften>},
    {"ejecta_soften", "How rounded the plugs of bores are drawn", 0, 1, in_options<&BakeOptions::ejecta_soften>},
    {"relief", "How crumpled cut faces are drawn", 0, 1, in_options<&BakeOptions::relief>},
    {"roughness", "How far open cracks are drawn to wander", 0, 1, in_options<&BakeOptions::roughness>},
    {"plane_jitter", "How far from a cell's centre its cut may pass", 0, 1, in_options<&BakeOptions::plane_jitter>},
    {"size_spread", "How unequal the fragments' sizes are", 0, 1, in_options<&BakeOptions::size_spread>},
    {"weak_axis", "How strongly a cut seeks the narrowest section", 0, 1, in_options<&BakeOptions::weak_axis>},
    {"sharpness", "The share of cuts that leave pointed shards", 0, 1, in_options<&BakeOptions::sharpness>},
    {"min_fraction", "Cells under this fraction of the size are not cut", 0, 1, in_options<&BakeOptions::min_fraction>,
     OptionScope::bake},
    {"max_depth", "The most cuts from a root to a fragment", 0, any_whole, in_options<&BakeOptions::max_depth>,
     OptionScope::bake},
    {"concavity", "The share by which cells may exceed the solid", 0, unbounded, in_options<&BakeOptions::concavity>,
     OptionScope::bake},
    {"collider_points", "The most points in a collider", 8, 255, in_options<&BakeOptions::collider_points>,
     OptionScope::bake},
    {"thickness", "Of sheets; 0 means 0.4% of their size", 0, unbounded, in_options<&BakeOptions::thickness>,
     OptionScope::inherited},
    {"hollow", "The thickness of walls around an empty inside; 0 is solid", 0, unbounded,
     in_options<&BakeOptions::hollow>, OptionScope::inherited},
    {"brick_size", "A brick's length, height and depth, each with one joint", 1e-6, unbounded,
     in_options<&BakeOptions::brick_size>, OptionScope::inherited},
    {"brick_origin", "A lower corner of any one brick", -unbounded, unbounded, in_options<&BakeOptions::brick_origin>,
     OptionScope::inherited},
    {"density", "Mass per unit of volume", 1e-9, 1e9, in_material<&Material::density>},
    {"toughness", "A bond's health per unit of area", 1e-9, 1e9, in_material<&Material::toughness>},
    {"grain", "How strongly fragments run along the grain", 0, 1, in_material<&Material::grain>},
    {"grain_axis", "The grain; zero means along each shell", -unbounded, unbounded, in_material<&Material::grain_axis>,
     OptionScope::inherited},
    {"interior_color", "Linear RGB of cut faces", 0, 1, in_material<&Material::interior_color>},
    {"bleeds", "Whether it has wounds and wet cut faces", 0, 1, in_material<&Material::bleeds>},
    {"stiffness", "Young's modulus, in Pa", 1, 1e15, in_material<&Material::stiffness>},
    {"tension", "The stress that pulls it apart, in Pa", 1, 1e15, in_material<&Material::tension>},
    {"compression", "The stress that crushes it, in Pa", 1, 1e15, in_material<&Material::compression>},
    {"shear", "The stress that shears it, in Pa; 0 means 1.5 times tension", 1, 1e15, in_material<&Material::shear>,
     OptionScope::material, true},
    {"hardness", "What a bullet spends on a cubic metre, in Pa", 1, 1e15, in_material<&Material::hardness>},
    {"fracture_energy", "Joules for a square metre of crack", 1e-3, 1e12, in_material<&Material::fracture_energy>},
    {"tension_across", "Tension across a grain; 0 means as along it", 1, 1e15, in_material<&Material::tension_across>,
     OptionScope::material, true},
    {"fracture_energy_across", "Fracture energy across a grain; 0 means as along it", 1e-3, 1e12,
     in_material<&Material::fracture_energy_across>, OptionScope::material, true},
    {"rest_margin", "Bonds are made this many times as strong as their load at rest; 0 is off", 1, 1000,
     in_options<&BakeOptions::rest_margin>, OptionScope::bake, true},
};

template <class T>
bool takes(const NamedOption& option) {
    BakeOptions options;
    return std::holds_alternative<T*>(option.field(options));
}

bool suits(const NamedOption& option, const std::vector<double>& numbers) {
    if (numbers.size() != (takes<Vec3>(option) ? 3U : 1U)) return false;
    const bool whole = takes<std::uint32_t>(option) || takes<bool>(option);
    for (const double number : numbers) {
        const bool in_range = (number >= option.least && number <= option.most) || (option.takes_zero && number == 0);
        if (!in_range || (whole && number != std::floor(number))) return false;
    }
    return true;
}

template <class T>
void assign(T& field, const std::vector<double>& numbers) {
    field = static_cast<T>(numbers[0]);
}

void assign(Vec3& field, const std::vector<double>& numbers) {
    field = {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

/// What the option takes, such as "a number from 0 to 1".
std::string describe_range(const NamedOption& option) {
    if (takes<bool>(option)) return "true or false";
    std::string kind = option.takes_zero ? "0, or a number" : "a number";
    if (takes<Vec3>(option)) kind = "three numbers";
    if (takes<std::uint32_t>(option)) kind = "a whole number";

    if (option.least == -unbounded) return kind;
    if (option.most == unbounded) return kind + " from " + number_text(option.least) + " up";
    return kind + " from " + number_text(option.least) + " to " + number_text(option.most);
}

}  // namespace

std::span<const NamedOption> option_table() {
    return named_options;
}

OptionSetting::OptionSetting(const NamedOption& option, std::vector<double> numbers)
    : option_(&option), numbers_(std::move(numbers)) {}

Result<OptionSetting> OptionSetting::make(const NamedOption& option, std::vector<double> numbers) {
    if (!suits(option, numbers)) return Error{ErrorCode::invalid_option, "takes " + describe_range(option)};
    return OptionSetting(option, std::move(numbers));
}

void OptionSetting::apply(BakeOptions& options) const {
    std::visit([this](auto* field) { assign(*field, numbers_); }, option_->field(options));
}

}  // namespace sunder::script
