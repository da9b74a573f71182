#include "viewer/render/programs.h"

#include <QFile>

#include <array>

namespace orrery {
namespace {

/// With each `#include "NAME"` line replaced by that file.
std::string sourceOf(std::string_view name) {
    constexpr std::string_view include = "#include \"";
    QFile file(QString::fromStdString(fmt::format(":/shaders/{}", name)));
    file.open(QIODevice::ReadOnly);
    std::string source;
    while (!file.atEnd()) {
        const std::string line = file.readLine().toStdString();
        source +=
            line.starts_with(include) ? sourceOf(line.substr(include.size(), line.rfind('"') - include.size())) : line;
    }
    return source;
}

/// Returns the compiler's messages.
std::string attach(GLuint program, GLenum stage, std::string_view name, std::string_view macros) {
    const std::string source = fmt::format("#version 330 core\n{}{}", macros, sourceOf(name));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    std::array<char, 2048> message{};
    glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return message.data();
}

} // namespace

Status Program::link(std::string_view vertexShader, std::string_view fragmentShader, std::string_view macros) {
    std::string log = attach(name_, GL_VERTEX_SHADER, vertexShader, macros);
    log += attach(name_, GL_FRAGMENT_SHADER, fragmentShader, macros);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked != GL_FALSE)
        return {};
    std::array<char, 2048> message{};
    glGetProgramInfoLog(name_, message.size(), nullptr, message.data());
    return fail("the OpenGL driver cannot build the shaders {} and {}: {}{}", vertexShader, fragmentShader, log,
                message.data());
}

void Program::set(const char* uniform, std::span<const Vec4f> values) const {
    glUniform4fv(find(uniform), static_cast<GLsizei>(values.size()), reinterpret_cast<const float*>(values.data()));
}

void Program::set(const char* uniform, std::span<const Mat4> values) const {
    const std::vector<glm::mat4> singles(values.begin(), values.end());
    glUniformMatrix4fv(find(uniform), static_cast<GLsizei>(singles.size()), GL_FALSE,
                       reinterpret_cast<const float*>(singles.data()));
}

const Program& Programs::use(std::string_view vertexShader, std::string_view fragmentShader, const Macros& macros) {
    const auto [entry, isNew] =
        programs_.try_emplace(fmt::format("{} {} {}", vertexShader, fragmentShader, macros.text));
    if (isNew)
        if (Status linked = entry->second.link(vertexShader, fragmentShader, macros.text); status_)
            status_ = std::move(linked);
    entry->second.use();
    return entry->second;
}

} // namespace orrery
