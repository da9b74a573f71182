#include "viewer/viewport/captions.h"

#include "engine/io/json/json.h"
#include "engine/scene/attributes/node.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

void paintParagraph(QPainter& painter, const View& view, const QString& text, Qt::Alignment alignment) {
    const double width = std::min(view.size.x - 48, 520.0);
    const QRectF room((view.size.x - width) / 2, 0, width, view.size.y - 16);
    const QRectF box = painter.boundingRect(room, int(alignment | Qt::AlignHCenter) | Qt::TextWordWrap, text);
    drawTag(painter, box.adjusted(-12, -6, 12, 6), {}, {});
    painter.setPen(theme().text);
    painter.drawText(box.adjusted(-1, 0, 1, 0), int(Qt::AlignCenter) | Qt::TextWordWrap, text);
}

} // namespace

Captions::Captions(Workspace& workspace, const Navigator& navigator) : workspace_(workspace), navigator_(navigator) {
    connect(&workspace, &Workspace::sceneChanged, this, &Captions::readCaption);
}

void Captions::readCaption() {
    const Json metadata = parseJson(workspace_.scene().settings().get(attr::metadata)).value_or(Json());
    const auto caption = metadata.find("caption");
    caption_ =
        caption != metadata.end() && caption->is_string() ? toQt(caption->get<std::string>()).left(400) : QString();
}

void Captions::paint(QPainter& painter, const Picture& picture) {
    double top = 8;
    const auto addTag = [&](const QString& whole, const QColor& color) {
        constexpr int roomForAxes = 130;
        const QString text =
            painter.fontMetrics().elidedText(whole, Qt::ElideRight, int(picture.view.size.x) - roomForAxes);
        QRectF box = tagBox(text, Vec2(0));
        box.moveTo(8, std::exchange(top, top + box.height() + 4));
        drawTag(painter, box, text, color);
    };
    if (const Node* camera =
            navigator_.camera().empty() ? nullptr : workspace_.scene().find(navigator_.camera().back()))
        addTag("Through " + toQt(camera->name), theme().dimText);
    else if (const auto& world = navigator_.flatWorld())
        addTag("Flat view of " + toQt(worldName(workspace_.scene(), *world)), theme().dimText);
    else if (picture.view.orthographic)
        addTag("Orthographic", theme().dimText);

    if (const std::vector<Path>& followed = navigator_.followed(); !followed.empty())
        addTag(followed.size() == 1 ? "Following " + toQt(workspace_.scene().node(followed.front().back()).name)
                                    : QString("Following %1 nodes").arg(followed.size()),
               theme().dimText);
    const Moment& moment = *picture.moment;
    const auto late = std::ranges::find(moment.worlds, false, &WorldMoment::ready);
    if (late != moment.worlds.end()) {
        const auto world = static_cast<std::size_t>(late - moment.worlds.begin());
        if (const auto failure = moment.playback->failureOf(world))
            addTag(toSentence(failure->message), theme().error);
        else
            addTag(toQt(fmt::format("Simulating… showing {} at {:.2f} s", moment.playback->nameOf(world),
                                    moment.playback->worlds[world].recordedUntil())),
                   theme().keyed);
    }

    if (workspace_.scene().roots().empty())
        paintParagraph(painter, picture.view,
                       "Add something from the Add menu, drop a model here,\nor open one of File ▸ Examples.",
                       Qt::AlignVCenter);
    else if (!caption_.isEmpty() && moment.tableau.time == 0 && workspace_.selection().isEmpty())
        paintParagraph(painter, picture.view, caption_, Qt::AlignBottom);
}

} // namespace orrery
