#pragma once

#include <QString>

namespace orrery {

/// What a document is called, and where Save puts it.
struct Origin {
    QString path; // Empty until it has a scene file of its own.
    QString name = "Untitled";
};

} // namespace orrery
