#include "editor/animation/curve_editor.h"

#include "viewer/commands/keymap.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace orrery {
namespace {

constexpr int valueLabelWidth = 40;
constexpr int listWidth = TimeAxis::gutter - valueLabelWidth;
constexpr int buttonPitch = 17;
constexpr std::size_t mostCurves = 60;
constexpr std::size_t mostKeysWithHandles = 24;

QColor colorOf(const CurveChannel& channel) {
    return channelCount(*channel.attribute) == 1 ? theme().simulated
                                                 : theme().axes[static_cast<std::size_t>(channel.component)];
}

std::vector<CurveChannel> channelsOf(const TrackRow& row) {
    std::vector<CurveChannel> channels;
    for (int component = 0; row.attribute && component < channelCount(*row.attribute); ++component)
        channels.push_back({row.node, row.attribute, component});
    return channels;
}

QRect buttonOn(const TrackList::Line& line, const CurveChannel& channel) {
    const int fromRight = channelCount(*channel.attribute) - channel.component;
    return {listWidth - 7 - fromRight * buttonPitch, line.area.top() + 2, buttonPitch - 2, line.area.height() - 4};
}

bool contains(const std::vector<CurveChannel>& channels, const CurveChannel& channel) {
    return std::ranges::find(channels, channel) != channels.end();
}

} // namespace

CurveEditor::CurveEditor(Document& document, TimeAxis& axis, KeyEditing& editing)
    : KeyView(document, axis, editing, listWidth) {
    setAccessibleName(tr("Curve editor"));
    connect(&editing, &KeyEditing::rowsChanged, this, [this] { view_.areChannelsStale = true; });
    connect(&workspace(), &Workspace::sceneReplaced, this, [this] { view_ = {}; });
}

CurveEditor::View& CurveEditor::view() const {
    view_.values.setHeight(height());
    if (std::exchange(view_.areChannelsStale, false)) {
        listChannels();
        view_.isFitStale = true;
    }
    // The axis holds still under a drag.
    if (!document().isInGesture() && std::exchange(view_.isFitStale, false) && view_.followsCurves) {
        const auto [lowest, highest] = CurvePlot{scene(), view_.channels, axis(), view_.values}.extent();
        view_.values.fit(lowest, highest);
    }
    return view_;
}

void CurveEditor::listChannels() const {
    std::vector<CurveChannel> all;
    for (const TrackRow& row : editing().rows())
        std::ranges::copy(channelsOf(row), std::back_inserter(all));
    std::erase_if(view_.isolated, [&](const CurveChannel& channel) { return !contains(all, channel); });
    std::vector<CurveChannel> channels = view_.isolated.empty() ? std::move(all) : view_.isolated;
    view_.isPartial = channels.size() > mostCurves;
    channels.resize(std::min(channels.size(), mostCurves));
    view_.followsCurves = view_.followsCurves || channels != view_.channels;
    view_.channels = std::move(channels);
}

CurvePlot CurveEditor::plot() const {
    const View& current = view();
    return {scene(), current.channels, axis(), current.values};
}

bool CurveEditor::isShown(const CurveChannel& channel) const {
    return contains(channels(), channel);
}

std::vector<CurvePlot::Handle> CurveEditor::handles() const {
    if (editing().selection().size() > mostKeysWithHandles)
        return {};
    return plot().handlesOf(editing().selection());
}

QPointF CurveEditor::positionOf(const KeyRef& key) const {
    const auto shown =
        std::ranges::find(channels(), key, [&](const CurveChannel& channel) { return channel.keyAt(key.time); });
    return shown == channels().end() ? QPointF() : positionOf(key, shown->component);
}

QPointF CurveEditor::positionOf(const KeyRef& key, int component) const {
    const Key* found = findKey(scene(), key);
    return found ? plot().place({key.node, key.attribute, component}, found->time, found->value) : QPointF();
}

std::optional<QPointF> CurveEditor::handlePosition(const KeyRef& key, int component, KeySide side) const {
    for (const CurvePlot::Handle& handle : plot().handlesOf({&key, 1}))
        if (handle.channel.component == component && handle.side == side)
            return handle.tip;
    return std::nullopt;
}

QRect CurveEditor::buttonOf(const CurveChannel& channel) const {
    const auto line = list().lineOf(channel.node, channel.attribute);
    return line ? buttonOn(*line, channel) : QRect();
}

