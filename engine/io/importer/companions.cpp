#include "engine/io/importer/companions.h"

#include <QDir>
#include <QStringDecoder>
#include <QUrl>

#include <iconv.h>

#include <algorithm>

namespace orrery {
namespace {

/// No real path has more, and each costs a search.
constexpr qsizetype mostSteps = 32;

std::optional<QString> fromShiftJis(std::string bytes) {
    iconv_t converter = iconv_open("UTF-8", "CP932");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return std::nullopt;
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(QString::fromStdString(text)) : std::nullopt;
}

QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// Takes each step in another letter case if it must.
std::optional<QString> follow(QString path, const QStringList& steps) {
    for (const QString& step : steps) {
        const QDir folder(path);
        path += '/' + step;
        if (QFileInfo::exists(path))
            continue;
        const QStringList names = folder.entryList(QDir::AllEntries | QDir::Hidden, QDir::Name);
        const auto match = std::ranges::find(names, folded(step), folded);
        if (match == names.end())
            return std::nullopt;
        path = folder.filePath(*match);
    }
    return QFileInfo(path).isFile() ? std::optional(path) : std::nullopt;
}

QStringList spellingsOf(std::string_view reference) {
    const QString written = decodeText(reference).trimmed();
    QStringList spellings{written, QUrl::fromPercentEncoding(written.toUtf8())};
    for (QString& spelling : spellings) {
        spelling.replace('\\', '/').remove('"');
        if (spelling.startsWith("file://", Qt::CaseInsensitive))
            spelling.remove(0, 7);
    }
    spellings.removeDuplicates();
    return spellings;
}

} // namespace

QString decodeText(std::string_view text) {
    const QByteArrayView bytes(text.data(), std::ssize(text));
    QStringDecoder utf8(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString decoded = utf8(bytes);
    if (!utf8.hasError())
        return decoded;
    // Kana and the common kanji start with bytes that are control codes in Latin-1.
    const bool mayBeJapanese = std::ranges::any_of(text, [](unsigned char byte) { return byte > 0x80 && byte < 0xA0; });
    return (mayBeJapanese ? fromShiftJis(std::string(text)) : std::nullopt).value_or(QString::fromLatin1(bytes));
}

std::optional<QString> findCompanion(const QFileInfo& model, std::string_view reference) {
    const QDir folder = model.absoluteDir();
    const QStringList spellings = spellingsOf(reference);
    for (const QString& spelling : spellings)
        if (const QString path = folder.filePath(spelling); QFileInfo(path).isFile())
            return path;

    const QList<QStringList> shelves{{"textures"},      {"texture"}, {"images"},
                                     {"maps"},          {"tex"},     {model.completeBaseName() + ".fbm"},
                                     {"..", "textures"}};
    for (const QString& spelling : spellings) {
        const QStringList steps = spelling.split('/', Qt::SkipEmptyParts);
        if (steps.isEmpty())
            continue;
        for (qsizetype count = std::min(steps.size(), mostSteps); count > 0; --count)
            if (auto path = follow(folder.path(), steps.last(count)))
                return path;
        for (const QStringList& shelf : shelves)
            if (auto path = follow(folder.path(), shelf + steps.last(1)))
                return path;
    }
    return std::nullopt;
}

} // namespace orrery
