#pragma once

#include "engine/io/opening/opening.h"
#include "engine/playback/queries/query.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/written_capture.h"

#include <QTemporaryDir>

namespace orrery::test {

struct CaptureOnDisk {
    explicit CaptureOnDisk(const WrittenCapture& capture, const ImportOptions& options = {})
        : path(capture.saveTo(folder.filePath("run.mcap"))), loaded(must(openScene(path, options))) {}

    QTemporaryDir folder;
    QString path;
    LoadedScene loaded;
};

/// A capture, saved, opened and played.
struct OpenedCapture : CaptureOnDisk, Played {
    explicit OpenedCapture(const WrittenCapture& capture, const ImportOptions& options = {})
        : CaptureOnDisk(capture, options), Played(loaded.scene) {}

    /// Of a ray that comes straight down there. NaN if it hits nothing.
    double topAt(double time, double x = 0, double z = 0) {
        const auto hits = must(runQuery(at(time), {.origin = {x, 50, z}}, noIndex)).hits;
        return hits.empty() ? std::nan("") : hits.front().point.y;
    }
    const Node& node(std::string_view path) const { return loaded.scene.node(idIn(loaded.scene, path)); }
    /// Once it is ready.
    std::shared_ptr<const Playback> whole() { return at(1e6).playback; }
};

} // namespace orrery::test
