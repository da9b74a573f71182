#include "engine/io/files/file_stream.h"
#include "engine/io/files/files.h"
#include "viewer/film/ffmpeg.h"
#include "viewer/film/image_sink.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <utility>

namespace orrery {
namespace {

// ffmpeg sees only these fixed names, in a scratch folder, so nothing in the user's name can mean anything to it.
constexpr auto resultName = "result";

/// Converted and tagged as BT.709, since a player would otherwise guess the matrix from the size.
constexpr auto toMp4 =
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p "
    "-c:v libx264 -preset fast -crf 17 -colorspace bt709 -color_primaries bt709 "
    "-color_trc iec61966-2-1 -color_range tv -movflags +faststart -f mp4 result";

/// One palette for all frames needs two passes. Between them the frames wait on disk, without loss.
constexpr auto toFramesAndPalette = "-c:v qtrle -pix_fmt argb -f mov frames "
                                    "-vf palettegen -frames:v 1 -update 1 -c:v png -f image2 palette";
constexpr auto toGif = "-f mov -i frames -f png_pipe -i palette "
                       "-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -loop 0 -f gif result";

Status copyFile(const QString& from, const QString& to) {
    constexpr qint64 pieceSize = 1 << 20;
    QFile source(from);
    if (!source.open(QIODevice::ReadOnly) || source.size() == 0)
        return fail("ffmpeg ended without writing a video");
    return streamFileAtomically(to, [&](const auto& write) -> Status {
        while (!source.atEnd()) {
            const QByteArray piece = source.read(pieceSize);
            if (piece.isEmpty())
                return fail("cannot read what ffmpeg wrote: {}", source.errorString().toStdString());
            ORRERY_TRY(write(viewOf(piece)));
        }
        return {};
    });
}

class VideoSink final : public ImageSink {
public:
    VideoSink(FilmFile file, double fps, const std::stop_token& cancel)
        : file_(std::move(file)), fps_(fps), scratch_(QFileInfo(file_.path).absolutePath() + "/.orrery-XXXXXX"),
          ffmpeg_(scratch_.path(), cancel) {}

    Status add(const QImage& frame) override {
        if (!std::exchange(isStarted_, true))
            ORRERY_TRY(start(frame.size()));
        const QImage pixels = frame.convertToFormat(QImage::Format_RGBA8888);
        return ffmpeg_.write(
            {reinterpret_cast<const char*>(pixels.constBits()), static_cast<std::size_t>(pixels.sizeInBytes())});
    }

    Status finish(const Progress& progress) override {
        ORRERY_TRY(encode(progress));
        ORRERY_TRY(progress.reach(0.9, "Saving"));
        return copyFile(scratch_.filePath(resultName), file_.path);
    }

    Status encode(const Progress& progress) {
        ORRERY_TRY(progress.reach(0, "Encoding"));
        ORRERY_TRY(ffmpeg_.finish());
        if (file_.kind == FilmFile::Kind::Mp4)
            return {};
        ORRERY_TRY(progress.reach(0.2, "Applying the palette"));
        return ffmpeg_.start(toGif).and_then([this] { return ffmpeg_.finish(); });
    }

private:
    Status start(const QSize& size) {
        if (!scratch_.isValid())
            return fail("cannot write {}: {}", file_.path.toStdString(), scratch_.errorString().toStdString());
        return ffmpeg_.start(QString::fromStdString(
            fmt::format("-f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 {}", size.width(),
                        size.height(), fps_, file_.kind == FilmFile::Kind::Mp4 ? toMp4 : toFramesAndPalette)));
    }

    FilmFile file_;
    double fps_;
    QTemporaryDir scratch_;
    Ffmpeg ffmpeg_; // It goes before its folder.
    bool isStarted_ = false;
};

/// One small frame through the same steps shows whether this ffmpeg runs, and has the encoders.
Status tryEncoding(const FilmFile& file, double fps, const std::stop_token& cancel) {
    QImage frame(16, 16, QImage::Format_RGB32);
    frame.fill(Qt::black);
    VideoSink trial(file, fps, cancel);
    ORRERY_TRY(trial.add(frame));
    return trial.encode({cancel});
}

} // namespace

Result<std::unique_ptr<ImageSink>> videoSink(const FilmFile& file, double fps, const std::stop_token& cancel) {
    ORRERY_TRY(checkWritable(file.path));
    ORRERY_TRY(tryEncoding(file, fps, cancel));
    return std::make_unique<VideoSink>(file, fps, cancel);
}

} // namespace orrery
