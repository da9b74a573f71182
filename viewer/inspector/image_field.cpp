#include "engine/io/files/files.h"
#include "engine/io/image_size.h"
#include "engine/io/image_source.h"
#include "viewer/inspector/field.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/worker.h"

#include <QFileDialog>
#include <QPushButton>

#include <utility>

namespace orrery {
namespace {

constexpr QSize thumbnailSize(32, 32);

/// Slow. Null if the image is damaged.
QImage thumbnailOf(const Bytes& image) {
    ImageSource source(image.items());
    return source.read(source.size().scaled(thumbnailSize * 2, Qt::KeepAspectRatio).expandedTo({1, 1}));
}

Result<Bytes> asTexture(const QByteArray& file) {
    Bytes image({file.begin(), file.end()});
    const ImageSource source(image.items());
    if ((source.format() != "png" && source.format() != "jpeg") || !source.size().isValid())
        return fail("it is not a PNG or JPEG image");
    ORRERY_TRY(checkImageSize(image.items()));
    return image;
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
        const QSize size = image.empty() ? QSize() : ImageSource(image.items()).size();
        choose_->setText(size.isValid() ? QString("%1 × %2").arg(size.width()).arg(size.height())
                                        : QString(image.empty() ? "Choose…" : "unreadable"));
        thumbnail_->clear();
        thumbnail_->setVisible(!image.empty());
        clear_->setVisible(!image.empty());
        decode();
    }

private:
    void decode() {
        if (shown_.empty())
            return worker_.cancel();
        worker_.replace([image = shown_] { return thumbnailOf(image); },
                        [this](const QImage& thumbnail) {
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
        const auto image = readFile(path).and_then(asTexture);
        if (image)
            emit edited(FieldEdit::to(*image));
        else
            emit refused(toSentence(fmt::format("cannot use {}: {}", path.toStdString(), image.error().message)));
    }

    QLabel* thumbnail_ = new QLabel;
    QPushButton* choose_ = new QPushButton("Choose…");
    QToolButton* clear_ = iconButton("close", "Remove the image");
    Bytes shown_;
    Worker worker_;
};

} // namespace

Field* createImageField() {
    return new ImageField;
}

} // namespace orrery
