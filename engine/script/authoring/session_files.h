#pragma once

#include "engine/io/files/file_access.h"
#include "engine/io/model_source.h"
#include "engine/script/authoring/session.h"

namespace orrery::lua {

/// The files of a session. A script may name any, but a scene or a model that it opens is held to its own folder.
class SessionFiles {
public:
    void begin(const ScriptSession::Request& request);
    /// Gives those that the run has read and did not write itself. Until now, no output could replace them.
    QStringList end();

    /// Of a name that the script gives. It throws if no file can have that name.
    QString pathOf(std::string_view name) const;
    Result<LoadedScene> open(const QString& path);
    /// Lets a model be imported again from this file, or from one in this folder.
    void allowSource(const QString& place) { opened_.allow(place); }
    Result<LoadedScene> importAgain(ModelSource source);
    /// For a file that is neither a scene nor a model.
    void noteRead(const QString& path);
    void noteWritten(const QString& path) { written_.allow(path); }

private:
    void hold(const FileAccess& access);

    QString folder_;
    QStringList allowed_;
    QStringList sources_;
    FileAccess opened_; // In any run of the session.
    FileAccess inputs_;
    FileAccess written_;
};

} // namespace orrery::lua
