// OpenGL objects that free themselves. A context must be current for as long as they live.
#pragma once

#include "view/vectors.hpp"

#include <epoxy/gl.h>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace sunder::app::view {

enum class GlKind : std::uint8_t { buffer, texture, vertex_array, framebuffer, renderbuffer, program };

class GlObject {
public:
    explicit GlObject(GlKind kind);
    GlObject(GlObject&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept;
    ~GlObject();

    GLuint id() const { return id_; }

private:
    GlKind kind_;
    GLuint id_ = 0;
};

/// Each sampler of the shaders has a unit of its own, for good.
enum class TextureUnit : std::uint8_t { shadows, pieces, paints, textures, noise, blood, shade, splats, mirror, spare };

/// Binds it to its unit, and leaves that unit active.
void bind_texture(TextureUnit unit, GLenum target, const GlObject& texture);
/// For the active texture.
void set_sampling(GLenum target, GLint minifying, GLint wrap);

using Names = std::initializer_list<std::string_view>;

class Program {
public:
    /// Each stage is embedded files, after frame.glsl. Throws `Failure` if the driver refuses.
    Program(Names vertex, Names fragment, Names defines = {});

    void use() const { glUseProgram(object_.id()); }
    GLint uniform(const char* name) const { return glGetUniformLocation(object_.id(), name); }
    GLuint id() const { return object_.id(); }

private:
    GlObject object_{GlKind::program};
};

struct Attribute {
    GLint count = 0;
    std::size_t offset = 0;
    GLenum type = GL_FLOAT;  ///< Or an unsigned integer type.
};

enum class Step : std::uint8_t { vertex, instance };

/// Points the bound vertex array at a buffer of structs, whose attributes take the locations from 0.
void set_attributes(GLuint buffer, std::size_t stride, std::initializer_list<Attribute> attributes,
                    Step step = Step::vertex);

/// A vertex array over one buffer, which is filled anew for each draw.
class VertexBuffer {
public:
    VertexBuffer(std::size_t stride, std::initializer_list<Attribute> attributes, Step step = Step::vertex);

    void bind() const { glBindVertexArray(array_.id()); }

    /// Binds it too.
    template <class Range>
    void upload(const Range& elements) {
        upload_bytes(std::as_bytes(std::span(elements)));
    }

private:
    void upload_bytes(std::span<const std::byte> bytes);

    GlObject array_{GlKind::vertex_array};
    GlObject buffer_{GlKind::buffer};
};

/// Rows of numbers that a shader reads by index.
class Table {
public:
    void upload(TextureUnit unit, const std::vector<vec4>& cells);

private:
    GlObject buffer_{GlKind::buffer};
    GlObject texture_{GlKind::texture};
};

/// A square texture that can be drawn into.
class Canvas {
public:
    /// `format` is GL_DEPTH_COMPONENT16 or a colour format.
    Canvas(TextureUnit unit, GLenum format, GLsizei size);

    /// Gives a colour canvas a depth buffer.
    void add_depth() const;

    void draw_into() const;
    /// Binds the texture to its unit, and leaves that active.
    void bind() const { bind_texture(unit_, GL_TEXTURE_2D, texture_); }

private:
    TextureUnit unit_;
    GLsizei size_;
    GlObject texture_{GlKind::texture};
    GlObject framebuffer_{GlKind::framebuffer};
    GlObject depth_{GlKind::renderbuffer};
};

/// Some of the bound vertex array's 32-bit indices.
struct ElementRun {
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t base_vertex = 0;
    std::size_t instances = 1;
};

/// Every draw goes through this, and so is counted. One of nothing is not made.
class Draws {
public:
    void arrays(GLenum mode, std::size_t vertices, std::size_t instances = 1);
    /// The runs of one instance are a single multi-draw. Each of the others is an instanced draw.
    void elements(GLenum mode, std::span<const ElementRun> runs);

    std::uint32_t count() const { return count_; }

private:
    std::uint32_t count_ = 0;
};

}  // namespace sunder::app::view
