#include "engine/io/files.h"
#include "viewer/inspector/field.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/worker.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImageReader>
#include <QPushButton>

#include <utility>

namespace orrery {
namespace {

constexpr QSize thumbnailSize(32, 32);

/// Reads bytes that outlive it.
struct ImageSource {
    explicit ImageSource(const Bytes& image) {
        buffer.setData(QByteArray::fromRawData(reinterpret_cast<const char*>(image.items().data()), std::ssize(image)));
        reader.setDevice(&buffer);
    }

    /// Invalid unless the bytes start a PNG or JPEG image.
    QSize size() const { return reader.format() == "png" || reader.format() == "jpeg" ? reader.size() : QSize(); }

    QBuffer buffer;
    QImageReader reader;
};

/// Slow. Null if the image is damaged or very large.
QImage thumbnailOf(const Bytes& image) {
    ImageSource source(image);
    source.reader.setScaledSize(source.size().scaled(thumbnailSize * 2, Qt::KeepAspectRatio).expandedTo({1, 1}));
    return source.reader.read();
}

class ImageField final : public Field {
public:
    ImageField() {
        choose_->setObjectName("choose");
        choose_->setFocusPolicy(Qt::TabFocus);
        choose_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        thumbnail_->setObjectName("thumbnail");
        thumbnail_->setFixedSize(thumbnailSize);
        thumbnail_->setAlignment(Qt::AlignCenter);
        clear_->setObjectName("clear");
        add(thumbnail_, 0);
        add(choose_);
        add(clear_, 0);
        thumbnail_->hide();
        clear_->hide();
        connect(choose_, &QPushButton::clicked, this, &ImageField::choose);
        connect(clear_, &QToolButton::clicked, this, [this] { emit edited(FieldEdit::to(Bytes())); });
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        const auto& image = std::get<Bytes>(values.front());
        if (std::exchange(shown_, image) == image)
            return;
        const QSize size = image.empty() ? QSize() : ImageSource(image).size();
        choose_->setText(size.isValid() ? QString("%1 × %2").arg(size.width()).arg(size.height())
                                        : QString(image.empty() ? "Choose…" : "unreadable"));
        thumbnail_->clear();
        thumbnail_->setVisible(!image.empty());
        clear_->setVisible(!image.empty());
        decode();
    }

private:
    /// One image at a time, so that going through many materials leaves no queue behind.
    void decode() {
        if (shown_.empty() || std::exchange(isDecoding_, true))
            return;
        worker_.run<QImage>([image = shown_] { return thumbnailOf(image); },
                            [this, image = shown_](const QImage& thumbnail) {
                                isDecoding_ = false;
                                if (image != shown_)
                                    return decode();
                                QPixmap pixmap = QPixmap::fromImage(thumbnail);
                                pixmap.setDevicePixelRatio(2);
                                thumbnail_->setPixmap(pixmap);
                            });
    }

    void choose() {
        auto* dialog = new QFileDialog(this, "Choose an Image", {}, "Images (*.png *.jpg *.jpeg *.PNG *.JPG *.JPEG)");
        dialog->setFileMode(QFileDialog::ExistingFile);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QFileDialog::fileSelected, this, &ImageField::load);
        dialog->open();
    }

    void load(const QString& path) {
        const auto image =
            readFile(path).map([](const QByteArray& bytes) { return Bytes({bytes.begin(), bytes.end()}); });
        if (image && ImageSource(*image).size().isValid())
            emit edited(FieldEdit::to(*image));
        else
            emit refused(toSentence(fmt::format("cannot use {}: {}", path.toStdString(),
                                                image ? "it is not a PNG or JPEG image" : image.error().message)));
    }

    QLabel* thumbnail_ = new QLabel;
    QPushButton* choose_ = new QPushButton("Choose…");
    QToolButton* clear_ = iconButton("close", "Remove the image");
    Bytes shown_;
    bool isDecoding_ = false;
    Worker worker_;
};

} // namespace

Field* createImageField() {
    return new ImageField;
}

} // namespace orrery
