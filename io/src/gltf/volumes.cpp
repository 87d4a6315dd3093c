#include "gltf/volumes.hpp"

#include <cmath>

namespace sunder::io::detail {
namespace {

constexpr const char* volume_extension = "KHR_materials_volume";

void scale_length(Json& material, const char* key, double factor) {
    const Json& length = member(member(member(material, "extensions"), volume_extension), key);
    if (length.is_number() && factor != 1)
        material["extensions"][volume_extension][key] = length.get<double>() * factor;
}

}  // namespace

VolumeScaler::VolumeScaler(Json& materials, double scene_scale) : materials_(materials), scene_scale_(scene_scale) {
    for (Json& material : materials_) {
        scale_length(material, "attenuationDistance", scene_scale);
    }
    as_written_ = materials_;
}

std::uint32_t VolumeScaler::slot_at(std::uint32_t slot, double node_scale) {
    const Json& written = as_written_[slot];
    const bool has_volume = member(written, "extensions").contains(volume_extension);
    if (!has_volume || !std::isnormal(node_scale)) return slot;

    // Scales within about 2% of each other share a material, so that a field of instances does not get one each.
    const auto step = static_cast<int>(std::round(32 * std::log2(node_scale)));
    std::map<int, std::uint32_t>& by_step = slots_[slot];
    const auto [entry, is_new] = by_step.try_emplace(step, by_step.empty() ? slot : materials_.size());
    if (is_new) {
        materials_[entry->second] = written;
        const bool is_unscaled = std::abs(node_scale - 1) < 1e-5;
        scale_length(materials_[entry->second], "thicknessFactor", scene_scale_ * (is_unscaled ? 1 : node_scale));
    }
    return entry->second;
}

}  // namespace sunder::io::detail
