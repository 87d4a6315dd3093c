#include "formats/materials.hpp"

#include "appearance.hpp"
#include "images.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace sunder::io::detail {
namespace {

constexpr double matte_roughness = 0.8;

double fraction(double value) {
    return std::isnan(value) ? 1 : std::clamp(value, 0.0, 1.0);
}

template <class T>
T property_or(const aiMaterial& material, const char* key, unsigned type, unsigned index, const T& fallback) {
    T value = fallback;
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}

std::string texture_path(const aiMaterial& material, aiTextureType type) {
    return property_or(material, AI_MATKEY_TEXTURE(type, 0), aiString()).C_Str();
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, Format format, Reading& reading)
        : scene_(scene), format_(format), reading_(reading) {}

    void add(const aiMaterial& source, const std::string& ply_texture) {
        const std::string name = property_or(source, AI_MATKEY_NAME, aiString()).C_Str();
        Json material;
        if (!name.empty()) material["name"] = name;
        material["doubleSided"] = true;  // These formats have no notion of culling.
        Json& surface = material["pbrMetallicRoughness"];
        surface["metallicFactor"] = 0;
        surface["roughnessFactor"] = matte_roughness;

        if (const std::optional<std::size_t> image = image_for(ply_texture)) {
            surface["baseColorTexture"]["index"] = texture_for(*image, false);
        }
        // The others are made up by Assimp, and their grey would dim vertex colours.
        const bool is_authored = (format_ == Format::fbx || format_ == Format::obj) && name != AI_DEFAULT_MATERIAL_NAME;
        if (is_authored) {
            add_base_color(source, material);
            add_roughness(source, surface);
            add_normal_map(source, material);
            add_emission(source, material);
        }
        appearance_->materials.push_back(std::move(material));
    }

    std::shared_ptr<const Appearance> finish() { return std::move(appearance_); }

private:
    std::optional<EncodedImage> read_image(const std::string& path) {
        // FBX embeds image files whole, which Assimp marks with a height of 0.
        const aiTexture* embedded = scene_.GetEmbeddedTexture(path.c_str());
        if (embedded == nullptr || embedded->mHeight != 0) return load_image(path, reading_);
        return make_image(bytes_at(embedded->pcData, embedded->mWidth), path, reading_);
    }

    std::optional<std::size_t> image_for(const std::string& path) {
        if (path.empty()) return std::nullopt;
        const auto [entry, is_new] = images_.try_emplace(path);
        if (!is_new) return entry->second;

        std::optional<EncodedImage> image = read_image(path);
        if (image && !image->is_core()) {
            warn_of_texture(path, "is " + image->mime_type + "; save it as PNG or JPEG", reading_);
        } else if (image) {
            entry->second = appearance_->images.size();
            // The name alone: the folders are the artist's own.
            appearance_->images.push_back({{"name", path.substr(path.find_last_of("/\\") + 1)}});
            appearance_->image_data.push_back(*std::move(image));
        }
        return entry->second;
    }

    std::size_t texture_for(std::size_t image, bool is_clamped) {
        Json texture{{"source", image}};
        if (is_clamped) {
            appearance_->samplers[0] = {{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}};
            texture["sampler"] = 0;
        }
        Json& textures = appearance_->textures;
        const auto index =
            static_cast<std::size_t>(std::find(textures.begin(), textures.end(), texture) - textures.begin());
        if (index == textures.size()) textures.push_back(std::move(texture));
        return index;
    }

