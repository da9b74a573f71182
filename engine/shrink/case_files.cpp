#include "engine/shrink/case_files.h"

#include "engine/io/files/file_stream.h"
#include "engine/io/scene_files.h"
#include "engine/io/script_files.h"

#include <QDir>

namespace orrery::shrinking {
namespace {

/// It tells an earlier test, which may be replaced, from an unrelated file.
constexpr std::string_view testHeading = "-- Written by Shrink, which replaces it while this line is here.\n";

QString testPathFor(const QString& scenePath) {
    const QFileInfo scene(destinationOf(scenePath));
    for (int number = 1;; ++number) {
        const QString tag = number == 1 ? QString() : QString("-%1").arg(number);
        const QFileInfo test(scene.dir(), scene.completeBaseName() + tag + ".test.lua");
        if (!test.isSymbolicLink() &&
            (!test.exists() || readScriptFile(test.filePath()).value_or("").starts_with(testHeading)))
            return QDir::cleanPath(test.filePath());
    }
}

} // namespace

Result<CaseFiles> CaseFiles::at(const QString& scenePath, bool withTest) {
    if (!isSceneFile(scenePath))
        return fail("cannot write {}: the name must end in .{}", scenePath.toStdString(), sceneSuffix);
    ORRERY_TRY(checkWritable(scenePath));
    CaseFiles files;
    files.scenePath_ = scenePath;
    if (withTest) {
        files.testPath_ = testPathFor(scenePath);
        ORRERY_TRY(checkWritable(files.testPath_));
    }
    return files;
}

Status CaseFiles::write(const Scene& scene, std::string_view test) const {
    FileBatch batch;
    if (!testPath_.isEmpty())
        ORRERY_TRY(batch.add(
            testPath_, [&](const FileSink& sink) { return sink(fmt::format("{}{}", testHeading, test)); }, scenePath_));
    ORRERY_TRY(saveScene(scene, scenePath_));
    return batch.commit();
}

} // namespace orrery::shrinking
