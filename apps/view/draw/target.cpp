#include "view/draw/target.hpp"

#include "view/failure.hpp"

#include <fmt/format.h>

namespace sunder::app::view {

Target::Target(int width, int height) : width_(width), height_(height) {
    const auto attach = [&](const GlObject& frame, const GlObject& buffer, GLenum format, GLsizei samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, frame.id());
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        const GLenum place = format == GL_RGBA8 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT;
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.id());
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
        throw Failure(fmt::format("the OpenGL driver cannot draw {} by {} pixels; try a smaller size", width, height));
    };
    constexpr GLsizei samples = 4;
    attach(sampled_, sampled_color_, GL_RGBA8, samples);
    attach(sampled_, sampled_depth_, GL_DEPTH_COMPONENT24, samples);
    attach(plain_, plain_color_, GL_RGBA8, 0);
}

void Target::draw_into_samples() const {
    glBindFramebuffer(GL_FRAMEBUFFER, sampled_.id());
    glViewport(0, 0, width_, height_);
}

void Target::resolve() const {
    copy(sampled_.id(), plain_.id());
}

void Target::copy_to_window() const {
    copy(plain_.id(), 0);
}

void Target::read(std::vector<std::uint8_t>& pixels) const {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * width_;
    pixels.resize(static_cast<std::size_t>(row * height_));
    glBindFramebuffer(GL_FRAMEBUFFER, plain_.id());
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    for (std::ptrdiff_t top = 0; top < height_ / 2; ++top) {
        std::swap_ranges(pixels.begin() + top * row, pixels.begin() + (top + 1) * row, pixels.end() - (top + 1) * row);
    }
    // Blending leaves all sorts of things in alpha.
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = 255;
    }
}

void Target::copy(GLuint from, GLuint to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

}  // namespace sunder::app::view