void CurveEditor::paintLane(QPainter& painter) const {
    if (channels().empty())
        return;
    for (const double value : view().values.ticks())
        painter.fillRect(0, qRound(view().values.yOf(value)), width(), 1, faded(theme().border, value == 0 ? 1 : 0.45));
    for (const CurveChannel& channel : channels()) {
        painter.setPen(QPen(colorOf(channel), 1.5, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(plot().curveOf(channel, lane().left(), width() + 2).translated(0.5, 0.5));
    }
}

void CurveEditor::paintKeys(QPainter& painter) const {
    const QPointF pixelCentre(0.5, 0.5);
    painter.setPen(QPen(theme().selected, 1));
    painter.setBrush(theme().panel);
    for (const CurvePlot::Handle& handle : handles()) {
        painter.drawLine(handle.root + pixelCentre, handle.tip + pixelCentre);
        painter.drawEllipse(handle.tip + pixelCentre, 2.5, 2.5);
    }
    painter.setPen(QPen(theme().panel, 1));
    QPointF previous;
    for (const CurvePlot::Point& point : plot().pointsIn(QRectF(lane()).adjusted(-reach, -reach, reach, reach))) {
        if ((point.position - previous).manhattanLength() < reach && point.position.x() > previous.x())
            continue; // Marks as dense as a baked track's would hide its curve.
        previous = point.position;
        const bool isSelected = editing().isSelected(point.channel.keyAt(point.time));
        const double radius = isSelected ? 4.5 : 3.75;
        painter.setBrush(isSelected ? theme().selected : colorOf(point.channel));
        painter.drawEllipse(point.position + pixelCentre, radius, radius);
    }
    if (channels().empty() && !editing().rows().empty())
        paintHint(painter,
                  tr("No curves yet. To key the selection at the playhead, %1").arg(howToRun("animation.insert_keys")));
    if (view().isPartial)
        paintHint(painter,
                  tr("These are the first %1 curves. Select nodes or click tracks to see others").arg(mostCurves),
                  Qt::AlignTop | Qt::AlignRight);
}

void CurveEditor::paintListLine(QPainter& painter, const TrackList::Line& line) const {
    const std::vector<CurveChannel> buttons = channelsOf(line.row);
    list().paintName(painter, line, scene().node(line.row.node), buttons.empty() ? theme().text : theme().dimText,
                     static_cast<int>(buttons.size()) * buttonPitch);
    QFont small = font();
    small.setPixelSize(10);
    small.setWeight(QFont::DemiBold);
    painter.setFont(small);
    for (const CurveChannel& channel : buttons) {
        const QColor color = isShown(channel) ? colorOf(channel) : faded(theme().dimText, 0.6);
        const QRectF button = buttonOn(line, channel);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(color, isShown(channel) ? 0.2 : 0.08));
        painter.drawRoundedRect(button, 3, 3);
        if (buttons.size() == 1) {
            painter.setBrush(color);
            painter.drawEllipse(button.center(), 2.5, 2.5);
        } else {
            const char* letters = channel.attribute->type == ValueType::Color ? "RGB" : "XYZ";
            painter.setPen(color);
            painter.drawText(button, Qt::AlignCenter, QString(QLatin1Char(letters[channel.component])));
        }
    }
    painter.setFont(font());
}

void CurveEditor::paintGutter(QPainter& painter) const {
    if (channels().empty())
        return;
    painter.fillRect(listWidth, 0, valueLabelWidth, height(), theme().panel);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(theme().dimText);
    for (const double value : view().values.ticks()) {
        const QRectF label(listWidth, view().values.yOf(value) - 6, valueLabelWidth - 4, 13);
        if (label.top() >= -1 && label.bottom() <= height() + 1)
            painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, QString::number(value));
    }
    painter.setFont(font());
}

std::vector<KeyRef> CurveEditor::keysAt(const QPointF& point) const {
    if (const auto found = plot().pointAt(point, reach))
        return {found->channel.keyAt(found->time)};
    return {};
}

std::vector<KeyRef> CurveEditor::keysIn(const QRectF& box) const {
    std::vector<KeyRef> keys;
    for (const CurvePlot::Point& point : plot().pointsIn(box))
        keys.push_back(point.channel.keyAt(point.time));
    return keys;
}

std::vector<KeyRef> CurveEditor::allKeys() const {
    std::vector<KeyRef> keys;
    for (const CurveChannel& channel : channels())
        for (const Key& key : channel.trackIn(scene()).keys)
            keys.push_back(channel.keyAt(key.time));
    return keys;
}

std::optional<TrackRow> CurveEditor::rowAt(const QPointF& point) const {
    const auto channel = plot().curveAt(point, 2 * reach);
    return channel ? std::optional(TrackRow{.node = channel->node, .attribute = channel->attribute}) : std::nullopt;
}

