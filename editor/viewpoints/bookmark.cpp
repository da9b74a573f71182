#include "editor/viewpoints/bookmark.h"

#include "engine/core/text.h"
#include "engine/playback/queries/quoting.h"
#include "engine/scene/hierarchy/path_names.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/viewport.h"

namespace orrery {
namespace {

/// Unless the user has taken over by then.
void frameWhenSimulated(Viewport& viewport) {
    Workspace& workspace = viewport.workspace();
    viewport.frameSelection();
    if (workspace.moment()->isReady())
        return;
    auto* waiting = new QObject(&viewport);
    const auto stop = [waiting, &workspace] {
        workspace.disconnect(waiting);
        waiting->deleteLater();
    };
    QObject::connect(&viewport.navigator(), &Navigator::changed, waiting, stop);
    QObject::connect(&workspace.playhead(), &Playhead::moved, waiting, stop);
    QObject::connect(&workspace.selection(), &Selection::changed, waiting, stop);
    QObject::connect(&workspace, &Workspace::progressChanged, waiting, [&viewport, &workspace] {
        if (workspace.moment()->isReady())
            viewport.frameSelection();
    });
}

} // namespace

Bookmark Bookmark::of(Workspace& workspace) {
    Bookmark bookmark{workspace.playhead().time()};
    PathNames names(workspace.occurrences());
    for (const std::size_t occurrence : workspace.selectedOccurrences())
        bookmark.selected.push_back(names.of(occurrence));
    return bookmark;
}

std::string Bookmark::commandLineFor(const QString& file) const {
    std::string line = "orrery " + shellWord(file.toStdString());
    if (time)
        line += fmt::format(" --time {}", *time);
    for (const std::string& path : selected)
        line += " --select " + shellWord(path);
    return line;
}

void Bookmark::show(Viewport& viewport, Notices& notices) const {
    Workspace& workspace = viewport.workspace();
    QStringList complaints;
    if (time) {
        workspace.playhead().seek(*time);
        if (const double duration = workspace.playhead().duration(); *time > duration + 1e-6)
            complaints << toSentence(
                fmt::format("the timeline ends at {} s, before {} s", formatNumber(duration), formatNumber(*time)));
    }
    std::vector<Path> paths;
    for (const std::string& text : selected) {
        if (const auto path = parsePath(workspace.scene(), text))
            paths.push_back(*path);
        else if (complaints.size() < 3)
            complaints << toSentence(fmt::format("cannot select {}: {}", text, path.error().message));
    }
    if (!selected.empty())
        workspace.selection().set(paths);
    if (!paths.empty())
        frameWhenSimulated(viewport);
    if (!complaints.isEmpty())
        notices.post("bookmark", {Notice::Kind::Warning, complaints.join('\n')});
}

} // namespace orrery
