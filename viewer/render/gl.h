#pragma once

#include "engine/core/math.h"

// The vendor-neutral library exports every core function, and sends it to the current EGL or GLX context.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <span>
#include <string_view>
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
using Sampler = Object<glGenSamplers, glDeleteSamplers>;

/// Throws std::bad_alloc if the driver has run out of memory since the last call. No object of the context can be
/// trusted after that, and drawing from one may crash, so call it after each allocation.
void requireMemory();
/// Likewise for the framebuffer that is bound, which some drivers leave incomplete without an error.
void requireFramebuffer();
/// Forgets the errors so far, and tells whether one was a lack of memory.
bool takeErrors();

template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
    requireMemory();
}

/// Clamped at the edges and filtered linearly.
void allocate(const Texture& texture, GLint format, const glm::ivec2& size);
void bind(GLuint unit, GLenum target, GLuint texture, GLuint sampler = 0);
void enable(GLenum capability, bool enabled);
GLint integer(GLenum name);
bool hasExtension(std::string_view name);

} // namespace orrery::gl
