#include "viewer/inspector/clip_list.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/clips.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QBoxLayout>
#include <QPainter>

namespace orrery {
namespace {

/// Its name on the left and its length on the right. It is checked while the clip plays.
class ClipButton final : public QToolButton {
public:
    ClipButton() {
        setObjectName("play");
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(22);
    }

    void display(const QString& name, const QString& length) {
        if (name == accessibleName() && length == length_)
            return;
        length_ = length;
        setAccessibleName(name);
        setToolTip(plainTip(name + "\nClick to play it instead of the clips that move the same things, or to stop it"));
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QToolButton::paintEvent(event);
        QPainter painter(this);
        orrery::icon(isChecked() ? "play" : "clip", isChecked() ? theme().accent : theme().dimText)
            .paint(&painter, 5, (height() - 14) / 2, 14, 14);
        const QRect area = rect().adjusted(25, 0, -6, 0);
        painter.setPen(theme().dimText);
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, length_);
        const int room = area.width() - fontMetrics().horizontalAdvance(length_) - 8;
        painter.setPen(theme().text);
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(accessibleName(), Qt::ElideMiddle, room));
    }

private:
    QString length_;
};

} // namespace

class ClipList::Line : public QWidget {
public:
    Line() {
        loop->setObjectName("loop");
        loop->setCheckable(true);
        open->setObjectName("open");
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(12, 0, 12, 0);
        row->setSpacing(2);
        row->addWidget(play, 1);
        for (QToolButton* button : {loop, open}) {
            button->setFixedSize(22, 22);
            button->setIconSize({14, 14});
            row->addWidget(button);
        }
    }

    void display(const Node& clip) {
        play->display(toQt(clip.name), QString::number(ClipTiming::of(clip).length, 'f', 2) + " s");
        play->setChecked(clip.get(attr::clipPlays));
        loop->setChecked(clip.get(attr::clipLoops));
    }

    ClipButton* play = new ClipButton;
    QToolButton* loop = iconButton("loop", "Loop it");
    QToolButton* open = iconButton("settings", "Select it, to set when it starts and how fast it plays");
};

ClipList::ClipList(Workspace& workspace) : workspace_(workspace) {
    setObjectName("clips");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(1);
}

void ClipList::refresh() {
    const Scene& scene = workspace_.scene();
    clips_.clear();
    for (holder_ = workspace_.selection().current(); !holder_.empty(); holder_.pop_back())
        if (clips_ = clipsUnder(scene, holder_.back()); !clips_.empty())
            break;
    while (lines_.size() < clips_.size())
        lines_.push_back(addLine());
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        if (index < clips_.size())
            lines_[index]->display(scene.node(clips_[index]));
        lines_[index]->setVisible(index < clips_.size());
    }
}

ClipList::Line* ClipList::addLine() {
    auto* line = new Line;
    layout()->addWidget(line);
    const std::size_t index = lines_.size();
    connect(line->play, &QToolButton::clicked, this, [this, index](bool on) { emit playRequested(pathOf(index), on); });
    connect(line->loop, &QToolButton::clicked, this, [this, index](bool on) { emit loopRequested(pathOf(index), on); });
    for (QToolButton* toggle : {static_cast<QToolButton*>(line->play), line->loop})
        connect(toggle, &QToolButton::clicked, this, &ClipList::refresh); // The request may have been refused.
    connect(line->open, &QToolButton::clicked, this, [this, index] { workspace_.selection().set({pathOf(index)}); });
    return line;
}

Path ClipList::pathOf(std::size_t line) const {
    return childPath(holder_, clips_[line]);
}

} // namespace orrery
