#pragma once

#include "engine/core/progress.h"
#include "engine/core/shared_array.h"
#include "engine/io/file_stream.h"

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

/// A file that goes beside the model.
struct Companion {
    std::string name;
    std::string_view bytes;
};

/// Replaces no file until every one is written whole, and leaves nothing behind after a failure.
Status writeFiles(const QString& path, const FileContent& content, std::span<const Companion> companions,
                  const Progress& progress);

/// The file's name without its folder and suffix.
std::string stemOf(const QString& path);

} // namespace orrery::exporting
