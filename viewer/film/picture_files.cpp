#include "engine/io/files/file_stream.h"
#include "engine/io/files/files.h"
#include "viewer/film/image_sink.h"

#include <QBuffer>
#include <QImageWriter>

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

class StillSink final : public ImageSink {
public:
    explicit StillSink(FilmFile file) : file_(std::move(file)) {}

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

class SequenceSink final : public ImageSink {
public:
    explicit SequenceSink(FilmFile file) : file_(std::move(file)) {}

    Status check(std::size_t frames) {
        for (std::size_t index = 0; index < frames; ++index)
            ORRERY_TRY(frames_.check(file_.pathOfFrame(index)));
        return {};
    }

    Status add(const QImage& frame) override {
        const auto bytes = encoded(frame, file_);
        ORRERY_TRY(bytes);
        return frames_.add(file_.pathOfFrame(added_++), [&](const FileSink& file) { return file(viewOf(*bytes)); });
    }

    Status finish(const Progress& progress) override {
        ORRERY_TRY(progress.reach(0, "Saving"));
        return frames_.commit();
    }

private:
    FilmFile file_;
    FileBatch frames_{FileBatch::Folders::AreMade};
    std::size_t added_ = 0;
};

} // namespace

Result<std::unique_ptr<ImageSink>> imageSink(const FilmFile& file) {
    ORRERY_TRY(checkWritable(file.path));
    return std::make_unique<StillSink>(file);
}

Result<std::unique_ptr<ImageSink>> sequenceSink(const FilmFile& file, std::size_t frames) {
    auto sink = std::make_unique<SequenceSink>(file);
    ORRERY_TRY(sink->check(frames));
    return sink;
}

} // namespace orrery
