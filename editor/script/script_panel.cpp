#include "editor/script/script_panel.h"

#include "editor/script/find_bar.h"
#include "editor/script/source_edit.h"
#include "engine/scene/attributes/script.h"
#include "engine/script/behaviours.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripting.h"
#include "viewer/action_buttons.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds typingPause{300};
constexpr qsizetype longestFault = 300;

} // namespace

ScriptPanel::ScriptPanel(Document& document, Notices& notices, const Actions& actions)
    : document_(document), drafts_(document, notices), emptyPage_(new QWidget), emptyText_(plainLabel({}, "dim")),
      title_(new ElidedLabel), source_(new SourceEdit), finder_(new FindBar(*source_)), status_(new QLabel),
      apply_(new QPushButton("Apply")) {
    editingPage_ = buildEditingPage(actions);
    emptyText_->setAlignment(Qt::AlignCenter);
    emptyText_->setWordWrap(true);
    auto* empty = new QVBoxLayout(emptyPage_);
    empty->addStretch();
    empty->addWidget(emptyText_);
    empty->addWidget(actionLink(*actions.add), 0, Qt::AlignCenter);
    empty->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(editingPage_);
    column->addWidget(emptyPage_);

    typingPause_.setSingleShot(true);
    typingPause_.setInterval(typingPause);
    connect(&typingPause_, &QTimer::timeout, this, &ScriptPanel::checkSyntax);
    connect(source_, &SourceEdit::edited, this, &ScriptPanel::takeTyping);
    connect(source_, &CodeEdit::submitted, this, &ScriptPanel::apply);
    connect(apply_, &QPushButton::clicked, this, &ScriptPanel::apply);
    connect(status_, &QLabel::linkActivated, this, &ScriptPanel::goToFault);
    source_->installEventFilter(this);
    for (QLineEdit* box : finder_->findChildren<QLineEdit*>())
        box->installEventFilter(this);

    Workspace& workspace = document.workspace();
    connect(&workspace, &Workspace::sceneChanged, this, &ScriptPanel::refresh);
    connect(&workspace, &Workspace::progressChanged, this, &ScriptPanel::showStatus);
    connect(&workspace.selection(), &Selection::changed, this, &ScriptPanel::refresh);
    connect(&document, &Document::stateChanged, this, &ScriptPanel::showStatus);
    // Queued, since the editor reports typing before it has finished with the key.
    connect(&document, &Document::draftChanged, this, &ScriptPanel::refresh, Qt::QueuedConnection);
}

ScriptPanel::~ScriptPanel() {
    for (QWidget* part : findChildren<QWidget*>())
        part->removeEventFilter(this); // One would report that it loses the focus.
    delete finder_;                    // Before the editor that it watches.
}

void ScriptPanel::edit(int line) {
    refresh();
    if (const auto found = fault(); found && line == 0)
        line = found->line;
    if (line > 0)
        source_->goToLine(line);
    source_->setFocus();
}

/// Leaving applies the text, whether for another panel, a menu or another program.
bool ScriptPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut && !source_->isCompleting())
        if (const QWidget* next = QApplication::focusWidget(); next == watched || !isAncestorOf(next))
            drafts_.applySoon();
    return false;
}

void ScriptPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QWidget* ScriptPanel::buildEditingPage(const Actions& actions) {
    source_->setObjectName("source");
    source_->setAccessibleName("Script");
    status_->setObjectName("status");
    status_->setTextFormat(Qt::RichText);
    status_->setWordWrap(true);
    status_->setMinimumWidth(1);
    status_->setFocusPolicy(Qt::NoFocus);
    apply_->setObjectName("apply");
    apply_->setToolTip("Put the text into the scene, which then simulates again  (Ctrl+Enter)");
    apply_->setFocusPolicy(Qt::NoFocus);

    QToolButton* find = iconButton("search", "Find and replace  (Ctrl+F)");
    connect(find, &QToolButton::clicked, finder_, &FindBar::open);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 2, 6, 4);
    heading->addWidget(title_, 1);
    heading->addWidget(actionLink(*actions.follow));
    heading->addWidget(actionLink(*actions.stopFollowing));
    heading->addWidget(find);
    heading->addWidget(apply_);
    status_->setContentsMargins(8, 4, 8, 4);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(finder_);
    column->addWidget(source_, 1);
    column->addWidget(status_);
    return page;
}

