#pragma once

#include "engine/core/progress.h"
#include "viewer/film/film_file.h"

#include <QImage>

#include <memory>

namespace orrery {

/// Turns frames into a file. Nothing appears under the file's name, or replaces what is there, before `finish`.
class ImageSink {
public:
    virtual ~ImageSink() = default;

    virtual Status add(const QImage& frame) = 0;
    virtual Status finish(const Progress& progress) = 0;
};

/// These find out at once what they can of why the file could not be written.
Result<std::unique_ptr<ImageSink>> imageSink(const FilmFile& file);
Result<std::unique_ptr<ImageSink>> sequenceSink(const FilmFile& file, std::size_t frames);
Result<std::unique_ptr<ImageSink>> videoSink(const FilmFile& file, double fps, const std::stop_token& cancel);

} // namespace orrery
