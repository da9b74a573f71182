#include "editor/capture/record_request.h"

#include "engine/capture/capture_files.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace orrery {
namespace {

QString withHome(const QString& typed) {
    const QString name = typed.trimmed();
    return name == "~" || name.startsWith("~/") ? QDir::homePath() + name.mid(1) : name;
}

/// QProcess::splitCommand knows neither single quotation marks nor backslashes.
Result<QStringList> wordsOf(const QString& line) {
    QStringList words;
    bool isInWord = false;
    QChar quote;
    for (qsizetype at = 0; at < line.size(); ++at) {
        const QChar letter = line[at];
        const bool separates = quote.isNull() && letter.isSpace();
        if (!std::exchange(isInWord, !separates) && !separates)
            words << QString();
        const bool escapes = letter == '\\' && at + 1 < line.size() &&
                             (quote.isNull() || (quote == '"' && (line[at + 1] == '"' || line[at + 1] == '\\')));
        if (escapes)
            words.back() += line[++at];
        else if (quote.isNull() ? letter == '"' || letter == '\'' : letter == quote)
            quote = quote.isNull() ? letter : QChar();
        else if (!separates)
            words.back() += letter;
    }
    if (!quote.isNull())
        return fail("the arguments have a {} that is not closed", quote.toLatin1());
    return words;
}

Result<QString> programAt(const QString& name, const QDir& folder) {
    if (name.isEmpty())
        return fail("choose the program to record");
    const QFileInfo file(folder, name);
    if (const QString installed = QStandardPaths::findExecutable(name);
        !name.contains('/') && !file.isFile() && !installed.isEmpty())
        return installed;
    if (!file.isFile())
        return fail("there is no program {}", name.toStdString());
    if (!file.isExecutable())
        return fail("the file {} is not executable", name.toStdString());
    return QDir::cleanPath(file.absoluteFilePath());
}

} // namespace

RecordForm RecordForm::remembered() {
    const QStringList texts = QSettings().value("record/form").toStringList();
    return {texts.value(0), texts.value(1), texts.value(2), texts.value(3)};
}

void RecordForm::remember() const {
    QSettings().setValue("record/form", QStringList{program, arguments, folder, output});
}

Result<RecordRequest> RecordForm::request() const {
    QDir home(withHome(folder));
    if (!home.exists())
        return fail("there is no folder {}", folder.toStdString());
    const auto path = programAt(withHome(program), home);
    ORRERY_TRY(path);
    if (folder.trimmed().isEmpty() && program.contains('/'))
        home = QFileInfo(*path).dir();
    const auto words = wordsOf(arguments);
    ORRERY_TRY(words);
    QString capture = output.trimmed().isEmpty() ? QFileInfo(*path).fileName() : withHome(output);
    if (!isCaptureFile(capture))
        capture += ".mcap";
    return RecordRequest{*path, *words, home.absolutePath(), QDir::cleanPath(home.absoluteFilePath(capture))};
}

} // namespace orrery
