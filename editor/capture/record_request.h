#pragma once

#include "engine/core/result.h"

#include <QStringList>

namespace orrery {

/// What `orrery record` is to do. Its paths are absolute.
struct RecordRequest {
    QString program;
    QStringList arguments;
    QString folder;
    QString output;
};

/// The same as it was typed.
struct RecordForm {
    QString program;
    QString arguments; // With quotation marks and backslashes as in a shell, and nothing expanded.
    QString folder;    // That of the program, if it is empty.
    QString output;    // Named after the program, if it is empty.

    static RecordForm remembered();
    void remember() const;
    Result<RecordRequest> request() const;
};

} // namespace orrery
