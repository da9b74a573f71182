#pragma once

#include "engine/core/result.h"

#include <QSize>
#include <QString>

namespace orrery {

struct Shot;

inline constexpr int longestImageSide = 8192;
inline constexpr int longestVideoSide = 4096;
inline constexpr std::size_t mostFrames = 100'000;
inline constexpr double slowestFps = 1;
inline constexpr double fastestFps = 240;

/// Where a render goes. Its name says what it is.
struct FilmFile {
    enum class Kind : std::uint8_t { Image, Sequence, Mp4, Gif };

    QString path;
    Kind kind = Kind::Image;

    static Result<FilmFile> named(const QString& name);

    bool isVideo() const { return kind == Kind::Mp4 || kind == Kind::Gif; }
    /// Of an image or a sequence, as Qt names it.
    QByteArray imageFormat() const;
    bool canBeTransparent() const;
    /// The rate that is nearest to this one among those that it can have.
    double nearestFps(double fps) const;
    /// For a scene that has this rate.
    double usualFps(double sceneFps) const;
    /// H.264 has no odd sides, so it gets a pixel more.
    QSize fitted(const QSize& size) const;
    /// A sequence has the number in place of its last run of two or more `#`.
    QString pathOfFrame(std::size_t index) const;

    /// Fails if it cannot hold the shot.
    Status checkHolds(const Shot& shot) const;
};

} // namespace orrery
