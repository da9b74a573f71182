#pragma once

#include "engine/core/progress.h"
#include "engine/core/shared_array.h"
#include "engine/io/files/file_stream.h"

#include <bit>

namespace orrery::exporting {

static_assert(std::endian::native == std::endian::little, "the binary formats are written as they lie in memory");

using Sink = std::function<Status(std::string_view)>;

template <class T>
std::string_view bytesOf(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <class... T>
void appendBytes(std::string& bytes, const T&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
}

/// A model's file, and those that go beside it. Through a symbolic link, they go beside the file that it leads to.
class ModelFiles {
public:
    explicit ModelFiles(const QString& path);

    /// The file that the model replaces, if there is one.
    const QString& destination() const { return destination_; }
    /// The model's name without its folder and suffix.
    std::string stem() const;
    QString pathOf(const std::string& companion) const;

    /// Says that the model being replaced is an earlier export, to which this companion belongs.
    void inherit(std::string companion) { inherited_ = std::move(companion); }
    /// Gives the name that it got: `name`, or that with a number if an unrelated file has it. The bytes must last
    /// until `write`.
    std::string addCompanion(const std::string& name, std::string_view bytes);
    Status write(const FileContent& content, const Progress& progress) const;

private:
    QString path_;
    QString destination_;
    std::string inherited_;
    std::map<std::string, std::string> names_;           // By the name that was asked for.
    std::map<std::string, std::string_view> companions_; // Less those that are there already.
};

} // namespace orrery::exporting
