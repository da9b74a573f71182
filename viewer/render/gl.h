#pragma once

#include "engine/core/math.h"
#include "engine/core/result.h"

// The vendor-neutral library exports every core function, and sends it to the current EGL or GLX context.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <span>
#include <utility>

/// Owners of OpenGL objects. Their context must be current whenever one is made, used or destroyed.
namespace orrery::gl {

template <auto Generate, auto Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { Delete(1, &name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

class Program {
public:
    /// Names are those of files in the shaders resource folder.
    static Result<Program> link(std::string_view vertexShader, std::string_view fragmentShader);

    Program() = default;
    Program(Program&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }
    void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
    void set(const char* uniform, double value) const { glUniform1f(find(uniform), static_cast<float>(value)); }
    void set(const char* uniform, const Vec3f& value) const { glUniform3fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, std::span<const Vec4f> values) const;
    void set(const char* uniform, const Mat4& value) const;

private:
    GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_ = 0;
};

template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

/// Also binds it, clamped at the edges and filtered by `filter`.
void allocate(const Texture& texture, GLint format, const glm::ivec2& size, GLint filter);
GLint integer(GLenum name);

} // namespace orrery::gl
