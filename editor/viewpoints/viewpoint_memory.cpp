#include "editor/viewpoints/viewpoint_memory.h"

#include "editor/files/document_files.h"
#include "editor/viewpoints/viewpoint.h"
#include "engine/io/files/file_access.h"

#include <QJsonDocument>
#include <QSettings>

namespace orrery {
namespace {

constexpr auto viewpointsKey = "viewpoints"; // A text of JSON for each file, latest first.

QJsonObject parsedViewpoint(const QString& text) {
    return QJsonDocument::fromJson(text.toUtf8()).object();
}

auto isViewpointOf(const QString& file) {
    return [file](const QString& text) { return parsedViewpoint(text).value("file") == file; };
}

} // namespace

ViewpointMemory::ViewpointMemory(Viewport& viewport, DocumentFiles& files) : viewport_(viewport), files_(files) {
    connect(&files, &DocumentFiles::aboutToReplace, this, &ViewpointMemory::remember);
    connect(&files, &DocumentFiles::saved, this, &ViewpointMemory::remember);
    connect(&files, &DocumentFiles::opened, this, &ViewpointMemory::recall);
}

ViewpointMemory::~ViewpointMemory() {
    remember();
}

void ViewpointMemory::remember() {
    if (files_.source().isEmpty())
        return;
    const QString file = realPathOf(files_.source());
    QJsonObject viewpoint = viewpointOf(viewport_);
    viewpoint["file"] = file;
    QSettings settings;
    QStringList all = settings.value(viewpointsKey).toStringList();
    all.removeIf(isViewpointOf(file));
    all.prepend(QJsonDocument(viewpoint).toJson(QJsonDocument::Compact));
    settings.setValue(viewpointsKey, all.mid(0, mostFiles));
}

void ViewpointMemory::recall() {
    if (files_.source().isEmpty())
        return;
    const QStringList all = QSettings().value(viewpointsKey).toStringList();
    if (const auto found = std::ranges::find_if(all, isViewpointOf(realPathOf(files_.source()))); found != all.end())
        showViewpoint(viewport_, parsedViewpoint(*found));
}

} // namespace orrery
