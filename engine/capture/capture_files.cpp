#include "engine/capture/capture_files.h"

#include "engine/capture/capture_scene.h"
#include "engine/capture/growth.h"
#include "engine/footage/footage_reader.h"
#include "engine/io/files/file_access.h"
#include "engine/io/import_formats.h"
#include "engine/io/model_source.h"
#include "engine/scene/sources.h"

#include <QFileInfo>

namespace orrery {
namespace {

constexpr std::uint64_t bytesAtATime = 32 << 20;

Status checkHasWorld(const Footage& footage, bool isFollowed) {
    if (!footage.worlds.empty())
        return {};
    if (footage.ending == Footage::Ending::Stopped)
        return fail("{}", footage.obstacle);
    if (isFollowed && footage.ending != Footage::Ending::Closed)
        return {};
    if (footage.fileSize == 0)
        return fail("it is empty");
    return fail("{}", footage.ending == Footage::Ending::Closed ? "no physics was recorded in it"
                                                                : "it ends before its first world");
}

} // namespace

bool isCaptureFile(const QString& path) {
    const ImportFormat* format = importFormatOf(path);
    return format && format->reader == FormatReader::Capture;
}

Result<LoadedScene> importCapture(const QString& path, const ImportOptions& options) {
    const auto reader =
        FootageReader::open(QFileInfo(path).absoluteFilePath().toStdString(), {options.unit, options.up});
    ORRERY_TRY(reader);
    if (options.access)
        options.access->noteRead(path);
    for (double share = 0; share < 1;) {
        ORRERY_TRY(options.progress.reach(share, "Reading the capture"));
        share = (*reader)->advance(bytesAtATime);
        if (options.followsCaptures)
            break;
    }
    const auto footage = (*reader)->footage();
    ORRERY_TRY(checkHasWorld(*footage, options.followsCaptures));
    const Warnings warnings = options.followsCaptures ? Warnings() : warningsAbout(*footage); // More may come.
    return sceneOfCapture(footage).map([&](const Scene& scene) { return LoadedScene{scene, warnings}; });
}

Scene withCaptures(const Scene& scene, const QString& home, const ImportOptions& options, Warnings& warnings) {
    Scene result = scene;
    for (const NodeId top : importedModels(scene)) {
        const ModelSource source = ModelSource::of(scene.node(top));
        if (!isCaptureFile(source.file) || scene.node(top).footage || !result.find(top))
            continue;
        FileAccess unasked;
        ImportOptions own = source.options();
        own.progress = options.progress;
        own.access = options.access ? options.access : &unasked;
        own.followsCaptures = options.followsCaptures;
        const auto merged = own.access->admit(source.file, home)
                                .and_then([&] { return importCapture(source.file, own); })
                                .and_then([&](const LoadedScene& fresh) {
                                    warnings.insert(warnings.end(), fresh.warnings.begin(), fresh.warnings.end());
                                    return updateFromSource(result, top, fresh.scene, warnings);
                                });
        if (merged)
            result = *merged;
        else
            warnings.push_back(
                fmt::format("cannot open the capture {}: {}", source.file.toStdString(), merged.error().message));
    }
    return result;
}

} // namespace orrery
