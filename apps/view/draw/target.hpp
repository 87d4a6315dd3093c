// The picture that a frame is drawn into, with several samples a pixel, and the plain one that it becomes.
#pragma once

#include "view/draw/gl.hpp"

namespace sunder::app::view {

class Target {
public:
    /// Throws `Failure` if the driver cannot make one so large.
    Target(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }
    float aspect() const { return static_cast<float>(width_) / static_cast<float>(height_); }

    void draw_into_samples() const;
    /// Averages the samples. What is drawn next goes on top of the result.
    void resolve() const;

    void copy_to_window() const;
    /// Four bytes a pixel, from the top row down.
    void read(std::vector<std::uint8_t>& pixels) const;

private:
    void copy(GLuint from, GLuint to) const;

    int width_;
    int height_;
    GlObject sampled_{GlKind::framebuffer};
    GlObject sampled_color_{GlKind::renderbuffer};
    GlObject sampled_depth_{GlKind::renderbuffer};
    GlObject plain_{GlKind::framebuffer};
    GlObject plain_color_{GlKind::renderbuffer};
};

}  // namespace sunder::app::view
