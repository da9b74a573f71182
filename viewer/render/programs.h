#pragma once

#include "engine/core/result.h"
#include "viewer/render/gl.h"

#include <map>

namespace orrery {

class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    /// Names are those of files in the shaders resource folder.
    Status link(std::string_view vertexShader, std::string_view fragmentShader, std::string_view macros);

    void use() const { glUseProgram(name_); }
    void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
    void set(const char* uniform, double value) const { glUniform1f(find(uniform), static_cast<float>(value)); }
    void set(const char* uniform, const Vec2f& value) const { glUniform2fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, const Vec3f& value) const { glUniform3fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, const Mat4& value) const { set(uniform, std::span(&value, 1)); }
    void set(const char* uniform, std::span<const Vec4f> values) const;
    void set(const char* uniform, std::span<const Mat4> values) const;

private:
    GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_ = glCreateProgram();
};

/// The lines of `#define` that choose a variant of a shader.
struct Macros {
    std::string text;

    template <class Value>
    void define(std::string_view name, const Value& value) {
        fmt::format_to(std::back_inserter(text), "#define {} {}\n", name, value);
    }
    void defineIf(bool wanted, std::string_view name) {
        if (wanted)
            define(name, "");
    }
};

/// Builds each variant when it is first used.
class Programs {
public:
    const Program& use(std::string_view vertexShader, std::string_view fragmentShader, const Macros& macros = {});
    /// The first failure to build one. It draws nothing.
    const Status& status() const { return status_; }

private:
    std::map<std::string, Program> programs_;
    Status status_;
};

} // namespace orrery
