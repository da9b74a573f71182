#include "viewer/render/gl.h"

#include <new>

namespace orrery::gl {

bool takeErrors() {
    constexpr int mostErrors = 16; // A lost context may never stop.
    bool isOutOfMemory = false;
    for (int count = 0; count < mostErrors; ++count) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR)
            break;
        isOutOfMemory |= error == GL_OUT_OF_MEMORY;
    }
    return isOutOfMemory;
}

void requireMemory() {
    if (takeErrors())
        throw std::bad_alloc();
}

void requireFramebuffer() {
    if (takeErrors() || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::bad_alloc();
}

void allocate(const Texture& texture, GLint format, const glm::ivec2& size) {
    const GLenum channels = format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : GL_RGBA;
    bind(0, GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, channels, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void bind(GLuint unit, GLenum target, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glBindSampler(unit, sampler);
}

void enable(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool hasExtension(std::string_view name) {
    for (GLint index = integer(GL_NUM_EXTENSIONS); index-- > 0;)
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(index))))
            return true;
    return false;
}

} // namespace orrery::gl
