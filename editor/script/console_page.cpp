#include "editor/script/console_page.h"

#include "editor/script/console_input.h"
#include "editor/script/script_runner.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace orrery {
namespace {

constexpr int toneProperty = QTextFormat::UserProperty;

} // namespace

/// Lines keep their tone and not their colour, so that they follow the theme.
class ConsolePage::Colours : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        const auto tone = static_cast<Tone>(currentBlock().blockFormat().intProperty(toneProperty));
        if (tone != Tone::Plain)
            setFormat(0, static_cast<int>(text.size()), tone == Tone::Dim ? theme().dimText : theme().error);
    }
};

ConsolePage::ConsolePage(ScriptRunner& runner)
    : runner_(runner), output_(new QPlainTextEdit), colours_(new Colours(output_->document())) {
    setObjectName("console");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    output_->setObjectName("output");
    output_->setAccessibleName("Console output");
    output_->setReadOnly(true);
    output_->setAcceptDrops(false);
    output_->setFont(codeFont());
    output_->setFrameShape(QFrame::NoFrame);
    output_->setMaximumBlockCount(mostLines);
    output_->setTabStopDistance(4 * QFontMetricsF(codeFont()).horizontalAdvance(' '));
    output_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    output_->setPlaceholderText(R"(Try Scene.Create {name = "Ball", position = {0, 1, 0}, shape = {type = "sphere"}})");

    auto* input = new ConsoleInput([&runner](const QString& line) { return runner.completions(line); });
    input->setObjectName("input");
    input->setAccessibleName("Console input");
    setFocusProxy(input);
    QLabel* prompt = plainLabel(">", "dim");
    prompt->setFont(codeFont());
    prompt->setContentsMargins(4, 4, 3, 0);
    QToolButton* cancel = linkButton("Cancel", "Stop the script and take back its edits  (Esc)");
    cancel->setObjectName("cancel");
    cancel->hide();
    QToolButton* clear = linkButton("Clear", "Empty the console");
    clear->setObjectName("clear");

    auto* bar = new QFrame;
    bar->setObjectName("section");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 4, 0);
    row->setSpacing(0);
    row->addWidget(prompt, 0, Qt::AlignTop);
    row->addWidget(input, 1);
    row->addWidget(cancel);
    row->addWidget(clear);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(output_, 1);
    column->addWidget(bar);

    const QScrollBar* scroll = output_->verticalScrollBar();
    connect(scroll, &QScrollBar::actionTriggered, this,
            [this, scroll] { isScrolledBack_ = scroll->sliderPosition() < scroll->maximum(); });
    connect(scroll, &QScrollBar::rangeChanged, this, &ConsolePage::scrollAlong, Qt::QueuedConnection);
    connect(input, &ConsoleInput::entered, this, &ConsolePage::run);
    connect(input, &ConsoleInput::escaped, this,
            [&runner, input] { runner.isRunning() ? runner.cancel() : input->clear(); });
    connect(cancel, &QToolButton::clicked, &runner, &ScriptRunner::cancel);
    connect(clear, &QToolButton::clicked, output_, &QPlainTextEdit::clear);
    connect(&runner, &ScriptRunner::slownessChanged, cancel, &QWidget::setVisible);
    connect(&runner, &ScriptRunner::printed, this, [this](const QString& lines) { write(lines, Tone::Plain); });
    connect(&runner, &ScriptRunner::remarked, this, [this](const QString& text) { write(text, Tone::Dim); });
    connect(&runner, &ScriptRunner::failed, this, [this](const QString& text) { write(text, Tone::Error); });
}

void ConsolePage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        colours_->rehighlight();
}

void ConsolePage::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        setFocus();
}

void ConsolePage::run(const QString& source) {
    isScrolledBack_ = false;
    write("> " + QString(source).replace('\n', "\n  "), Tone::Dim);
    runner_.run({.label = "Console",
                 .request = {.source = source.toStdString(),
                             .chunk = "console",
                             .folder = folder_.toStdString(),
                             .isInteractive = true}});
}

void ConsolePage::write(const QString& lines, Tone tone) {
    QTextBlockFormat format;
    format.setProperty(toneProperty, static_cast<int>(tone));
    QTextCursor end(output_->document());
    end.movePosition(QTextCursor::End);
    end.beginEditBlock();
    if (end.atStart())
        end.setBlockFormat(format);
    else
        end.insertBlock(format);
    end.insertText(lines);
    end.endEditBlock();
    scrollAlong();
}

void ConsolePage::scrollAlong() {
    if (!isScrolledBack_)
        output_->verticalScrollBar()->setValue(output_->verticalScrollBar()->maximum());
}

} // namespace orrery
