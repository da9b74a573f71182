#include "editor/animation/dope_sheet.h"

#include "editor/animation/clip_bar.h"
#include "engine/authoring/animation/clip_edits.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/commands/keymap.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace orrery {
namespace {

constexpr double keyRadius = 5.5;

Result<Scene> withLifespanEnd(const Scene& scene, NodeId id, const AttributeInfo& end, double time) {
    const Node& node = scene.node(id);
    if (&end == &attr::spawn)
        time = std::min(time, node.get(attr::despawn));
    else if (time >= scene.settings().get(attr::duration))
        time = infinity;
    else
        time = std::max(time, node.get(attr::spawn));
    SceneBuilder draft(scene);
    draft.edit(id).set(end, time);
    return draft.freeze();
}

/// A push happens at one time, so a bar would only hide its mark.
bool showsLifespan(const Node& node) {
    return node.type != NodeType::Push || node.hasLifespan();
}

QString hintFor(const Scene& scene, const Node& node) {
    if (recordedAs(scene, node.id) == Recorded::Part)
        return DopeSheet::tr("It moves as it was recorded. Its bar shows when it exists");
    if (node.type == NodeType::Push)
        return DopeSheet::tr("Drag the arrowhead to change when it pushes");
    if (node.isEver(BodyType::Character))
        return DopeSheet::tr("Key its velocity in the inspector to steer it");
    if (node.isMovedByPhysics())
        return DopeSheet::tr("Physics moves this body. Drag the ends of its bar to set when it exists");
    return DopeSheet::tr("To key it at the playhead, %1. Drag the ends of its bar to set when it exists")
        .arg(howToRun("animation.insert_keys"));
}

bool holds(const Track& track, const Key& key) {
    const ValueType type = track.attribute->type;
    return key.ease.curve == Ease::Curve::Step || type == ValueType::Flag || type == ValueType::Choice;
}

} // namespace

DopeSheet::DopeSheet(Document& document, TimeAxis& axis, KeyEditing& editing)
    : KeyView(document, axis, editing, TimeAxis::gutter) {
    setAccessibleName(tr("Dope sheet"));
}

QPointF DopeSheet::positionOf(const KeyRef& key) const {
    const auto line = list().lineOf(key.node, key.attribute);
    return line ? QPointF(axis().xOf(key.time), line->middle()) : QPointF();
}

QRectF DopeSheet::lifespanBar(const TrackList::Line& line) const {
    const Node& node = scene().node(line.row.node);
    const double spawn = node.get(attr::spawn);
    const double despawn = node.get(attr::despawn);
    const double end = despawn == infinity ? std::max(workspace().playhead().duration(), spawn) : despawn;
    const auto xOf = [this](double time) { return std::clamp(axis().xOf(time), 0.0, width() + 100.0); };
    return {QPointF(xOf(spawn), line.area.top() + 2), QPointF(xOf(end), line.area.top() + line.area.height() - 2)};
}

void DopeSheet::paintLane(QPainter& painter) const {
    for (const TrackList::Line& line : list().visibleLines()) {
        if (line.row.attribute)
            paintChanges(painter, line);
        else if (const Node& node = scene().node(line.row.node); node.type == NodeType::Clip)
            ClipBar(node, axis(), line.area).paint(painter);
        else if (showsLifespan(node))
            paintLifespan(painter, line);
        paintRepeats(painter, line);
    }
}

void DopeSheet::paintLifespan(QPainter& painter, const TrackList::Line& line) const {
    const bool isLimited = scene().node(line.row.node).hasLifespan();
    const QColor color = isLimited ? theme().accent : theme().dimText;
    const QRectF bar = lifespanBar(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(color, isLimited ? 0.26 : 0.15));
    painter.drawRoundedRect(bar, 2, 2);
    painter.setBrush(faded(color, isLimited ? 1 : 0.7));
    for (const double x : {bar.left(), bar.right()})
        painter.drawRoundedRect(QRectF(std::round(x) - 1, bar.top(), 3, bar.height()), 1.5, 1.5);
}

void DopeSheet::paintPush(QPainter& painter, const TrackList::Line& line) const {
    const QPointF centre(std::round(axis().xOf(scene().node(line.row.node).get(attr::pushTime))), line.middle());
    painter.setPen(QPen(theme().panel, 1));
    painter.setBrush(theme().simulated);
    painter.drawPolygon(
        QPolygonF({QPointF(-4, -6.5), QPointF(7, 0), QPointF(-4, 6.5), QPointF(-1.5, 0)}).translated(centre));
}

