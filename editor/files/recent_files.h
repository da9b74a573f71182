#pragma once

#include <QStringList>

/// The files last opened or saved by any window.
namespace orrery::recent {

/// Newest first.
QStringList files();
void add(const QString& path);
/// Where a file dialog should start: beside the newest, or at home.
QString folder();

} // namespace orrery::recent
