#include "view/draw/renderer.hpp"

#include <random>
#include <thread>

namespace sunder::app::view {
namespace {

/// As frame.glsl has it.
struct FrameBlock {
    mat4 projection;
    mat4 sun_projection;
    vec4 eye;
    vec4 sun;
};

/// More were no faster for the hundred meshes of a blast.
constexpr unsigned max_mesh_builders = 4;

mat4 projection_of(const Sun& sun) {
    return glm::ortho(-sun.reach, sun.reach, -sun.reach, sun.reach, -12.0F, 12.0F) *
           glm::lookAt(sun.middle, sun.middle - sun.toward, skyward);
}

void upload_noise(const GlObject& texture) {
    constexpr GLsizei size = 32;
    std::vector<std::uint32_t> texels(std::size_t{size} * size * size);
    std::generate(texels.begin(), texels.end(), std::mt19937());
    bind_texture(TextureUnit::noise, GL_TEXTURE_3D, texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, size, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    set_sampling(GL_TEXTURE_3D, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    glGenerateMipmap(GL_TEXTURE_3D);
}

}  // namespace

Renderer::Renderer()
    : shadows_(TextureUnit::shadows, GL_DEPTH_COMPONENT16, 2048),
      shade_(TextureUnit::shade, GL_R8, 512),
      mirror_(TextureUnit::mirror, GL_RGBA8, 768),
      shadow_programs_({"paint.glsl", "shadow.frag"}, "FROM_SUN"),
      shade_programs_({"paint.glsl", "shade.frag"}, "FROM_BELOW"),
      mirror_programs_({"paint.glsl", "light.glsl", "mirror.frag"}, "IN_MIRROR"),
      opaque_programs_({"paint.glsl", "light.glsl", "piece.frag"}, "FROM_EYE"),
      clear_program_({"piece.vert"}, {"paint.glsl", "light.glsl", "piece.frag"}, {"IS_CLEAR", "CUTS_OUT"}),
      rim_program_({"piece.vert"}, {"paint.glsl", "rim.frag"}),
      floor_program_({"floor.vert"}, {"light.glsl", "floor.frag"}),
      ribbon_program_({"ribbon.vert"}, {"light.glsl", "ribbon.frag"}),
      flat_program_({"flat.vert"}, {"flat.frag"}),
      mesh_builders_(std::min(std::thread::hardware_concurrency(), max_mesh_builders)),
      no_vertices_(0, {}),
      ribbons_(sizeof(RibbonVertex), {{3, offsetof(RibbonVertex, position)},
                                      {3, offsetof(RibbonVertex, normal)},
                                      {3, offsetof(RibbonVertex, color)}}),
      flat_(sizeof(DecalVertex), {{3, offsetof(DecalVertex, position)}, {3, offsetof(DecalVertex, color)}}) {
    upload_noise(noise_);
    mirror_.add_depth();
    shade_.bind();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);  // The floor reads no coarser one.
}

std::uint32_t Renderer::draw(Viewer& viewer, const Target& target) {
    const Stage& stage = viewer.stage();
    const std::shared_ptr<const Look>& first_look = stage.actors().front()->look();
    if (std::exchange(first_look_, first_look) != first_look) blood_map_.wipe();

    clear_shadows();
    const Picture picture = picture_of(viewer, mesh_builders_.parallel_for());
    Draws draws;
    set_frame(picture.camera, picture.sun, target);
    pieces_.update(picture.pieces, picture.camera.eye());
    blood_map_.update(stage.scene().blood(), stage.unit(), draws);
    draw_shadows(draws);
    if (blood_map_.is_wet()) draw_mirror(draws);

    target.draw_into_samples();
    draw_solids(stage, picture, draws);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_marks_and_lines(picture, draws);
    draw_clear_things(stage, draws);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);

    target.resolve();
    return draws.count();
}

/// The GPU does this while the meshes are built. The target needs no clearing: the floor writes all of it.
void Renderer::clear_shadows() {
    glClearColor(0, 0, 0, 0);
    shade_.draw_into();
    glClear(GL_COLOR_BUFFER_BIT);
    shadows_.draw_into();
    glClear(GL_DEPTH_BUFFER_BIT);
    glFlush();
}

void Renderer::set_frame(const Camera& camera, const Sun& sun, const Target& target) {
    const float pixel = 2 * std::tan(glm::radians(camera.field_of_view) / 2) / static_cast<float>(target.height());
    const FrameBlock block{
        camera.projection(target.aspect()), projection_of(sun), {camera.eye(), pixel}, {sun.toward, sun.reach}};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_DYNAMIC_DRAW);
}

/// The sun's, and the soft shade that pieces cast straight down.
void Renderer::draw_shadows(Draws& draws) {
    shade_.draw_into();
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    pieces_.draw_opaque(shade_programs_, draws);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);

    shadows_.draw_into();
    shade_.bind();
    glGenerateMipmap(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    pieces_.draw_opaque(shadow_programs_, draws);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/// The pieces upside down, as wet blood shows them.
void Renderer::draw_mirror(Draws& draws) {
    mirror_.draw_into();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glFrontFace(GL_CW);
    pieces_.draw_opaque(mirror_programs_, draws);
    glFrontFace(GL_CCW);
}

void Renderer::draw_solids(const Stage& stage, const Picture& picture, Draws& draws) {
    const Aftermath& aftermath = stage.aftermath();
    floor_program_.use();
    glUniform1i(floor_program_.uniform("u_is_wet"), blood_map_.is_wet() ? 1 : 0);
    glUniform1i(floor_program_.uniform("u_is_outdoors"), picture.is_outdoors ? 1 : 0);
    glUniform3fv(floor_program_.uniform("u_blood_color"), 1, glm::value_ptr(to_glm(aftermath.options().color)));
    no_vertices_.bind();
    glEnable(GL_DEPTH_CLAMP);
    glDepthFunc(GL_ALWAYS);
    draws.arrays(GL_TRIANGLES, 3);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_CLAMP);

    pieces_.draw_opaque(opaque_programs_, draws);

    aftermath.ribbons().vertices(to_sunder(picture.camera.eye()), ribbon_vertices_);
    ribbon_program_.use();
    ribbons_.upload(ribbon_vertices_);
    draws.arrays(GL_TRIANGLES, ribbon_vertices_.size());
}

/// Marks and tracers share a program and a pass.
void Renderer::draw_marks_and_lines(const Picture& picture, Draws& draws) {
    const auto draw_all = [&](GLenum mode, std::span<const DecalVertex> vertices) {
        if (vertices.empty()) return;
        flat_.upload(vertices);
        draws.arrays(mode, vertices.size());
    };
    flat_program_.use();
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    draw_all(GL_TRIANGLES, picture.marks);
    glBlendFunc(GL_ONE, GL_ZERO);
    draw_all(GL_TRIANGLES, picture.tracers);
    draw_all(GL_LINES, picture.lines);
    glDisable(GL_DEPTH_TEST);
    draw_all(GL_LINES, picture.x_rays);
    glEnable(GL_DEPTH_TEST);
}

void Renderer::draw_clear_things(const Stage& stage, Draws& draws) {
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    pieces_.draw(clear_pass, clear_program_, draws);
    pieces_.draw(rim_pass, rim_program_, draws);
    particles_.draw(stage.aftermath().particles(), stage.tick(), stage.aftermath().drop_gravity(), draws);
}

}  // namespace sunder::app::view