void ScriptPanel::takeTyping() {
    if (!document_.scene().find(node_))
        return;
    shown_ = source_->source().toStdString();
    drafts_.set(node_, shown_);
    typingPause_.start();
}

void ScriptPanel::apply() {
    drafts_.apply();
    checkSyntax();
}

void ScriptPanel::refresh() {
    if (!isVisible())
        return;
    const Scene scene = document_.scene();
    const Path path = document_.workspace().selection().current();
    const NodeId current = path.empty() ? noNode : path.back();
    const Node* node = scene.find(current);
    const bool isAnother = std::exchange(node_, current) != current;
    const std::string* draft = drafts_.find(node_);
    if (const std::string source = draft  ? *draft
                                   : node ? node->get(attr::scriptSource)
                                          : std::string();
        isAnother || source != shown_) {
        shown_ = source;
        source_->completionList().hide(); // Its names are for the text that goes.
        isAnother ? source_->load(toQt(source)) : source_->reload(toQt(source));
        checkSyntax();
    }
    const bool isFollowing = node && node->attributes.isSet(attr::scriptFile);
    source_->setReadOnly(isFollowing || !node);
    apply_->setVisible(!isFollowing);
    title_->setFullText(node ? toQt(formatPath(scene, path)) : QString());
    emptyText_->setText(node ? QString("“%1” has no script.").arg(toQt(node->name))
                             : "Select a node to see its script.");
    const bool hasText = !shown_.empty() || draft || isFollowing;
    editingPage_->setVisible(hasText);
    emptyPage_->setVisible(!hasText);
    showStatus();
}

void ScriptPanel::checkSyntax() {
    typingPause_.stop();
    syntaxError_.reset();
    if (const auto error = outlineOf(shown_).syntaxError)
        syntaxError_ = Fault{error->line, std::nullopt, toQt(error->cause())};
    showStatus();
}

/// A world's error is about the text in the scene, so it goes when that is typed over.
std::optional<ScriptPanel::Fault> ScriptPanel::fault() const {
    if (syntaxError_ || drafts_.find(node_))
        return syntaxError_;
    const Playback& playback = *document_.workspace().playback();
    std::optional<Fault> found;
    for (const PlayedWorld& world : playback.worlds) {
        const auto failure = world.run ? world.run->recording().failure() : std::nullopt;
        const auto error = failure && failure->scripts ? failure->scripts->error : std::nullopt;
        const Path path = error ? playback.occurrences().pathOf(world.members[error->member]) : Path();
        if (error && path.back() == node_ && (!found || path == document_.workspace().selection().current()))
            found = Fault{error->line, world.recordedUntil(), toQt(error->message)};
    }
    return found;
}

void ScriptPanel::showStatus() {
    if (!isVisible())
        return;
    const bool isUnapplied = drafts_.find(node_) != nullptr;
    const Node* node = document_.scene().find(node_);
    const auto found = fault();
    apply_->setEnabled(isUnapplied);
    source_->markLine(found ? found->line : 0);
    setTone(*status_, found ? "error" : "dim");
    if (found) {
        const QString line = found->line > 0 ? QString("Line %1").arg(found->line) : "Error";
        const QString time = found->time ? QString(", at %1 s").arg(*found->time, 0, 'f', 3) : "";
        status_->setText(
            QString("<a href='fault'>%1%2</a>: %3").arg(line, time, found->text.left(longestFault).toHtmlEscaped()));
    } else if (node && node->attributes.isSet(attr::scriptFile)) {
        status_->setText("Follows " + toQt(node->get(attr::scriptFile)).toHtmlEscaped() + ". Edit it there.");
    } else if (isUnapplied) {
        status_->setText(document_.isHeld() ? "Applies when the running script ends." : "Ctrl+Enter applies it.");
    } else {
        status_->setText(document_.workspace().isSimulating() ? "Simulating…" : "No errors.");
    }
}

void ScriptPanel::goToFault() {
    if (const auto found = fault(); found && found->time) {
        document_.workspace().playhead().setPlaying(false);
        document_.workspace().playhead().seek(*found->time);
    }
    edit(0);
}

} // namespace orrery
