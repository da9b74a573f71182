#include "engine/io/export/model_export.h"

#include "engine/core/text.h"
#include "engine/io/export/placed_meshes.h"
#include "engine/io/export/writers.h"
#include "engine/io/files/file_stream.h"
#include "engine/io/scene_files.h"
#include "engine/playback/waiting.h"
#include "engine/scene/attributes/settings.h"

#include <QFileInfo>

#include <algorithm>

namespace orrery {
namespace {

constexpr double simulationShare = 0.7;

} // namespace

MeshData exporting::Order::meshOf(const Surface& surface) const {
    const MeshData mesh = placed(moment.tableau, surface);
    return axes == ModelAxes() ? mesh : placed(mesh, {.stretch = transpose(turnToYUp(axes.up)) / axes.unit});
}

Result<Export> Export::to(const QString& path, std::optional<double> time, ModelAxes axes) {
    const std::string suffix = QFileInfo(path).suffix().toLower().toStdString();
    const auto formats = exportFormats();
    const auto found = std::ranges::find(formats, suffix, &ExportFormat::suffix);
    const ExportFormat* format = found == formats.end() ? nullptr : &*found;
    if (!format && !isSceneFile(path)) {
        std::string known;
        for (const ExportFormat& each : formats)
            known += fmt::format(".{}, ", each.suffix);
        return fail("cannot write {}: the name must end in {}or .{}", path.toStdString(), known, sceneSuffix);
    }
    if (time && (!format || format->isAnimated))
        return fail("cannot write {} at one time: a .{} file holds the whole timeline", path.toStdString(), suffix);
    const Export file(path, format, time.value_or(0), axes);
    if (axes != ModelAxes() && !file.takesAxes())
        return fail("cannot write {} in {}: a .{} file is always in metres, Y up", path.toStdString(),
                    axes.description(), suffix);
    return file;
}

Export Export::at(double time) const {
    Export file = *this;
    file.time_ = time;
    return file;
}

Result<Export> Export::withPhysics() const {
    if (format_ && !format_->writePhysics)
        return fail("cannot write {} with physics: a .{} file holds no bodies or joints, but a .glb or .gltf does",
                    path_.toStdString(), format_->suffix);
    Export file = *this;
    file.hasPhysics_ = true;
    return file;
}

Status Export::check() const {
    return checkWritable(path_, {.isScene = !format_});
}

std::optional<double> Export::timeNeeded(const Scene& scene) const {
    if (!format_ || hasPhysics_)
        return std::nullopt;
    return format_->isAnimated ? scene.settings().get(attr::duration) : time_;
}

Result<Warnings> Export::write(const std::shared_ptr<const Playback>& playback, const Progress& progress) const {
    if (!format_)
        return saveScene(playback->scene(), path_).map([] { return Warnings(); });
    ORRERY_TRY(check());
    exporting::Omissions omissions(playback->occurrences());
    const std::optional<double> until = timeNeeded(playback->scene());
    if (!until) {
        const exporting::Order order{path_, {playback, playback->timeline->at(0.0)}, omissions, progress, axes_};
        return format_->writePhysics(order).map([&] { return omissions.warnings(); });
    }
    const bool waits =
        !std::ranges::all_of(playback->worlds, [&](const PlayedWorld& world) { return world.isSettledAt(*until); });
    const double share = waits ? simulationShare : 0;
    if (const Status recorded = awaitRecorded(*playback, *until, progress.part(0, share)); !recorded)
        return fail("cannot export {}: {}", path_.toStdString(), recorded.error().message);

    const exporting::Order order{path_, Moment::of(playback, format_->isAnimated ? 0 : time_), omissions,
                                 progress.part(share, 1), axes_};
    if (!format_->isAnimated && exporting::visibleMeshes(order.moment.tableau).empty())
        return fail("cannot export {}: no shape is visible at {} s, triggers aside", path_.toStdString(),
                    formatNumber(time_));
    if (!format_->isAnimated)
        exporting::noteTriggers(order.moment.tableau, omissions);
    return format_->write(order).map([&] { return omissions.warnings(); });
}

} // namespace orrery
