#include "editor/sweep/sweep_panel.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

namespace orrery {
namespace {

constexpr qsizetype longestStatus = 240;

QLabel* newWrappedLabel(const QString& name, const QString& text) {
    QLabel* label = plainLabel(text, "dim");
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or it would widen the panel.
    label->setContentsMargins(9, 0, 9, 0);
    return label;
}

QString goalSummary(const GoalOutcome& outcome) {
    if (outcome.shortfall)
        return toSentence(*outcome.shortfall);
    return toQt(fmt::format("Found in {}: {} gives {}.", formatCount(outcome.trials, "trial", "trials"),
                            outcome.nearest.values.front().dump(), briefText(outcome.nearest.results.front())));
}

} // namespace

SweepPanel::SweepPanel(SweepSession& session, std::function<QString()> sceneFile)
    : session_(session), sceneFile_(std::move(sceneFile)), form_(new SweepForm(session.workspace())),
      run_(new QPushButton), apply_(new QPushButton("Apply")),
      ghosts_(iconButton("sweep", "Show every trial as a ghost")),
      copyTable_(iconButton("export", "Copy the table, to paste into a spreadsheet")),
      status_(newWrappedLabel("status", {})), results_(new TrialResults(session)),
      advice_(newWrappedLabel("advice",
                              "Select a node, add what to vary and what to measure, and run.\n\n"
                              "The trials appear here, and as ghosts in the viewport. A click applies one.")) {
    advice_->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(5);
    column->addWidget(form_);
    column->addLayout(newButtons());
    column->addWidget(status_);
    column->addWidget(results_, 1);
    column->addWidget(advice_, 1);
    connect(form_, &SweepForm::submitted, this, &SweepPanel::run);
    connect(&session, &SweepSession::changed, this, &SweepPanel::refresh);
    refresh();
}

QBoxLayout* SweepPanel::newButtons() {
    QToolButton* copyLine = iconButton("command_line", "Copy as a command line, which reads the saved file");
    auto* line = new QHBoxLayout;
    line->setContentsMargins(8, 0, 6, 0);
    line->setSpacing(4);
    const auto add = [&](QAbstractButton* button, const char* name, const std::function<void()>& act) {
        button->setObjectName(name);
        button->setFocusPolicy(Qt::NoFocus);
        line->addWidget(button);
        connect(button, &QAbstractButton::clicked, this, act);
    };
    add(run_, "run", [this] { session_.isRunning() ? session_.cancel() : run(); });
    add(apply_, "apply", [this] { session_.apply(session_.outcome()->nearest.index); });
    line->addStretch();
    add(ghosts_, "ghosts", [this] { session_.setShowsGhosts(ghosts_->isChecked()); });
    add(copyTable_, "copy table", [this] { QGuiApplication::clipboard()->setText(results_->tableText()); });
    add(copyLine, "copy command line", [this] { copyCommandLine(); });
    run_->setMinimumWidth(72);
    apply_->setToolTip("Give the scene the value that was found");
    ghosts_->setCheckable(true);
    return line;
}

void SweepPanel::run() {
    if (const Status started =
            form_->request().and_then([&](const SweepRequest& request) { return session_.start(request); });
        !started)
        refuse(started.error());
}

void SweepPanel::copyCommandLine() {
    const auto request = form_->request();
    if (!request)
        return refuse(request.error());
    const QString file = sceneFile_();
    QGuiApplication::clipboard()->setText(
        toQt(request->commandLine(file.isEmpty() ? "scene.orrery" : file.toStdString())));
}

void SweepPanel::refuse(const Error& error) {
    showStatus(toSentence(error.message), "error");
}

void SweepPanel::showStatus(const QString& text, const char* tone) {
    status_->setText(text.size() > longestStatus ? text.left(longestStatus) + "…" : text);
    status_->setToolTip(plainTip(text));
    status_->setVisible(!text.isEmpty());
    setTone(*status_, tone);
}

void SweepPanel::refresh() {
    const Sweep* sweep = session_.sweep();
    const auto& outcome = session_.outcome();
    run_->setText(session_.isRunning() ? "Cancel" : "Run");
    apply_->setVisible(outcome.has_value());
    ghosts_->setChecked(session_.showsGhosts());
    copyTable_->setEnabled(!session_.trials().empty());
    results_->setVisible(sweep != nullptr);
    advice_->setVisible(!sweep);
    const bool warns = session_.isStale() || (outcome && outcome->shortfall) || (sweep && !sweep->warnings().empty());
    showStatus(sweep ? summary() : QString(), warns ? "keyed" : "dim");
}

QString SweepPanel::summary() const {
    const Sweep& sweep = *session_.sweep();
    const std::vector<SweepTrial>& trials = session_.trials();
    const auto hasFailed = [](const SweepTrial& trial) { return trial.error.has_value(); };
    QStringList sentences;
    if (session_.isStale())
        sentences << "The scene has changed since this run.";
    if (session_.outcome())
        sentences << goalSummary(*session_.outcome());
    else if (trials.size() < sweep.size() && !sweep.request().goal)
        sentences
            << QString("%1 of %2 trials%3").arg(trials.size()).arg(sweep.size()).arg(session_.isRunning() ? "…" : ".");
    else
        sentences << toQt(formatCount(trials.size(), "trial", "trials")) + (session_.isRunning() ? "…" : ".");
    for (const std::string& warning : sweep.warnings())
        sentences << toSentence(warning);
    if (const auto failed = std::ranges::find_if(trials, hasFailed); failed != trials.end())
        sentences << toSentence(fmt::format("{} failed, the first being trial {}: {}",
                                            std::ranges::count_if(trials, hasFailed), failed->index + 1,
                                            *failed->error));
    if (const auto warned =
            std::ranges::find_if_not(trials, [](const SweepTrial& trial) { return trial.warnings.empty(); });
        warned != trials.end())
        sentences << toSentence(fmt::format("trial {}: {}", warned->index + 1, warned->warnings.front()));
    return sentences.join(' ');
}

} // namespace orrery
