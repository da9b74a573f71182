#include "viewer/icons.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/shape.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace orrery {
namespace {

class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, const QColor& color) : name_(std::move(name)), color_(color) {}

    QIconEngine* clone() const override { return new TintedIcon(name_, color_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString color = (color_.isValid() ? color_ : theme().text).name();
        const bool isDisabled = mode == QIcon::Disabled;
        const QString key = QString("%1 %2 %3 %4").arg(name_, color).arg(size.width()).arg(isDisabled);
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn))
            return drawn;

        QFile file(":/icons/" + name_ + ".svg");
        file.open(QIODevice::ReadOnly);
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        painter.setOpacity(isDisabled ? 0.3 : 1);
        QSvgRenderer(file.readAll().replace("currentColor", color.toUtf8())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString name_;
    QColor color_;
};

} // namespace

QIcon icon(std::string_view name, const QColor& color) {
    return QIcon(new TintedIcon(toQt(name), color));
}

std::string_view iconNameOf(const Node& node) {
    if (node.footage || node.attributes.isSet(attr::captureWorld))
        return "capture";
    if (node.type != NodeType::Mob)
        return nameOf(node.type);
    if (node.isEver(BodyType::Character))
        return "character";
    if (node.hasBody() && node.get(attr::colliderTrigger))
        return "trigger";
    if (node.get(attr::bone) && !node.hasShape())
        return "bone";
    return node.hasShape() ? attr::shapeType.choices[static_cast<std::size_t>(node.get(attr::shapeType))] : "group";
}

} // namespace orrery
