#pragma once

#include "engine/io/files/file_stamp.h"

namespace orrery {

/// What a document is called, and where Save puts it.
struct Origin {
    QString path; // Empty until it has a scene file of its own.
    QString name = "Untitled";
    FileStamp stamp; // The version of the file that the document started from.
    QString home;    // The first folder that it had. A relative name that is set in the window starts from there.
    QString model;   // The model or capture that it was opened from, until it is saved.
};

} // namespace orrery
