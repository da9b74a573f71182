#include "viewer/film/film.h"

#include "viewer/film/image_sink.h"
#include "viewer/film/shot_renderer.h"

namespace orrery {

Status renderFilm(Shot shot, const FilmFile& file, const Progress& progress) {
    ORRERY_TRY(file.checkHolds(shot));
    shot.size = file.fitted(shot.size);
    const auto sink = file.isVideo()                          ? videoSink(file, shot.fps, progress.cancel)
                      : file.kind == FilmFile::Kind::Sequence ? sequenceSink(file, shot.times.count())
                                                              : imageSink(file);
    ORRERY_TRY(sink);
    const double drawn = file.kind == FilmFile::Kind::Gif ? 0.85 : 0.97;
    ORRERY_TRY(renderFrames(shot, [&](const QImage& frame) { return (*sink)->add(frame); }, progress.part(0, drawn)));
    return (*sink)->finish(progress.part(drawn, 1));
}

} // namespace orrery
