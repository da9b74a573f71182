#include "viewer/render/render_targets.h"

namespace orrery {

SceneTarget::SceneTarget(const glm::ivec2& pixels, int samples) : size(pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    gl::requireFramebuffer();
}

TextureTarget::TextureTarget(const glm::ivec2& pixels, GLint format) : size(pixels) {
    const bool isDepth = format == GL_DEPTH_COMPONENT32F;
    gl::allocate(texture, format, size);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           texture.name(), 0);
    if (isDepth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    gl::requireFramebuffer();
}

void ShadowMaps::reserve(int side, std::size_t layers) {
    if (layers == 0 || (side == side_ && layers <= layers_))
        return;
    side_ = side;
    layers_ = layers;
    gl::bind(0, GL_TEXTURE_2D_ARRAY, texture_.name());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, side, side, static_cast<GLsizei>(layers), 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
}

void ShadowMaps::drawInto(std::size_t layer) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, static_cast<GLint>(layer));
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    gl::requireFramebuffer();
    glViewport(0, 0, side_, side_);
    constexpr float farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

} // namespace orrery
