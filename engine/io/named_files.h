#pragma once

#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/scene.h"

#include <QStringList>

/// The names of files are absolute in an open scene, so that they mean the same wherever their nodes go.
/// They are relative in its file, so that a scene can move with its models and scripts.
namespace orrery {

inline constexpr std::array namingAttributes{&attr::sourceFile, &attr::scriptFile, &attr::ghostFile};

/// For a scene that is kept in `folder`. A file that shares no folder with it but the root stays absolute.
Scene withRelativeFiles(const Scene& scene, const QString& folder);
/// An empty folder changes nothing.
Scene withAbsoluteFiles(const Scene& scene, const QString& folder,
                        std::span<const Attribute<std::string>* const> attributes = namingAttributes);
/// Where one such name leads.
QString absoluteFile(const QString& name, const QString& folder);

/// Each once.
QStringList filesNamedBy(const Scene& scene);

} // namespace orrery
