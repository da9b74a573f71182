#include "engine/io/importer/companions.h"

#include <QDir>
#include <QUrl>

#include <algorithm>

namespace orrery {
namespace {

/// No real path has more, and each costs a search.
constexpr qsizetype mostSteps = 32;

QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// Takes each step in another letter case if it must.
std::optional<QString> follow(QString path, const QStringList& steps) {
    for (const QString& step : steps) {
        const QDir folder(path);
        path = folder.filePath(step);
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
    const QString written = QString::fromUtf8(reference).trimmed();
    QStringList spellings{written, QUrl::fromPercentEncoding(written.toUtf8())};
    for (QString& spelling : spellings) {
        spelling.replace('\\', '/').remove('"');
        if (spelling.startsWith("file://", Qt::CaseInsensitive))
            spelling.remove(0, 7);
    }
    spellings.removeDuplicates();
    return spellings;
}

/// From the model's folder, the likeliest first.
QList<QStringList> routesFor(std::string_view reference, const QString& stem) {
    const QList<QStringList> shelves{{"textures"}, {"texture"},     {"images"},        {"maps"},
                                     {"tex"},      {stem + ".fbm"}, {"..", "textures"}};
    QList<QStringList> asWritten;
    QList<QStringList> guesses;
    for (const QString& spelling : spellingsOf(reference)) {
        const QStringList steps = spelling.split('/', Qt::SkipEmptyParts);
        if (steps.isEmpty())
            continue;
        asWritten.push_back({spelling});
        for (qsizetype count = std::min(steps.size(), mostSteps); count > 0; --count)
            guesses.push_back(steps.last(count));
        for (const QStringList& shelf : shelves)
            guesses.push_back(shelf + steps.last(1));
    }
    return asWritten + guesses;
}

/// Both paths are real, so a link of that name leads nowhere.
bool isInTexturesBeside(const QString& file, const QString& folder) {
    return QFileInfo(folder).dir().relativeFilePath(file).startsWith("textures/", Qt::CaseInsensitive);
}

QStringList foldersOf(const QFileInfo& model) {
    QStringList folders{realPathOf(model.path()), QFileInfo(realPathOf(model.filePath())).path()};
    folders.removeDuplicates();
    return folders;
}

} // namespace

Companions::Companions(const QFileInfo& model, FileAccess& access)
    : stem_(model.completeBaseName()), homes_(foldersOf(model)), starts_(homes_), access_(access) {}

Companions Companions::seenFrom(const QFileInfo& nested) const {
    Companions inner = *this;
    inner.stem_ = nested.completeBaseName();
    inner.starts_ = foldersOf(nested);
    return inner;
}

Result<Companions::Found> Companions::find(std::string_view reference, Kind kind) {
    std::optional<Error> refusal;
    for (const QString& start : starts_) {
        for (const QStringList& steps : routesFor(reference, stem_)) {
            const auto path = follow(start, steps);
            if (!path)
                continue;
            const Status admitted = admit(*path, kind);
            if (admitted)
                return Found{*path, refusal};
            refusal = refusal.value_or(admitted.error());
        }
    }
    return fail("{}", refusal ? refusal->message : "it was not found");
}

Status Companions::admit(const QString& path, Kind kind) {
    const QString real = realPathOf(path);
    const auto home = std::ranges::find_if(homes_, [&](const QString& folder) {
        return isWithin(real, folder) || (kind == Kind::Image && isInTexturesBeside(real, folder));
    });
    if (home == homes_.end() && !adopted_.allows(real))
        return access_.admit(path);
    access_.noteRead(path);
    return {};
}

} // namespace orrery
