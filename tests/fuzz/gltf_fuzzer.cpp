#include "engine/io/importer/gltf/reader.h"
#include "engine/timeline/timeline.h"

#include <QTemporaryDir>

#include <cstdint>
#include <cstdlib>

namespace orrery {
namespace {

/// Whatever the reader lets through must make a scene that can be saved, opened and played.
Status exercise(const QByteArray& bytes) {
    static const QTemporaryDir empty;
    ImportOptions options;
    if (bytes.size() % 4 == 1)
        options = {.unit = 0.01, .up = 2};
    FileAccess access;
    ModelDraft draft(QFileInfo(empty.filePath("model.gltf")), options, access);
    if (!readGltf(draft, bytes, [](ModelDraft& /*draft*/) -> Status { return fail("there is no reader of glTF 1"); }))
        return {};
    if (draft.builder().find(draft.top())->children.empty())
        return {};
    const auto loaded = draft.finish();
    ORRERY_TRY(loaded);
    const auto reopened = readScene(writeScene(loaded->scene));
    ORRERY_TRY(reopened);
    const Timeline timeline(reopened->scene);
    return {};
}

} // namespace
} // namespace orrery

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto status = orrery::exercise(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)));
    if (!status) {
        fmt::print(stderr, "The reader made a bad scene: {}\n", status.error().message);
        std::abort();
    }
    return 0;
}
