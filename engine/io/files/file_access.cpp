#include "engine/io/files/file_access.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>
#include <functional>

namespace orrery {

QString realPathOf(const QString& path) {
    std::error_code error;
    const auto absolute = std::filesystem::absolute(path.toStdString(), error);
    const auto real = std::filesystem::weakly_canonical(absolute, error);
    return QString::fromStdString(error ? absolute.lexically_normal() : real);
}

bool isWithin(const QString& path, const QString& place) {
    return !place.isEmpty() && (path == place || path.startsWith(place.endsWith('/') ? place : place + '/'));
}

FileAccess::FileAccess(const QStringList& allowed) {
    for (const QString& place : allowed)
        allow(place);
}

void FileAccess::allow(const QString& place) {
    if (const QString real = realPathOf(place); !real.isEmpty() && !allowed_.contains(real))
        allowed_.push_back(real);
}

bool FileAccess::allows(const QString& file) const {
    return std::ranges::any_of(allowed_, std::bind_front(isWithin, realPathOf(file)));
}

Status FileAccess::admit(const QString& file, const QString& home) {
    const QString real = realPathOf(file);
    if (isWithin(real, realPathOf(home)) || allows(file)) {
        noteRead(file);
        return {};
    }
    noteRefused(real);
    return fail("{} is outside the folder of the file that names it; --allow {} lets it be read", real.toStdString(),
                QFileInfo(real).path().toStdString());
}

void FileAccess::noteRead(const QString& file) {
    read_.try_emplace(file, file);
}

void FileAccess::noteRefused(const QString& file) {
    if (!refused_.contains(file))
        refused_.push_back(file);
}

QStringList FileAccess::read() const {
    QStringList files;
    for (const auto& entry : read_)
        files.push_back(entry.first);
    return files;
}

} // namespace orrery
