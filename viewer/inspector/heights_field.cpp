#include "engine/scene/attributes/endpoint.h"
#include "viewer/inspector/field.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QImage>

namespace orrery {
namespace {

constexpr QSize reliefSize(40, 20);

/// The lowest height is black, and the highest white.
QImage reliefOf(const Numbers& heights, int columns, const QSize& room) {
    const int rows = static_cast<int>(heights.size()) / columns;
    const auto [lowest, highest] = std::ranges::minmax(heights.items());
    QImage image(QSize(columns, rows).scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}), QImage::Format_Grayscale8);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            const int cell = y * rows / image.height() * columns + x * columns / image.width();
            const double height = heights[static_cast<std::size_t>(cell)];
            image.scanLine(y)[x] =
                static_cast<uchar>(highest > lowest ? 255 * (height - lowest) / (highest - lowest) : 128);
        }
    return image;
}

/// The picture and the size of the current node's phase screen.
class HeightsField final : public Field {
public:
    explicit HeightsField(Workspace& workspace) : workspace_(workspace) {
        size_->setObjectName("size");
        size_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        add(thumbnail_, 0);
        add(size_);
    }

    void display(std::span<const Value> values, const Scene& scene) override {
        const Numbers heights = differ(values) ? Numbers() : std::get<Numbers>(values.front());
        const auto columns =
            static_cast<int>(scene.node(workspace_.selection().current().back()).get(attr::phaseScreenColumns));
        size_->setText(heights.empty() ? "mixed" : QString("%1 × %2").arg(columns).arg(std::ssize(heights) / columns));
        thumbnail_->setVisible(!heights.empty());
        if (const std::pair shown(heights, columns); std::exchange(shown_, shown) != shown && !heights.empty())
            thumbnail_->setPixmap(QPixmap::fromImage(reliefOf(heights, columns, reliefSize)));
    }

private:
    Workspace& workspace_;
    QLabel* thumbnail_ = new QLabel;
    QLabel* size_ = plainLabel();
    std::pair<Numbers, int> shown_;
};

} // namespace

Field* createHeightsField(Workspace& workspace) {
    return new HeightsField(workspace);
}

} // namespace orrery
