#include "viewer/render/gl.h"

#include <QFile>

namespace orrery::gl {
namespace {

void attach(GLuint program, GLenum stage, std::string_view name, std::string& log) {
    QFile file(QString::fromStdString(fmt::format(":/shaders/{}", name)));
    file.open(QIODevice::ReadOnly);
    const QByteArray source = file.readAll();
    const char* text = source.constData();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    std::array<char, 2048> message{};
    glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
    log += message.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Result<Program> Program::link(std::string_view vertexShader, std::string_view fragmentShader) {
    Program program;
    program.name_ = glCreateProgram();
    std::string log;
    attach(program.name_, GL_VERTEX_SHADER, vertexShader, log);
    attach(program.name_, GL_FRAGMENT_SHADER, fragmentShader, log);
    glLinkProgram(program.name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE)
        return fail("the OpenGL driver cannot build the shaders {} and {}: {}", vertexShader, fragmentShader, log);
    return program;
}

void Program::set(const char* uniform, std::span<const Vec4f> values) const {
    glUniform4fv(find(uniform), static_cast<GLsizei>(values.size()), reinterpret_cast<const float*>(values.data()));
}

void Program::set(const char* uniform, const Mat4& value) const {
    const glm::mat4 single(value);
    glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &single[0].x);
}

void allocate(const Texture& texture, GLint format, const glm::ivec2& size, GLint filter) {
    const bool isDepth = format == GL_DEPTH_COMPONENT24;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, isDepth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 isDepth ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace orrery::gl
