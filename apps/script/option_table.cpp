#include "script/dials.hpp"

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
DialField option(BakeOptions& options) {
    return &(options.*member);
}

template <auto member>
DialField material(BakeOptions& options) {
    return &(options.material.*member);
}

constexpr Dial dial_table[] = {
    {"pieces", "How many fragments to make", 1, max_fragments, option<&BakeOptions::pieces>},
    {"seed", "Chooses the cuts; decimal or 0x", 0, any_whole, option<&BakeOptions::seed>},
    {"soften", "How rounded fragments are drawn", 0, 1, option<&BakeOptions::soften>},
    {"ejecta_soften", "How rounded the plugs of bores are drawn", 0, 1, option<&BakeOptions::ejecta_soften>},
    {"relief", "How crumpled cut faces are drawn", 0, 1, option<&BakeOptions::relief>},
    {"plane_jitter", "How far from a cell's centre its cut may pass", 0, 1, option<&BakeOptions::plane_jitter>},
    {"size_spread", "How unequal the fragments' sizes are", 0, 1, option<&BakeOptions::size_spread>},
    {"weak_axis", "How strongly a cut seeks the narrowest section", 0, 1, option<&BakeOptions::weak_axis>},
    {"sharpness", "The share of cuts that leave pointed shards", 0, 1, option<&BakeOptions::sharpness>},
    {"min_fraction", "Cells under this fraction of the size are not cut", 0, 1, option<&BakeOptions::min_fraction>},
    {"max_depth", "The most cuts from a root to a fragment", 0, any_whole, option<&BakeOptions::max_depth>},
    {"concavity", "The share by which cells may exceed the solid", 0, unbounded, option<&BakeOptions::concavity>},
    {"collider_points", "The most points in a collider", 8, 255, option<&BakeOptions::collider_points>},
    {"thickness", "Of sheets; 0 means 0.4% of the diagonal", 0, unbounded, option<&BakeOptions::thickness>},
    {"density", "Mass per unit of volume", 1e-9, 1e9, material<&Material::density>},
    {"toughness", "A bond's health per unit of area", 1e-9, 1e9, material<&Material::toughness>},
    {"grain", "How strongly fragments run along the grain", 0, 1, material<&Material::grain>},
    {"grain_axis", "The grain; zero means along each shell", -unbounded, unbounded, material<&Material::grain_axis>},
    {"interior_color", "Linear RGB of cut faces", 0, 1, material<&Material::interior_color>},
    {"bleeds", "Whether it has wounds and wet cut faces", 0, 1, material<&Material::bleeds>},
};

template <class T>
bool takes(const Dial& dial) {
    BakeOptions options;
    return std::holds_alternative<T*>(dial.field(options));
}

bool suits(const Dial& dial, const std::vector<double>& numbers) {
    if (numbers.size() != (takes<Vec3>(dial) ? 3U : 1U)) return false;
    const bool whole = takes<std::uint32_t>(dial) || takes<bool>(dial);
    for (const double number : numbers) {
        const bool in_range = number >= dial.least && number <= dial.most;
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

/// What the dial takes, such as "a number from 0 to 1".
std::string describe_range(const Dial& dial) {
    if (takes<bool>(dial)) return "true or false";
    std::string kind = "a number";
    if (takes<Vec3>(dial)) kind = "three numbers";
    if (takes<std::uint32_t>(dial)) kind = "a whole number";

    if (dial.least == -unbounded) return kind;
    if (dial.most == unbounded) return kind + " from " + number_text(dial.least) + " up";
    return kind + " from " + number_text(dial.least) + " to " + number_text(dial.most);
}

}  // namespace

std::span<const Dial> dials() {
    return dial_table;
}

DialSetting::DialSetting(const Dial& dial, std::vector<double> numbers) : dial_(&dial), numbers_(std::move(numbers)) {}

Result<DialSetting> DialSetting::make(const Dial& dial, std::vector<double> numbers) {
    if (!suits(dial, numbers)) return Error{ErrorCode::invalid_option, "takes " + describe_range(dial)};
    return DialSetting(dial, std::move(numbers));
}

void DialSetting::apply(BakeOptions& options) const {
    std::visit([this](auto* field) { assign(*field, numbers_); }, dial_->field(options));
}

}  // namespace sunder::script
