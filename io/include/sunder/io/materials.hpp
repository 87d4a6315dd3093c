// What a model's skin is drawn with, for a program that has no loader of its own. The terms are glTF's.
#pragma once

#include <sunder/io/model.hpp>
#include <sunder/result.hpp>
#include <sunder/vector.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder::io {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
    std::uint32_t image = 0;  ///< For `decode_image`.
    std::uint32_t uv_set = 0;
    /// Column by column: u becomes [0] u + [2] v + [4], and v becomes [1] u + [3] v + [5].
    std::array<float, 6> uv_transform{1, 0, 0, 1, 0, 0};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Colours are linear. A texture multiplies its factor.
struct SkinMaterial {
    std::string name{};
    Vec4 base_color{1, 1, 1, 1};
    float metallic = 1;
    float roughness = 1;
    Vec3 emissive{};
    float transmission = 0;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;

    std::optional<Texture> base_color_texture{};  ///< In sRGB.
    std::optional<Texture> roughness_texture{};   ///< Roughness is its green, and metallic its blue.
    std::optional<Texture> normal_texture{};
    std::optional<Texture> emissive_texture{};  ///< In sRGB.
};

struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels{};  ///< Red, green, blue and alpha, from the top row down, where v is 0.
};

/// A picture that is no part of a model.
struct ImageFile {
    std::string name{};
    std::vector<std::uint8_t> bytes{};  ///< A PNG or a JPEG.
};

/// By `Part::slot`. A part whose slot is past them has no material. A value that makes no sense is left as its default.
std::vector<SkinMaterial> materials_of(const Model& model);

/// A model's materials, as so many slots of a list that several models share.
struct SlotRun {
    Model model{};
    std::uint32_t count = 0;  ///< Slots past the model's materials get a plain one, and those past this are left out.
};

/// A model with no parts, and with the materials of each run in turn, for the modules of an assembly. The counts before
/// a run add up to its `Module::slot_offset`. An image that several have is held once.
Model join_materials(std::span<const SlotRun> runs);

/// Fails if the model has no such image, or it is damaged, or is neither PNG nor JPEG.
Result<Image> decode_image(const Model& model, std::uint32_t image);
Result<Image> decode_image(const ImageFile& image);

/// Reads a PNG or a JPEG, or converts a TGA or a BMP to PNG. An error's message starts with the file's path.
Result<ImageFile> read_image(const std::filesystem::path& path);

}  // namespace sunder::io
