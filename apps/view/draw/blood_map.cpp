#include "view/draw/blood_map.hpp"

#include "view/vectors.hpp"

namespace sunder::app::view {
namespace {

constexpr GLsizei splat_size = 64;
constexpr GLsizei splat_count = 16;

/// For stains or pools.
template <class Disc>
std::vector<Disc> in_metres(std::span<const Disc> discs, float unit) {
    std::vector<Disc> scaled(discs.begin(), discs.end());
    for (Disc& disc : scaled) {
        disc.at = to_sunder(to_glm(disc.at) / unit);
        disc.radius /= unit;
    }
    return scaled;
}

}  // namespace

BloodMap::BloodMap()
    : canvas_(TextureUnit::blood, GL_RG16F, 2048),
      stain_program_({"stain.vert"}, {"stain.frag"}, {"STAINS"}),
      pool_program_({"stain.vert"}, {"stain.frag"}),
      stains_(sizeof(Stain),
              {{3, offsetof(Stain, at)},
               {1, offsetof(Stain, radius)},
               {1, offsetof(Stain, seed), GL_UNSIGNED_INT},
               {3, offsetof(Stain, along)},
               {1, offsetof(Stain, aspect)}},
              Step::instance),
      pools_(sizeof(Pool),
             {{3, offsetof(Pool, at)}, {1, offsetof(Pool, radius)}, {1, offsetof(Pool, seed), GL_UNSIGNED_INT}},
             Step::instance) {
    bind_texture(TextureUnit::splats, GL_TEXTURE_2D_ARRAY, splats_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, splat_size, splat_size, splat_count, 0, GL_RED, GL_UNSIGNED_BYTE,
                 nullptr);
    std::vector<std::uint8_t> image;
    for (GLint layer = 0; layer < splat_count; ++layer) {
        splat_image(static_cast<std::uint32_t>(layer), splat_size, image);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, splat_size, splat_size, 1, GL_RED, GL_UNSIGNED_BYTE,
                        image.data());
    }
    set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

void BloodMap::update(const Blood& blood, float unit, Draws& draws) {
    const std::uint64_t landed = blood.totals().stains;
    if (landed == 0) return;
    canvas_.draw_into();
    if (drawn_stains_ == 0) glClear(GL_COLOR_BUFFER_BIT);

    const std::span<const Stain> ring = blood.stains();
    std::vector<Stain> fresh;
    for (std::uint64_t number = std::max<std::uint64_t>(drawn_stains_, landed - ring.size()); number < landed;
         ++number) {
        fresh.push_back(ring[number % ring.size()]);
    }
    drawn_stains_ = landed;

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    stain_program_.use();
    stains_.upload(in_metres<Stain>(fresh, unit));
    draws.arrays(GL_TRIANGLE_STRIP, 4, fresh.size());

    glBlendEquation(GL_MAX);
    pool_program_.use();
    pools_.upload(in_metres(blood.pools().all(), unit));
    draws.arrays(GL_TRIANGLE_STRIP, 4, blood.pools().all().size());
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

}  // namespace sunder::app::view
