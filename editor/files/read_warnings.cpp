#include "editor/files/read_warnings.h"

#include "viewer/qt_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace orrery {
namespace {

constexpr qsizetype mostLines = 5;

void listAll(const QStringList& lines, QWidget& window) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Warnings");
    auto* text = new QPlainTextEdit(lines.join('\n'));
    text->setObjectName("warnings");
    text->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    dialog->resize(680, 380);
    dialog->show();
}

} // namespace

QString readingSentence(const std::string& message) {
    static const QRegularExpression flag("; --allow .*? lets it be read");
    return toSentence(message).replace(flag, ", and was not allowed (File ▸ Reset File Permissions asks again)");
}

Notice warningsNotice(const QString& heading, const Warnings& warnings, QWidget& window) {
    QStringList lines{heading};
    for (const std::string& warning : warnings)
        lines.push_back("• " + readingSentence(warning));
    Notice notice{Notice::Kind::Warning, lines.mid(0, 1 + mostLines).join('\n')};
    if (const qsizetype more = std::ssize(warnings) - mostLines; more > 0) {
        notice.text += QString("\n… and %1 more.").arg(more);
        notice.choices.push_back({"Show All", [lines, &window] { listAll(lines, window); }});
    }
    return notice;
}

} // namespace orrery