    /// Null if the material has no such texture, or if its image cannot be had.
    Json texture_reference(const aiMaterial& source, aiTextureType type) {
        const std::optional<std::size_t> image = image_for(texture_path(source, type));
        if (!image) return {};
        const int wrap = property_or<int>(source, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap);
        Json reference{{"index", texture_for(*image, wrap == aiTextureMapMode_Clamp)}};

        const int uv_set = property_or(source, AI_MATKEY_UVWSRC(type, 0), 0);
        if (uv_set > 0 && uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS) reference["texCoord"] = uv_set;

        const aiUVTransform transform = property_or(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
        const aiVector2D scale = transform.mScaling;
        const aiVector2D offset = transform.mTranslation;
        const bool is_identity = scale == aiVector2D(1, 1) && offset == aiVector2D(0, 0);
        if (!is_identity && std::isfinite(scale.x + scale.y + offset.x + offset.y)) {
            // V is flipped before this transform, and again after it.
            reference["extensions"]["KHR_texture_transform"] = {{"scale", {scale.x, scale.y}},
                                                                {"offset", {offset.x, 1 - scale.y - offset.y}}};
        }
        return reference;
    }

    const EncodedImage& image_of(const Json& reference) const {
        const Json& texture = appearance_->textures[reference["index"].get<std::size_t>()];
        return appearance_->image_data[texture["source"].get<std::size_t>()];
    }

    void add_base_color(const aiMaterial& source, Json& material) {
        Json& surface = material["pbrMetallicRoughness"];
        aiColor3D color = property_or(source, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
        Json texture = texture_reference(source, aiTextureType_DIFFUSE);
        if (texture.is_null()) texture = texture_reference(source, aiTextureType_BASE_COLOR);
        if (!texture.is_null()) {
            // In modelling tools a texture replaces the colour, which is often left grey or black.
            color = aiColor3D(1);
            const bool has_opacity_map = source.GetTextureCount(aiTextureType_OPACITY) > 0;
            if (has_opacity_map && has_cutouts(image_of(texture), reading_.budget)) material["alphaMode"] = "MASK";
            surface["baseColorTexture"] = std::move(texture);
        }

        // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
        double opacity = fraction(property_or(source, AI_MATKEY_OPACITY, 1.0F));
        if (opacity == 0) opacity = 1;
        if (opacity < 1) material["alphaMode"] = "BLEND";
        surface["baseColorFactor"] = {fraction(color.r), fraction(color.g), fraction(color.b), opacity};
    }

    /// Undoes the rule by which Blender writes roughness as shininess.
    void add_roughness(const aiMaterial& source, Json& surface) const {
        const double shininess = property_or(source, AI_MATKEY_SHININESS, 0.0F);
        const double greatest = format_ == Format::obj ? 1000 : 100;
        if (shininess > 0) surface["roughnessFactor"] = 1 - std::sqrt(fraction(shininess / greatest));
    }

    void add_normal_map(const aiMaterial& source, Json& material) {
        Json texture = texture_reference(source, aiTextureType_NORMALS);
        if (texture.is_null()) texture = texture_reference(source, aiTextureType_NORMAL_CAMERA);
        if (texture.is_null() && has_normals_as_bump(source)) texture = texture_reference(source, aiTextureType_HEIGHT);
        if (!texture.is_null()) material["normalTexture"] = std::move(texture);
    }

    /// A bump map may hold normals, or heights, which glTF has no place for.
    bool has_normals_as_bump(const aiMaterial& source) {
        const std::string path = texture_path(source, aiTextureType_HEIGHT);
        const std::optional<EncodedImage> image = path.empty() ? std::nullopt : read_image(path);
        if (!image) return false;
        if (is_normal_map(*image, reading_.budget)) return true;
        warn_of_texture(path, "is a height map; bake it to a normal map", reading_);
        return false;
    }

    void add_emission(const aiMaterial& source, Json& material) {
        aiColor3D color = property_or(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0));
        Json texture = texture_reference(source, aiTextureType_EMISSIVE);
        if (!texture.is_null()) {
            material["emissiveTexture"] = std::move(texture);
            color = aiColor3D(1);
        }
        if (!color.IsBlack()) material["emissiveFactor"] = {fraction(color.r), fraction(color.g), fraction(color.b)};
    }

    const aiScene& scene_;
    Format format_;
    Reading& reading_;
    std::shared_ptr<Appearance> appearance_ = std::make_shared<Appearance>();
    std::map<std::string, std::optional<std::size_t>> images_;  ///< By path, with those that could not be had.
};

}  // namespace

std::shared_ptr<const Appearance> convert_materials(const aiScene& scene, const std::vector<unsigned>& used,
                                                    Format format, const FaceData& faces, Reading& reading) {
    MaterialConverter converter(scene, format, reading);
    for (const unsigned index : used) {
        converter.add(*scene.mMaterials[index], faces.texture);
    }
    return converter.finish();
}

}  // namespace sunder::io::detail
