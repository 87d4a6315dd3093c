// `bake_modes`: turns a frontier's bond graph into the mode solver's graph of masses and face areas, and attaches the
// resulting fracture modes to the asset.
#include <sunder/bake.hpp>

#include "asset/asset_data.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sunder {
namespace {

float in_range(double amount) {
    return static_cast<float>(std::clamp(amount, 1e-30, 1e30));
}

/// Scales the default blur by the mean mass of a cell over the mean area of a face. With masses in kilograms and areas
/// in square metres, the unscaled blur would have almost no effect, and an impact would chip off the fragment that it
/// hits before any thin neck felt it.
float blur_for(std::span<const float> masses, std::span<const CellFace> faces) {
    const double usual = GraphModeOptions{}.blur;
    if (faces.empty()) return in_range(usual);
    double area = 0;
    for (const CellFace& face : faces) {
        area += face.area;
    }
    const double mean_mass = std::accumulate(masses.begin(), masses.end(), 0.0) / static_cast<double>(masses.size());
    return in_range(usual * mean_mass / (area / static_cast<double>(faces.size())));
}

}  // namespace

Result<Asset> bake_modes(const Asset& asset, const ModeOptions& options, const Services& services) {
    Frontier frontier = asset.frontier(options.frontier);
    const std::vector<FragmentId>& ids = frontier.fragments;
    const auto cell_of = [&](FragmentId id) {
        return static_cast<std::uint32_t>(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
    };

    std::vector<float> masses;
    masses.reserve(ids.size());
    for (const FragmentId id : ids) {
        masses.push_back(in_range(asset.fragment(id)->mass.mass));
    }
    std::vector<CellFace> faces;
    faces.reserve(frontier.bonds.size());
    for (const Bond& bond : frontier.bonds) {
        faces.push_back({cell_of(bond.a), cell_of(bond.b), in_range(bond.area)});
    }

    Result<Modes> modes = find_modes(masses, faces, {options.count, blur_for(masses, faces)}, services);
    if (!modes) return modes.error();
    return detail::AssetData::with_modes(asset, {*std::move(modes), std::move(frontier.fragments)});
}

}  // namespace sunder
