#include "view/draw/gl.hpp"

#include "view/embedded.hpp"
#include "view/failure.hpp"

#include <fmt/format.h>

#include <array>

namespace sunder::app::view {
namespace {

/// In the order of `TextureUnit`.
constexpr std::array sampler_names{"u_shadows", "u_pieces", "u_paints", "u_textures", "u_noise",
                                   "u_blood",   "u_shade",  "u_splats", "u_mirror"};

const void* as_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so.
}

void attach_shader(GLuint program, GLenum stage, Names files, Names defines) {
    std::string source = "#version 330 core\n";
    for (const std::string_view define : defines) {
        source += fmt::format("#define {}\n", define);
    }
    source += embedded("frame.glsl");
    for (const std::string_view file : files) {
        source += embedded(file);
    }

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = GL_FALSE;
    std::array<char, 1024> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    if (compiled == GL_TRUE) return;
    throw Failure(fmt::format("the OpenGL driver refused {}: {}", *std::prev(files.end()), log.data()));
}

}  // namespace

GlObject::GlObject(GlKind kind) : kind_(kind) {
    if (kind == GlKind::buffer) glGenBuffers(1, &id_);
    if (kind == GlKind::texture) glGenTextures(1, &id_);
    if (kind == GlKind::vertex_array) glGenVertexArrays(1, &id_);
    if (kind == GlKind::framebuffer) glGenFramebuffers(1, &id_);
    if (kind == GlKind::renderbuffer) glGenRenderbuffers(1, &id_);
    if (kind == GlKind::program) id_ = glCreateProgram();
}

GlObject& GlObject::operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    return *this;
}

GlObject::~GlObject() {
    if (kind_ == GlKind::buffer) glDeleteBuffers(1, &id_);
    if (kind_ == GlKind::texture) glDeleteTextures(1, &id_);
    if (kind_ == GlKind::vertex_array) glDeleteVertexArrays(1, &id_);
    if (kind_ == GlKind::framebuffer) glDeleteFramebuffers(1, &id_);
    if (kind_ == GlKind::renderbuffer) glDeleteRenderbuffers(1, &id_);
    if (kind_ == GlKind::program) glDeleteProgram(id_);
}

void bind_texture(TextureUnit unit, GLenum target, const GlObject& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture.id());
}

void set_sampling(GLenum target, GLint minifying, GLint wrap) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minifying);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTexParameteri(target, axis, wrap);
    }
}

Program::Program(Names vertex, Names fragment, Names defines) {
    attach_shader(id(), GL_VERTEX_SHADER, vertex, defines);
    attach_shader(id(), GL_FRAGMENT_SHADER, fragment, defines);
    glLinkProgram(id());

    GLint linked = GL_FALSE;
    glGetProgramiv(id(), GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(id(), log.size(), nullptr, log.data());
        throw Failure(fmt::format("the OpenGL driver refused {}: {}", *std::prev(fragment.end()), log.data()));
    }
    use();
    for (std::size_t unit = 0; unit < sampler_names.size(); ++unit) {
        glUniform1i(uniform(sampler_names[unit]), static_cast<GLint>(unit));
    }
}

void set_attributes(GLuint buffer, std::size_t stride, std::initializer_list<Attribute> attributes, Step step) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    GLuint location = 0;
    for (const auto& [count, offset, type] : attributes) {
        if (type == GL_FLOAT) {
            glVertexAttribPointer(location, count, type, GL_FALSE, static_cast<GLsizei>(stride), as_offset(offset));
        } else {
            glVertexAttribIPointer(location, count, type, static_cast<GLsizei>(stride), as_offset(offset));
        }
        glVertexAttribDivisor(location, step == Step::instance ? 1 : 0);
        glEnableVertexAttribArray(location++);
    }
}

VertexBuffer::VertexBuffer(std::size_t stride, std::initializer_list<Attribute> attributes, Step step) {
    bind();
    set_attributes(buffer_.id(), stride, attributes, step);
}

void VertexBuffer::upload_bytes(std::span<const std::byte> bytes) {
    bind();
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
}

void Table::upload(TextureUnit unit, const std::vector<vec4>& cells) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(cells.size() * sizeof(vec4)), cells.data(),
                 GL_DYNAMIC_DRAW);
    bind_texture(unit, GL_TEXTURE_BUFFER, texture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_.id());
}

Canvas::Canvas(TextureUnit unit, GLenum format, GLsizei size) : unit_(unit), size_(size) {
    const bool is_depth = format == GL_DEPTH_COMPONENT16;
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size, size, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RED,
                 GL_FLOAT, nullptr);
    // Beyond its border there is no shadow, no shade and no blood.
    set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, glm::value_ptr(vec4(is_depth ? 1 : 0)));
    if (is_depth) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, texture_.id(), 0);
    if (is_depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

void Canvas::add_depth() const {
    draw_into();
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size_, size_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.id());
}

void Canvas::draw_into() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, size_, size_);
}

void Draws::arrays(GLenum mode, std::size_t vertices, std::size_t instances) {
    if (vertices == 0 || instances == 0) return;
    glDrawArraysInstanced(mode, 0, static_cast<GLsizei>(vertices), static_cast<GLsizei>(instances));
    ++count_;
}

void Draws::elements(GLenum mode, std::span<const ElementRun> runs) {
    std::vector<GLsizei> counts;
    std::vector<const void*> offsets;
    std::vector<GLint> base_vertices;
    for (const ElementRun& run : runs) {
        if (run.count == 0) continue;
        const auto count = static_cast<GLsizei>(run.count);
        const void* offset = as_offset(run.first * sizeof(std::uint32_t));
        const auto base_vertex = static_cast<GLint>(run.base_vertex);
        if (run.instances == 1) {
            counts.push_back(count);
            offsets.push_back(offset);
            base_vertices.push_back(base_vertex);
        } else {
            glDrawElementsInstancedBaseVertex(mode, count, GL_UNSIGNED_INT, offset, static_cast<GLsizei>(run.instances),
                                              base_vertex);
            ++count_;
        }
    }
    if (counts.empty()) return;
    glMultiDrawElementsBaseVertex(mode, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                                  static_cast<GLsizei>(counts.size()), base_vertices.data());
    ++count_;
}

}  // namespace sunder::app::view
