#pragma once

#include "viewer/background_jobs.h"

namespace orrery {

struct FileKind {
    QString name;   // "CSV files".
    QString suffix; // "csv".
};

struct ExportPrompt {
    QString title;
    QString baseName;            // Suggested, without a suffix.
    std::vector<FileKind> kinds; // The first is suggested.
    QString folder;              // Suggested until the window has exported somewhere.
};

/// Asks for a file without blocking, in the folder of the window's last export. A name typed without a suffix gets
/// that of the chosen kind.
void askWhereToExport(QWidget& window, const ExportPrompt& prompt,
                      std::function<void(const QString& path, std::size_t kind)> chosen);

/// A job that is told as "Exporting NAME…" and then "Exported NAME."
BackgroundJob exportJob(const QString& topic, const QString& path, std::function<Status(const Progress&)> work);

} // namespace orrery
