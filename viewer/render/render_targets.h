#pragma once

#include "viewer/render/gl.h"

#include <optional>

namespace orrery {

/// Colour and depth, with `samples` per pixel; 0 for no anti-aliasing.
struct SceneTarget {
    SceneTarget(const glm::ivec2& pixels, int samples);

    glm::ivec2 size;
    gl::Renderbuffer color;
    gl::Renderbuffer depth;
    gl::Framebuffer framebuffer;
};

/// One texture that is drawn into and then read.
struct TextureTarget {
    explicit TextureTarget(const glm::ivec2& pixels, GLint format = GL_RGBA8);

    glm::ivec2 size;
    gl::Texture texture;
    gl::Framebuffer framebuffer;
};

/// Square layers of depth.
class ShadowMaps {
public:
    /// Makes room for at least so many layers.
    void reserve(int side, std::size_t layers);
    /// Also clears the layer.
    void drawInto(std::size_t layer) const;
    GLuint texture() const { return texture_.name(); }

private:
    int side_ = 0;
    std::size_t layers_ = 0;
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
};

/// Makes the target anew if its size is another.
template <class Target, class... Arguments>
Target& sized(std::optional<Target>& target, const glm::ivec2& size, Arguments... arguments) {
    return target && target->size == size ? *target : target.emplace(size, arguments...);
}

template <class Target>
void drawInto(const Target& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer.name());
    glViewport(0, 0, target.size.x, target.size.y);
}

template <class Target>
void copyPixels(const Target& from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from.size.x, from.size.y, 0, 0, from.size.x, from.size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

} // namespace orrery
