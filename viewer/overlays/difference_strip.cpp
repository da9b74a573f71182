#include "viewer/overlays/difference_strip.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/marks.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

using Mode = Comparisons::Mode;

constexpr int stripHeight = 22;
constexpr double markRadius = 5.5;

QComboBox* worldBox(QWidget* strip, int column, const QString& name, const QString& tip) {
    constexpr int width = (TimeAxis::gutter - 14) / 2;
    auto* box = new QComboBox(strip);
    box->setObjectName(name);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::NoFocus);
    box->setStyleSheet("QComboBox { font-size: 11px; padding: 0 0 0 4px; } QAbstractItemView { min-width: 180px; }");
    box->setGeometry(5 + column * (width + 4), 1, width, stripHeight - 3);
    return box;
}

} // namespace

DifferenceStrip::DifferenceStrip(Workspace& workspace, TimeAxis& axis, Comparisons& comparisons)
    : TimeRow(workspace, axis), comparisons_(comparisons),
      first_(worldBox(this, 0, "first world", "The world in whose frame both are shown")),
      second_(worldBox(this, 1, "second world", "The world that is shown as a ghost")) {
    setFixedHeight(stripHeight);
    setToolTip("Click to go to the first step that differs. Double-click to select the body too.");
    connect(first_, &QComboBox::activated, this, [this] { chooseWorld(true); });
    connect(second_, &QComboBox::activated, this, [this] { chooseWorld(false); });
    connect(&comparisons, &Comparisons::changed, this, &DifferenceStrip::followComparisons);
    connect(&comparisons, &Comparisons::progressed, this, [this] { update(); });
    hide();
}

QString DifferenceStrip::summary() const {
    const std::span all = comparisons_.all();
    if (all.empty())
        return comparisons_.mode() == Mode::Baseline ? "Physics is as in the baseline"
                                                     : "Edit something physical to see what it changes";
    if (const std::vector<Mark> found = marks(); !found.empty()) {
        const auto& [comparison, difference] = found.front();
        return toQt(fmt::format("{} differs first, at {:.3f} s (step {})", comparison->pathOf(difference.body),
                                difference.time, difference.step));
    }
    const double until = std::ranges::min_element(all, {}, &Comparison::alikeUntil)->alikeUntil();
    if (until < workspace().playhead().duration() - 1e-6)
        return toQt(fmt::format("The same as far as both are recorded, to {:.2f} s", until));
    return "Every simulated body moves the same";
}

std::vector<DifferenceStrip::Mark> DifferenceStrip::marks() const {
    std::vector<Mark> marks;
    for (const Comparison& comparison : comparisons_.all())
        if (const auto& difference = comparison.firstDifference())
            marks.push_back({&comparison, *difference});
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.difference.time; });
    return marks;
}

std::optional<DifferenceStrip::Mark> DifferenceStrip::markAt(double x) const {
    const std::vector<Mark> all = marks();
    for (const Mark& mark : all)
        if (std::abs(axis().xOf(mark.difference.time) - x) <= markRadius + 2)
            return mark;
    return all.empty() ? std::nullopt : std::optional(all.front());
}

void DifferenceStrip::followComparisons() {
    const bool showsWorlds = comparisons_.mode() == Mode::Worlds;
    for (QComboBox* box : {first_, second_}) {
        box->setVisible(showsWorlds);
        if (!showsWorlds)
            continue;
        const Comparison& comparison = comparisons_.all().front();
        box->clear();
        for (const std::size_t world : comparisons_.comparableWorlds()) {
            box->addItem(toQt(workspace().playback()->nameOf(world)), qulonglong{world});
            if (world == (box == first_ ? comparison.own() : comparison.other()).world)
                box->setCurrentIndex(box->count() - 1);
        }
    }
    setVisible(comparisons_.mode() != Mode::Off);
    update();
}

/// Choosing the world that the other box has swaps the two.
void DifferenceStrip::chooseWorld(bool isFirst) {
    const Comparison& was = comparisons_.all().front();
    const auto idIn = [&](const QComboBox* box) {
        return workspace().playback()->worlds[box->currentData().toULongLong()].id;
    };
    std::pair worlds(idIn(first_), idIn(second_));
    if (worlds.first == worlds.second)
        (isFirst ? worlds.second : worlds.first) = (isFirst ? was.own() : was.other()).played().id;
    comparisons_.setWorlds(worlds);
}

void DifferenceStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QColor& ghost = overlayColors().ghost;
    painter.setPen(ghost);
    if (comparisons_.mode() != Mode::Worlds)
        painter.drawText(rect().adjusted(10, 0, 0, 0), Qt::AlignVCenter,
                         comparisons_.mode() == Mode::Baseline ? "Against the baseline" : "Against the previous run");
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    painter.setClipRect(lane());

    const std::vector<Mark> found = marks();
    const double left = lane().left();
    const double start = std::clamp(axis().xOf(found.empty() ? 0 : found.front().difference.time), left, 1.0 * width());
    if (!found.empty())
        painter.fillRect(
            QRectF(start, 0, std::max(axis().xOf(workspace().playhead().duration()) - start, 0.0), height() - 1),
            faded(ghost, 0.16));
    paintPlayhead(painter);

    // The words go on the side of the first mark that has more room.
    const double gap = markRadius + 7;
    const bool isBefore = start - left > width() - start;
    const QRectF room = isBefore ? QRectF(left, 0, start - left - gap, height() - 1)
                                 : QRectF(start + gap, 0, width() - start - gap, height() - 1);
    painter.setPen(found.empty() ? theme().dimText : theme().text);
    painter.drawText(room, int(Qt::AlignVCenter | (isBefore ? Qt::AlignRight : Qt::AlignLeft)) | Qt::TextSingleLine,
                     QFontMetricsF(small).elidedText(summary(), Qt::ElideLeft, room.width()));

    painter.setPen(QPen(theme().panel, 1));
    for (const auto& [comparison, difference] : found) {
        const QPointF centre(std::round(axis().xOf(difference.time)) + 0.5, (height() - 1) / 2.0);
        painter.setBrush(found.size() == 1 ? ghost : theme().world(comparison->own().world));
        painter.drawEllipse(centre, markRadius, markRadius);
    }
}

void DifferenceStrip::mousePressEvent(QMouseEvent* event) {
    const auto mark = markAt(event->position().x());
    if (!mark || event->button() != Qt::LeftButton)
        return;
    workspace().playhead().setPlaying(false);
    workspace().playhead().seek(mark->difference.time);
}

void DifferenceStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto mark = markAt(event->position().x()); mark && mark->difference.body.own != noIndex)
        workspace().selection().set({workspace().occurrences().pathOf(mark->difference.body.own)});
}

} // namespace orrery
