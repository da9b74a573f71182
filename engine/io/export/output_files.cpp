#include "engine/io/export/output_files.h"

#include "engine/io/files/files.h"
#include "engine/io/files/input_file.h"

#include <QDir>

#include <algorithm>
#include <utility>

namespace orrery::exporting {
namespace {

constexpr std::size_t pieceSize = std::size_t{8} << 20;

/// It notices a cancellation within a large piece too.
FileContent cancellable(const FileContent& content, const Progress& progress) {
    return [content, cancel = Progress{progress.cancel}](const Sink& file) {
        return content([&](std::string_view bytes) -> Status {
            for (std::size_t start = 0; start < bytes.size(); start += pieceSize) {
                ORRERY_TRY(cancel.reach(0, {}));
                ORRERY_TRY(file(bytes.substr(start, pieceSize)));
            }
            return {};
        });
    };
}

bool holds(const QFileInfo& file, std::string_view bytes) {
    return file.isFile() && std::cmp_equal(file.size(), bytes.size()) &&
           viewOf(readFile(file.filePath()).value_or(QByteArray())) == bytes;
}

bool isInput(const QString& path) {
    return std::ranges::any_of(InputFile::all(), [&](const QString& input) { return isSameFile(input, path); });
}

std::string numbered(const std::string& name, int number) {
    return number == 1 ? name : std::string(name).insert(name.rfind('.'), fmt::format("-{}", number));
}

} // namespace

ModelFiles::ModelFiles(const QString& path) : path_(path), destination_(destinationOf(path)) {}

std::string ModelFiles::stem() const {
    return QFileInfo(destination_).completeBaseName().toStdString();
}

QString ModelFiles::pathOf(const std::string& companion) const {
    return QFileInfo(destination_).path() + '/' + QString::fromStdString(companion);
}

std::string ModelFiles::addCompanion(const std::string& name, std::string_view bytes) {
    if (const auto known = names_.find(name); known != names_.end())
        return known->second;
    for (int number = 1;; ++number) {
        const std::string candidate = numbered(name, number);
        const QFileInfo file(pathOf(candidate));
        if (holds(file, bytes))
            return names_[name] = candidate;
        if ((!file.exists() && !file.isSymbolicLink()) || (candidate == inherited_ && !isInput(file.filePath()))) {
            companions_.emplace(candidate, bytes);
            return names_[name] = candidate;
        }
    }
}

Status ModelFiles::write(const FileContent& content, const Progress& progress) const {
    if (companions_.empty())
        return streamFileAtomically(path_, cancellable(content, progress));
    FileBatch batch;
    ORRERY_TRY(batch.check(path_));
    for (const auto& companion : companions_) {
        const auto bytes = [&](const Sink& file) { return file(companion.second); };
        ORRERY_TRY(batch.add(pathOf(companion.first), cancellable(bytes, progress), path_));
    }
    ORRERY_TRY(batch.add(path_, cancellable(content, progress)));
    return batch.commit();
}

} // namespace orrery::exporting