std::optional<KeyView::Drag> CurveEditor::handleDrag(const QPointF& point) {
    const auto all = handles();
    const auto distanceTo = [&](const QPointF& other) { return QLineF(point, other).length(); };
    const auto handle =
        std::ranges::min_element(all, {}, [&](const CurvePlot::Handle& each) { return distanceTo(each.tip); });
    if (handle == all.end() || distanceTo(handle->tip) > reach)
        return std::nullopt;
    if (const auto key = plot().pointAt(point, reach); key && distanceTo(key->position) < distanceTo(handle->tip))
        return std::nullopt;

    return Drag{
        tr("Set tangent"), [this, grabbed = *handle](const QPointF& offset, Qt::KeyboardModifiers modifiers) {
            const QPointF arm = (grabbed.tip + offset - grabbed.root) * (grabbed.side == KeySide::Out ? 1 : -1);
            const double seconds = std::max(arm.x(), 1.0) / axis().pixelsPerSecond();
            const double slope = -arm.y() / view().values.pixelsPerUnit() / seconds;
            const auto onlySide = modifiers.testFlag(Qt::ShiftModifier) ? std::optional(grabbed.side) : std::nullopt;
            document().preview(setSlope(document().gestureStart(), grabbed.channel, grabbed.key, onlySide, slope));
        }};
}

KeyView::Drag CurveEditor::keyDrag(const QPointF& point) {
    const CurvePlot::Point grabbed = *plot().pointAt(point, reach);
    const double unitsPerPixel = isShapeable(grabbed.channel.trackIn(scene())) ? 1 / view().values.pixelsPerUnit() : 0;
    return {tr("Move keys"), [this, grabbed, unitsPerPixel,
                              keys = editing().selection()](QPointF offset, Qt::KeyboardModifiers modifiers) {
                if (modifiers.testFlag(Qt::ShiftModifier))
                    (std::abs(offset.x()) < std::abs(offset.y()) ? offset.rx() : offset.ry()) = 0;
                const double seconds =
                    offset.x() == 0 ? 0 : draggedTime(grabbed.time, offset.x(), modifiers) - grabbed.time;
                // No more digits than a pixel can tell apart.
                const double digit = unitsPerPixel > 0 ? std::pow(10, std::floor(std::log10(unitsPerPixel))) : 1;
                const double change = std::round(-offset.y() * unitsPerPixel / digit) * digit;
                editing().preview(offsetKeys(document().gestureStart(), keys, seconds, grabbed.channel, change));
            }};
}

std::function<void(double)> CurveEditor::verticalPan() {
    return [this, start = view().values](double pixels) {
        view_.values = start;
        view_.values.pan(pixels);
        view_.followsCurves = false;
        update();
    };
}

void CurveEditor::clickTrack(const TrackList::Line& line, const QMouseEvent& event) {
    std::vector<CurveChannel> clicked = channelsOf(line.row);
    const auto isHit = [&](const CurveChannel& channel) {
        return buttonOn(line, channel).adjusted(-1, -2, 1, 2).contains(event.position().toPoint());
    };
    if (const auto button = std::ranges::find_if(clicked, isHit); button != clicked.end())
        clicked = {*button};

    std::vector<CurveChannel>& isolated = view().isolated;
    if (!event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
        isolated = isolated == clicked ? std::vector<CurveChannel>() : clicked;
    else if (std::erase_if(isolated, [&](const CurveChannel& channel) { return contains(clicked, channel); }) == 0)
        std::ranges::copy(clicked, std::back_inserter(isolated));
    view_.areChannelsStale = true;

    // A command must not reach keys whose curves have just been hidden.
    std::vector<KeyRef> keys = editing().selection();
    std::erase_if(keys, [this](const KeyRef& key) {
        return std::ranges::none_of(channels(),
                                    [&](const CurveChannel& channel) { return channel.keyAt(key.time) == key; });
    });
    editing().select(std::move(keys));
    update();
}

void CurveEditor::showAll() {
    view_.followsCurves = view_.isFitStale = true;
    KeyView::showAll();
}

void CurveEditor::wheelEvent(QWheelEvent* event) {
    const double x = event->position().x();
    const bool zoomsValues =
        x >= listWidth && (x < TimeAxis::gutter || event->modifiers().testFlag(Qt::ControlModifier));
    if (!zoomsValues || isDragging()) {
        KeyView::wheelEvent(event);
        return;
    }
    view().values.zoom(std::pow(1.2, event->angleDelta().y() / 120.0), event->position().y());
    view_.followsCurves = false;
    update();
}

} // namespace orrery
