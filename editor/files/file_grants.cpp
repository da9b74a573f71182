#include "editor/files/file_grants.h"

#include "engine/io/files/file_stamp.h"
#include "engine/io/named_files.h"

#include <QFileInfo>
#include <QSettings>
#include <QUrl>

#include <utility>

namespace orrery {
namespace {

constexpr auto allowedGroup = "allowedFiles";
constexpr auto refusedGroup = "refusedFiles";

QStringList& allowedEverywhere() {
    static QStringList folders;
    return folders;
}

QString settingOf(const char* group, const QString& file) {
    return QString("%1/%2").arg(group, QUrl::toPercentEncoding(realPathOf(file)));
}

void store(const QString& setting, const QStringList& files) {
    files.isEmpty() ? QSettings().remove(setting) : QSettings().setValue(setting, files);
}

} // namespace

FileGrants::Answers FileGrants::Answers::recall(const QString& file) {
    const QSettings settings;
    return {settings.value(settingOf(allowedGroup, file)).toStringList(),
            settings.value(settingOf(refusedGroup, file)).toStringList()};
}

void FileGrants::Answers::remember(const QString& file) const {
    if (file.isEmpty())
        return;
    store(settingOf(allowedGroup, file), allowed);
    store(settingOf(refusedGroup, file), refused);
}

void FileGrants::allowEverywhere(const QStringList& folders) {
    allowedEverywhere() = folders;
}

bool FileGrants::isDocument(const QString& reader) const {
    return reader.isEmpty() || isSameFile(reader, path_);
}

FileGrants::Answers FileGrants::answersOf(const QString& reader) const {
    return isDocument(reader) ? answers_ : Answers::recall(reader);
}

FileAccess FileGrants::accessOf(const QString& reader) const {
    return FileAccess(allowedEverywhere() + answersOf(reader).allowed +
                      (reader.isEmpty() ? document_.allowed() : QStringList()));
}

QStringList FileGrants::allowedForFilesOf(const Scene& scene) const {
    QStringList places = allowedEverywhere();
    for (const QString& file : filesNamedBy(scene))
        places += answersOf(file).allowed;
    return places;
}

void FileGrants::ask(const QString& reader, const QStringList& files, std::function<void(bool)> then) {
    questions_.push_back({reader, files, std::move(then)});
    if (questions_.size() == 1)
        askFirst();
}

void FileGrants::askFirst() {
    const Question& question = questions_.front();
    const Answers answers = answersOf(question.reader);
    const auto isAllowed = [&](const QString& file) { return answers.allowed.contains(file); };
    QStringList open = question.files;
    open.removeIf([&](const QString& file) { return isAllowed(file) || answers.refused.contains(file); });
    if (open.isEmpty())
        return answerFirst({}, std::ranges::any_of(question.files, isAllowed));
    const QString file = question.reader.isEmpty() ? path_ : question.reader;
    prompts_.askToRead(QFileInfo(file).fileName(), open, std::bind_front(&FileGrants::answerFirst, this, open));
}

void FileGrants::answerFirst(const QStringList& files, bool isAllowed) {
    const Question question = std::move(questions_.front());
    questions_.pop_front();
    if (!files.isEmpty()) {
        Answers answers = answersOf(question.reader);
        (isAllowed ? answers.allowed : answers.refused) += files;
        answers.remember(question.reader.isEmpty() ? path_ : question.reader);
        if (isDocument(question.reader))
            answers_ = answers;
    }
    if (!questions_.empty())
        askFirst();
    question.then(isAllowed);
}

void FileGrants::withdrawQuestions() {
    prompts_.dismiss();
    questions_.clear();
}

void FileGrants::reset(const QString& path) {
    withdrawQuestions();
    path_ = path;
    answers_ = path.isEmpty() ? Answers() : Answers::recall(path);
    document_ = {};
    if (!path.isEmpty()) {
        document_.allow(QFileInfo(path).path());
        document_.noteRead(path);
    }
}

void FileGrants::adopt(const QStringList& files) {
    for (const QString& file : files) {
        document_.allow(file);
        document_.noteRead(file);
    }
}

void FileGrants::noteSaved(const QString& path, const Scene& scene) {
    const FileAccess before(answers_.allowed + document_.allowed());
    const QString folder = realPathOf(QFileInfo(path).path());
    answers_.allowed.clear();
    for (const QString& name : filesNamedBy(scene))
        if (before.allows(name) && !isWithin(realPathOf(name), folder))
            answers_.allowed.push_back(realPathOf(name));
    answers_.remember(path);
    path_ = path;
    document_.allow(folder);
    document_.noteRead(path);
}

void FileGrants::forget(const Scene& scene) {
    QStringList granted = std::exchange(answers_, {}).allowed;
    for (const QString& file : filesNamedBy(scene) + QStringList(path_)) {
        granted += Answers::recall(file).allowed;
        answers_.remember(file);
    }
    // What was read by such leave has been adopted since.
    QStringList places = document_.allowed();
    places.removeIf([&](const QString& place) { return granted.contains(place); });
    const FileAccess before = std::exchange(document_, FileAccess(places));
    for (const QString& file : before.read())
        document_.noteRead(file);
    QSettings().remove(refusedGroup); // A model that could not be read without a file is in no scene.
    emit forgotten();
}

} // namespace orrery
