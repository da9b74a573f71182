#pragma once

#include "viewer/workspace.h"

namespace orrery {

/// Lets any panel ask for a node's script to be shown, without knowing who shows it.
class ScriptRequests : public QObject {
    Q_OBJECT
public:
    /// A child of the workspace, made on demand.
    static ScriptRequests& of(Workspace& workspace) {
        auto* found = workspace.findChild<ScriptRequests*>({}, Qt::FindDirectChildrenOnly);
        return found ? *found : *new ScriptRequests(&workspace);
    }

signals:
    /// Lines count from 1. With 0 it opens at the script's error, if it has one.
    void lineRequested(const orrery::Path& node, int line);

private:
    explicit ScriptRequests(QObject* parent) : QObject(parent) {}
};

} // namespace orrery