void DopeSheet::paintChanges(QPainter& painter, const TrackList::Line& line) const {
    const Track& track = tracksOf(scene(), line.row).front();
    const auto xOf = [this](const Key& key) {
        return std::round(std::clamp(axis().xOf(key.time), 0.0, double(width())));
    };
    for (std::size_t index = 1; index < track.keys.size(); ++index) {
        const Key& from = track.keys[index - 1];
        const Key& to = track.keys[index];
        if (xOf(to) > xOf(from) && !holds(track, from) && from.value != to.value)
            painter.fillRect(QRectF(xOf(from), line.middle() - 1, xOf(to) - xOf(from), 2),
                             faded(theme().dimText, 0.45));
    }
}

/// The keys of a loop's later passes, which cannot be picked.
void DopeSheet::paintRepeats(QPainter& painter, const TrackList::Line& line) const {
    std::set<int> columns;
    for (const Track& track : tracksOf(scene(), line.row))
        for (const double shift : repeatsInView(track.loop, axis(), width()))
            for (const Key& key : keysBetween(track, std::max(axis().timeAt(lane().left()) - shift, track.loop.start),
                                              axis().timeAt(width()) - shift))
                columns.insert(qRound(axis().xOf(key.time + shift)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(theme().dimText, 0.5));
    for (const int x : columns)
        painter.drawEllipse(QPointF(x + 0.5, line.middle()), 1.8, 1.8);
}

void DopeSheet::paintKeys(QPainter& painter) const {
    for (const TrackList::Line& line : list().visibleLines()) {
        paintKeysOf(painter, line);
        if (!line.row.attribute && scene().node(line.row.node).type == NodeType::Push)
            paintPush(painter, line);
    }
    const auto& rows = editing().rows();
    if (rows.size() == 1 && height() >= 3 * TrackList::rowHeight)
        paintHint(painter, hintFor(scene(), scene().node(rows.front().node)));
}

void DopeSheet::paintKeysOf(QPainter& painter, const TrackList::Line& line) const {
    struct Mark {
        bool isSelected = false;
        bool holds = true;
    };
    std::map<int, Mark> marks; // By pixel, since baked tracks have more keys than that.
    for (const Track& track : tracksOf(scene(), line.row)) {
        for (const Key& key :
             keysBetween(track, axis().timeAt(lane().left() - reach), axis().timeAt(width() + reach))) {
            Mark& mark = marks[qRound(axis().xOf(key.time))];
            mark.isSelected = mark.isSelected || editing().isSelected({line.row.node, track.attribute, key.time});
            mark.holds = mark.holds && holds(track, key);
        }
    }
    const QColor plain = line.row.attribute ? theme().dimText : theme().text;
    for (const auto& [x, mark] : marks) {
        const bool isCrowded = marks.lower_bound(x - 3)->first != x; // Its rim would paint out the key before it.
        painter.setPen(isCrowded ? QPen(Qt::NoPen) : QPen(theme().panel, 1));
        const QPointF centre(x + 0.5, line.middle());
        const QPointF across(keyRadius, 0);
        const QPointF down(0, keyRadius);
        painter.setBrush(mark.isSelected ? theme().selected : plain);
        if (mark.holds)
            painter.drawRect(QRectF(centre - QPointF(4, 4.5), QSizeF(8, 9)));
        else
            painter.drawPolygon(QPolygonF({centre - across, centre - down, centre + across, centre + down}));
    }
}

std::vector<KeyRef> DopeSheet::keysAt(const QPointF& point) const {
    const auto row = rowAt(point);
    if (!row)
        return {};
    const auto near = keysOf(scene(), *row, axis().timeAt(point.x() - reach), axis().timeAt(point.x() + reach));
    if (near.empty())
        return {};
    const double time =
        std::ranges::min(near, {}, [&](const KeyRef& key) { return std::abs(axis().xOf(key.time) - point.x()); }).time;
    return keysOf(scene(), *row, time - keyTimeTolerance, time + keyTimeTolerance);
}

std::vector<KeyRef> DopeSheet::keysIn(const QRectF& box) const {
    std::vector<KeyRef> keys;
    for (const TrackList::Line& line : list().linesBetween(box.top(), box.bottom()))
        if (line.middle() >= box.top() - keyRadius && line.middle() <= box.bottom() + keyRadius)
            std::ranges::copy(keysOf(scene(), line.row, axis().timeAt(box.left()), axis().timeAt(box.right())),
                              std::back_inserter(keys));
    return keys;
}

std::vector<KeyRef> DopeSheet::allKeys() const {
    std::vector<KeyRef> keys;
    for (const TrackRow& row : editing().rows())
        if (!row.attribute)
            std::ranges::copy(keysOf(scene(), row), std::back_inserter(keys));
    return keys;
}

std::optional<TrackRow> DopeSheet::rowAt(const QPointF& point) const {
    const auto line = list().lineAt(point.y());
    const bool isClip = line && !line->row.attribute && scene().node(line->row.node).type == NodeType::Clip;
    return line && !isClip ? std::optional(line->row) : std::nullopt;
}

std::optional<KeyView::Drag> DopeSheet::handleDrag(const QPointF& point) {
    const auto line = list().lineAt(point.y());
    if (!line || line->row.attribute)
        return std::nullopt;
    if (scene().node(line->row.node).type == NodeType::Clip)
        return clipDrag(*line, point);
    if (auto drag = pushDrag(*line, point); drag || !showsLifespan(scene().node(line->row.node)))
        return drag;
    if (isRecorded(recordedAs(scene(), line->row.node), attr::spawn))
        return std::nullopt;
    const QRectF bar = lifespanBar(*line);
    const bool isSpawn = point.x() < bar.center().x();
    const double x = isSpawn ? bar.left() : bar.right();
    if (std::abs(point.x() - x) > reach + 2)
        return std::nullopt;
    // A key on the end of the bar keeps its own outline, and leaves the end what is around it.
    if (const auto keys = keysAt(point); !keys.empty())
        if ((QPointF(axis().xOf(keys.front().time), line->middle()) - point).manhattanLength() <= keyRadius)
            return std::nullopt;

    return Drag{isSpawn ? tr("Set spawn time") : tr("Set despawn time"),
                [this, isSpawn, node = line->row.node, time = axis().timeAt(x)](const QPointF& offset,
                                                                                Qt::KeyboardModifiers modifiers) {
                    document().preview(withLifespanEnd(document().gestureStart(), node,
                                                       isSpawn ? attr::spawn : attr::despawn,
                                                       draggedTime(time, offset.x(), modifiers)));
                }};
}

std::optional<KeyView::Drag> DopeSheet::pushDrag(const TrackList::Line& line, const QPointF& point) {
    const Node& node = scene().node(line.row.node);
    const double time = node.get(attr::pushTime);
    if (node.type != NodeType::Push || std::abs(point.x() - axis().xOf(time)) > reach)
        return std::nullopt;
    return Drag{tr("Set push time"),
                [this, push = node.id, time](const QPointF& offset, Qt::KeyboardModifiers modifiers) {
                    document().preview(orrery::setAttribute(document().gestureStart(), push, attr::pushTime,
                                                            draggedTime(time, offset.x(), modifiers)));
                },
                [this, time] { workspace().playhead().seek(time); }};
}

std::optional<KeyView::Drag> DopeSheet::clipDrag(const TrackList::Line& line, const QPointF& point) {
    const NodeId clip = line.row.node;
    const ClipBar bar(scene().node(clip), axis(), line.area);
    const ClipBar::Grip grip = bar.gripAt(point.x());
    if (grip == ClipBar::Grip::None)
        return std::nullopt;
    const auto play = [this, clip] {
        document().apply(tr("Play %1").arg(toQt(scene().node(clip).name)), setClipPlaying(scene(), clip, true));
    };
    if (grip == ClipBar::Grip::End)
        return Drag{tr("Retime clip"),
                    [this, clip, end = bar.timing().end()](const QPointF& offset, Qt::KeyboardModifiers modifiers) {
                        document().preview(
                            stretchClip(document().gestureStart(), clip, draggedTime(end, offset.x(), modifiers)));
                    },
                    play};
    return Drag{tr("Move clip"),
                [this, clip, start = bar.timing().offset](const QPointF& offset, Qt::KeyboardModifiers modifiers) {
                    // A clip may begin before the timeline does, which cuts off its start.
                    const double pixels = start * axis().pixelsPerSecond() + offset.x();
                    const double time = std::copysign(draggedTime(0, std::abs(pixels), modifiers), pixels) + 0.0;
                    document().preview(orrery::setAttribute(document().gestureStart(), clip, attr::clipOffset, time));
                },
                play};
}

QString DopeSheet::laneTip(const QPointF& point) const {
    const bool isOnClip = list().lineAt(point.y()) && !rowAt(point);
    return isOnClip ? tr("Click the bar to play the clip, drag it to move it, or drag its end to retime it")
                    : QString();
}

KeyView::Drag DopeSheet::keyDrag(const QPointF& point) {
    return {tr("Move keys"), [this, keys = editing().selection(), time = keysAt(point).front().time](
                                 const QPointF& offset, Qt::KeyboardModifiers modifiers) {
                editing().preview(
                    moveKeys(document().gestureStart(), keys, draggedTime(time, offset.x(), modifiers) - time));
            }};
}

std::function<void(double)> DopeSheet::verticalPan() {
    return [this, start = list().scroll()](double pixels) { list().scrollTo(start - pixels); };
}

void DopeSheet::clickTrack(const TrackList::Line& line, const QMouseEvent& event) {
    std::vector<KeyRef> keys = keysOf(scene(), line.row);
    if (event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
        std::ranges::copy(editing().selection(), std::back_inserter(keys));
    editing().select(std::move(keys));
}

} // namespace orrery
