#include "editor/diagnosis/test_dialog.h"

#include "editor/script/code_edit.h"
#include "engine/io/script_files.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>

namespace orrery {
namespace {

class TestDialog final : public QDialog {
public:
    TestDialog(QWidget& window, const TestPrompt& prompt) : QDialog(&window), folder_(prompt.folder) {
        setWindowTitle(prompt.title);
        setAttribute(Qt::WA_DeleteOnClose);
        resize(620, 340);
        QLabel* explanation = plainLabel(prompt.explanation);
        explanation->setWordWrap(true);
        status_->setObjectName("status");
        status_->setWordWrap(true);
        code_->setObjectName("test");
        code_->setAccessibleName("Test");

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* start = buttons->addButton(prompt.acceptLabel, QDialogButtonBox::AcceptRole);
        QPushButton* fromFile = buttons->addButton("From a &File…", QDialogButtonBox::ResetRole);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(16, 16, 16, 12);
        layout->setSpacing(8);
        layout->addWidget(explanation);
        layout->addWidget(code_, 1);
        layout->addWidget(status_);
        layout->addWidget(buttons);
        start->setDefault(true);

        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(code_, &CodeEdit::submitted, start, &QPushButton::click);
        connect(code_, &QPlainTextEdit::textChanged, this, [this, start] {
            start->setEnabled(!code_->toPlainText().trimmed().isEmpty());
            const QString file = test().file;
            say(file.isEmpty() ? "Its edits are not kept, and it writes no files." : "From " + file, "dim");
        });
        connect(fromFile, &QPushButton::clicked, this, &TestDialog::chooseFile);
        code_->setPlainText(prompt.suggested.source);
        if (!prompt.suggested.file.isEmpty())
            load(prompt.suggested.file);
        code_->setFocus();
    }

    ChosenTest test() const {
        return !loaded_.file.isEmpty() && code_->toPlainText() == shownOfFile_ ? loaded_
                                                                               : ChosenTest{code_->toPlainText()};
    }

private:
    void say(const QString& text, const char* tone) {
        status_->setText(text);
        setTone(*status_, tone);
    }

    void chooseFile() {
        auto* dialog = new QFileDialog(this, "Choose a Test", folder_, "Lua scripts (*.lua)");
        dialog->setFileMode(QFileDialog::ExistingFile);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QFileDialog::fileSelected, this, &TestDialog::load);
        dialog->open();
    }

    void load(const QString& file) {
        const auto source = readScriptFile(file);
        if (!source)
            return say(toSentence(source.error().message), "error");
        loaded_ = {toQt(*source), file};
        code_->setPlainText(loaded_.source);
        shownOfFile_ = code_->toPlainText();
        say("From " + file, "dim");
    }

    QString folder_;
    ChosenTest loaded_;
    QString shownOfFile_; // The box changes line ends and some spaces.
    CodeEdit* code_ = new CodeEdit([](const QString& /*line*/) { return QStringList(); });
    QLabel* status_ = plainLabel();
};

} // namespace

void askForTest(QWidget& window, const TestPrompt& prompt, std::function<void(const ChosenTest&)> chosen) {
    auto* dialog = new TestDialog(window, prompt);
    QObject::connect(dialog, &QDialog::accepted, &window,
                     [dialog, chosen = std::move(chosen)] { chosen(dialog->test()); });
    dialog->open();
}

} // namespace orrery
