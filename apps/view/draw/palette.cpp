#include "view/draw/palette.hpp"

#include <bit>

namespace sunder::app::view {
namespace {

/// OpenGL 3.3 promises so many layers. A texture past them is left out.
constexpr std::size_t most_layers = 256;

class PaintRows {
public:
    void add(const Look& look, const Paint& paint) {
        const io::SkinMaterial& material = paint.material;
        vec4 color = to_glm(material.base_color);
        if (material.alpha_mode == io::AlphaMode::opaque) color.a = 1;
        const float opacity = material.transmission > 0.5F ? 0.25F : 1;
        color.a *= opacity;
        const float cutoff = material.alpha_mode == io::AlphaMode::mask ? material.alpha_cutoff * opacity : 0;
        const io::Texture* lead = leading_texture(material);
        const int wraps = lead != nullptr ? static_cast<int>(lead->wrap_u) + 3 * static_cast<int>(lead->wrap_v) : 0;
        // Cut faces mostly lie in holes and hollows, which see less of the sky.
        const float openness = paint.is_interior ? 0.9F : 1;

        cells.push_back(color);
        cells.emplace_back(material.metallic, material.roughness, cutoff, static_cast<float>(paint.finish));
        const float color_layer = layer_of(look, material.base_color_texture, lead);
        const float normal_layer = layer_of(look, material.normal_texture, lead);
        cells.emplace_back(color_layer, normal_layer, layer_of(look, material.roughness_texture, lead), wraps);
        cells.emplace_back(material.emissive_texture ? vec3() : to_glm(material.emissive), openness);
    }

    std::vector<vec4> cells;
    std::vector<const io::Image*> images;

private:
    /// A vertex has one UV, so a texture that is laid out unlike the leading one is left out.
    float layer_of(const Look& look, const std::optional<io::Texture>& texture, const io::Texture* lead) {
        if (!texture || texture->uv_set != lead->uv_set || texture->uv_transform != lead->uv_transform) return -1;
        const io::Image* image = &look.images.at(texture->image);
        const auto layer = static_cast<std::size_t>(std::find(images.begin(), images.end(), image) - images.begin());
        if (layer == most_layers) return -1;
        if (layer == images.size()) images.push_back(image);
        return static_cast<float>(layer);
    }
};

/// Every layer has one size: that of the largest image, within a budget for them all.
GLsizei layer_size_for(const std::vector<const io::Image*>& images) {
    constexpr std::size_t most_texels = std::size_t{32} << 20U;
    std::uint32_t size = 256;
    for (const io::Image* image : images) {
        size = std::max(size, std::bit_ceil(std::min(std::max(image->width, image->height), 2048U)));
    }
    while (images.size() * size * size > most_texels) {
        size /= 2;
    }
    return static_cast<GLsizei>(size);
}

void stretch_into_layer(const io::Image& image, const GlObject& layers, GLint layer, GLsizei size) {
    auto width = static_cast<GLsizei>(image.width);
    auto height = static_cast<GLsizei>(image.height);
    const GlObject source(GlKind::texture);
    bind_texture(TextureUnit::spare, GL_TEXTURE_2D, source);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // A blit blends only neighbouring texels, so a much larger image is taken from its mipmaps.
    GLint level = 0;
    for (; std::max(width, height) > 2 * size; ++level) {
        width = std::max(width / 2, 1);
        height = std::max(height / 2, 1);
    }
    if (level > 0) glGenerateMipmap(GL_TEXTURE_2D);

    const GlObject from(GlKind::framebuffer);
    const GlObject to(GlKind::framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.id());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source.id(), level);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.id());
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layers.id(), 0, layer);
    // A tiny image is a chart of flat colours, which must not run together.
    const GLenum filter = image.width <= 64 ? GL_NEAREST : GL_LINEAR;
    glBlitFramebuffer(0, 0, width, height, 0, 0, size, size, GL_COLOR_BUFFER_BIT, filter);
}

}  // namespace

void Palette::update(std::span<const Piece> pieces) {
    const auto is_known = [&](const Piece& piece) { return first_rows_.contains(piece.look); };
    if (std::all_of(pieces.begin(), pieces.end(), is_known)) return;

    first_rows_.clear();
    PaintRows rows;
    std::size_t row = 0;
    for (const Piece& piece : pieces) {
        if (!first_rows_.emplace(piece.look, row).second) continue;
        for (const Paint& paint : piece.look->paints) {
            rows.add(*piece.look, paint);
            ++row;
        }
    }
    paints_.upload(TextureUnit::paints, rows.cells);
    upload_images(rows.images);
}

void Palette::upload_images(const std::vector<const io::Image*>& images) {
    const GLsizei size = layer_size_for(images);
    bind_texture(TextureUnit::textures, GL_TEXTURE_2D_ARRAY, textures_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size, size, std::max(static_cast<GLsizei>(images.size()), 1), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

    GLint layer = 0;
    for (const io::Image* image : images) {
        stretch_into_layer(*image, textures_, layer++, size);
    }
    bind_texture(TextureUnit::textures, GL_TEXTURE_2D_ARRAY, textures_);
    set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

}  // namespace sunder::app::view
