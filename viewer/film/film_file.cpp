#include "viewer/film/film_file.h"

#include "engine/core/text.h"
#include "viewer/film/shot.h"

#include <QFileInfo>
#include <QImageWriter>
#include <QRegularExpression>

#include <algorithm>

namespace orrery {
namespace {

/// A GIF counts hundredths of a second, and players slow down one whose frames last a single one.
constexpr double fastestGifFps = 50;
constexpr double usualGifFps = 25;

QRegularExpressionMatch numberPlaceIn(const QString& path) {
    return QRegularExpression("#{2,}(?![^/]*(/|##))").match(path);
}

} // namespace

Result<FilmFile> FilmFile::named(const QString& name) {
    FilmFile file{name.startsWith(':') ? "./" + name : name}; // Qt would take it for a resource.
    const QByteArray format = file.imageFormat();
    if (format == "mp4" || format == "gif")
        file.kind = format == "mp4" ? Kind::Mp4 : Kind::Gif;
    else if (!QImageWriter::supportedImageFormats().contains(format))
        return fail("cannot write {}: the name must end in .mp4, .gif, or an image format such as .png or .jpg",
                    name.toStdString());
    else if (numberPlaceIn(name).hasMatch())
        file.kind = Kind::Sequence;
    return file;
}

QByteArray FilmFile::imageFormat() const {
    return QFileInfo(path).suffix().toLower().toUtf8();
}

bool FilmFile::canBeTransparent() const {
    return QByteArrayList{"png", "gif", "webp", "tif", "tiff", "ico"}.contains(imageFormat());
}

double FilmFile::nearestFps(double fps) const {
    return std::clamp(fps, slowestFps, kind == Kind::Gif ? fastestGifFps : fastestFps);
}

double FilmFile::usualFps(double sceneFps) const {
    return nearestFps(kind == Kind::Gif ? std::min(sceneFps, usualGifFps) : sceneFps);
}

QSize FilmFile::fitted(const QSize& size) const {
    return kind == Kind::Mp4 ? size + QSize(size.width() % 2, size.height() % 2) : size;
}

QString FilmFile::pathOfFrame(std::size_t index) const {
    if (kind != Kind::Sequence)
        return path;
    const QRegularExpressionMatch place = numberPlaceIn(path);
    return QString(path).replace(place.capturedStart(), place.capturedLength(),
                                 QString::number(index).rightJustified(place.capturedLength(), '0'));
}

Status FilmFile::checkHolds(const Shot& shot) const {
    const std::size_t frames = shot.times.count();
    const int longest = isVideo() ? longestVideoSide : longestImageSide;
    if (shot.size.isEmpty() || std::max(shot.size.width(), shot.size.height()) > longest)
        return fail("each side of {} must have from 1 to {} pixels", isVideo() ? "a video" : "an image", longest);
    if (shot.times.end < shot.times.start)
        return fail("the range ends before it starts");
    if (kind == Kind::Image && frames > 1)
        return fail("one image cannot hold {} frames; name a sequence such as frame_####.png, an .mp4 or a .gif",
                    frames);
    if (frames > mostFrames)
        return fail("a render can have at most {} frames, and this one has {}", mostFrames, frames);
    if (isVideo() && nearestFps(shot.fps) != shot.fps)
        return fail("{} plays from {} to {} frames a second, not {}", kind == Kind::Gif ? "a GIF" : "an MP4",
                    slowestFps, nearestFps(fastestFps), formatNumber(shot.fps));
    if (shot.transparent && !canBeTransparent())
        return fail("a .{} file cannot be transparent; a .png or a .gif can", imageFormat().toStdString());
    return {};
}

} // namespace orrery
