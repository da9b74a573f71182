#include "engine/io/file_stream.h"
#include "engine/io/files.h"
#include "viewer/film/frame_sink.h"

#include <QBuffer>
#include <QDir>
#include <QImageWriter>
#include <QTemporaryDir>

#include <cerrno>
#include <cstdio>

namespace orrery {
namespace {

constexpr int jpegQuality = 92;

Result<QByteArray> encoded(const QImage& frame, const FilmFile& file) {
    QBuffer buffer;
    QImageWriter writer(&buffer, file.imageFormat());
    if (file.imageFormat().startsWith("jp"))
        writer.setQuality(jpegQuality);
    if (!writer.write(frame))
        return fail("cannot write {}: {}", file.path.toStdString(), writer.errorString().toStdString());
    return buffer.data();
}

class ImageSink final : public FrameSink {
public:
    explicit ImageSink(FilmFile file) : file_(std::move(file)) {}

    Status add(const QImage& frame) override {
        return encoded(frame, file_).map([this](const QByteArray& bytes) { bytes_ = bytes; });
    }

    Status finish(const Progress& progress) override {
        ORRERY_TRY(progress.reach(0, "Saving"));
        return writeFileAtomically(file_.path, viewOf(bytes_));
    }

private:
    FilmFile file_;
    QByteArray bytes_;
};

QString nearestThatExists(QString path) {
    while (!QFileInfo::exists(path) && QFileInfo(path).path() != path)
        path = QFileInfo(path).path();
    return path;
}

/// The frames wait in a scratch folder on the same disk, and then all take their names.
class SequenceSink final : public FrameSink {
public:
    explicit SequenceSink(FilmFile file)
        : file_(std::move(file)), folder_(QFileInfo(file_.path).absolutePath()),
          scratch_(scratchIn(nearestThatExists(folder_))) {}

    Status check(std::size_t frames) const {
        if (!scratch_.isValid())
            return failure(file_.path, scratch_.errorString());
        for (std::size_t index = 0; index < frames; ++index)
            if (const QFileInfo old(file_.pathOfFrame(index)); old.exists() && !(old.isFile() && old.isWritable()))
                return failure(old.filePath(), old.isFile() ? "it is read-only" : "it is not an ordinary file");
        return {};
    }

    Status add(const QImage& frame) override {
        const auto bytes = encoded(frame, file_);
        ORRERY_TRY(bytes);
        if (const Status written = writeFileAtomically(waiting(added_), viewOf(*bytes)); !written)
            return fail("{}", QString::fromStdString(written.error().message)
                                  .replace(waiting(added_), file_.pathOfFrame(added_))
                                  .toStdString());
        ++added_;
        return {};
    }

    Status finish(const Progress& progress) override {
        ORRERY_TRY(progress.reach(0, "Saving"));
        if (!QDir().mkpath(folder_))
            return failure(file_.path, "its folder cannot be made");
        for (std::size_t index = 0; index < added_; ++index)
            if (const QString path = file_.pathOfFrame(index);
                std::rename(QFile::encodeName(waiting(index)).constData(), QFile::encodeName(path).constData()) != 0)
                return failure(path, qt_error_string(errno));
        return {};
    }

private:
    static Status failure(const QString& path, const QString& reason) {
        return fail("cannot write {}: {}", path.toStdString(), reason.toStdString());
    }

    QString waiting(std::size_t index) const { return scratch_.filePath(QString::number(index)); }

    FilmFile file_;
    QString folder_;
    QTemporaryDir scratch_;
    std::size_t added_ = 0;
};

} // namespace

Status checkWritable(const QString& path) {
    bool isOpen = false;
    const Status givenUp = streamFileAtomically(path, [&isOpen](const auto& /*write*/) -> Status {
        isOpen = true;
        return fail("it was only a trial");
    });
    return isOpen ? Status() : givenUp;
}

Result<std::unique_ptr<FrameSink>> imageSink(const FilmFile& file) {
    ORRERY_TRY(checkWritable(file.path));
    return std::make_unique<ImageSink>(file);
}

Result<std::unique_ptr<FrameSink>> sequenceSink(const FilmFile& file, std::size_t frames) {
    auto sink = std::make_unique<SequenceSink>(file);
    ORRERY_TRY(sink->check(frames));
    return sink;
}

} // namespace orrery
