#include "editor/capture/program_panel.h"

#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>

namespace orrery {
namespace {

constexpr int mostLinesShown = 5000;
constexpr int longestLineShown = 2000;

QPushButton* hiddenButton(const QString& text, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->hide();
    return button;
}

} // namespace

ProgramPanel::ProgramPanel(RecordedProgram& program) : output_(new QPlainTextEdit) {
    QLabel* status = plainLabel("File ▸ Record a Program shows the program’s output here.", "dim");
    status->setObjectName("programStatus");
    status->setWordWrap(true);
    QPushButton* stop = hiddenButton("Stop", "End the program. Every step so far stays in the capture");
    QPushButton* again = hiddenButton("Record Again", "Run it as before, and replace the capture");
    output_->setObjectName("programOutput");
    output_->setAccessibleName("The program's output");
    output_->setReadOnly(true);
    output_->setFocusPolicy(Qt::ClickFocus);
    output_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    output_->setMaximumBlockCount(mostLinesShown);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 2, 8, 0);
    top->addWidget(status, 1);
    top->addWidget(stop);
    top->addWidget(again);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(top);
    column->addWidget(output_, 1);

    const auto describe = [=](const QString& text, bool isRunning) {
        status->setText(text);
        stop->setVisible(isRunning);
        again->setVisible(!isRunning);
    };
    connect(stop, &QPushButton::clicked, &program, &RecordedProgram::stop);
    connect(again, &QPushButton::clicked, &program, [&program] { program.start(RecordRequest(*program.request())); });
    connect(&program, &RecordedProgram::printed, this, &ProgramPanel::append);
    connect(&program, &RecordedProgram::started, this, [this, &program, describe] {
        output_->clear();
        describe(QString("Waiting for physics in “%1”…").arg(QFileInfo(program.request()->program).fileName()), true);
    });
    connect(&program, &RecordedProgram::captureBegan, this, [&program, status] {
        status->setText(QString("Recording “%1”…").arg(QFileInfo(program.request()->program).fileName()));
    });
    connect(&program, &RecordedProgram::ended, this, [describe](const QString& outcome) { describe(outcome, false); });
}

/// It stays at the end only if it is there, and breaks a line that never ends.
void ProgramPanel::append(const QString& text) {
    QScrollBar& bar = *output_->verticalScrollBar();
    const bool isAtEnd = bar.value() == bar.maximum();
    QTextCursor end(output_->document());
    end.movePosition(QTextCursor::End);
    end.insertText(end.positionInBlock() > longestLineShown ? '\n' + text : text);
    if (isAtEnd)
        bar.setValue(bar.maximum());
}

} // namespace orrery
