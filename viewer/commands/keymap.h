#pragma once

#include "engine/core/result.h"

#include <QKeySequence>
#include <QObject>

#include <map>

class QKeyEvent;

namespace orrery {

/// The shortcuts of the commands, by ID, for all windows. What differs from the defaults is kept in the settings.
class Keymap : public QObject {
    Q_OBJECT
public:
    static constexpr int mostShortcuts = 2;

    Keymap();

    /// These two take effect at the next `load`.
    void declare(const QString& id, const QString& name, const QList<QKeySequence>& defaults);
    /// `purpose` goes on from the key's name, as in "opens the File menu".
    void reserve(const QKeySequence& key, const QString& purpose);
    /// Reads the user's choices from the settings.
    void load();

    /// Empty for an unknown ID.
    QString nameOf(const QString& id) const { return binding(id).name; }
    const QList<QKeySequence>& defaults(const QString& id) const { return binding(id).defaults; }
    const QList<QKeySequence>& assigned(const QString& id) const { return binding(id).assigned; }
    /// Those of the assigned keys that run the command, and not another.
    QList<QKeySequence> working(const QString& id) const;
    bool matches(const QString& id, const QKeyEvent& event) const;
    /// The commands that have the key. It runs the first, and the user's choices come before defaults.
    QStringList holdersOf(const QKeySequence& key) const;

    /// A refusal changes nothing, and says why.
    Status assign(const QString& id, const QList<QKeySequence>& keys);
    void reset(const QString& id);
    void resetAll();

signals:
    void changed();

private:
    struct Binding {
        QString name;
        QList<QKeySequence> defaults;
        QList<QKeySequence> assigned;
    };

    const Binding& binding(const QString& id) const;
    Status check(const QList<QKeySequence>& keys) const;

    std::map<QString, Binding> bindings_;
    std::map<QKeySequence, QString> reserved_;
};

Keymap& keymap();

/// As a shortcut spells it. Empty for a modifier on its own.
QKeySequence shortcutOf(const QKeyEvent& event);

// For texts that mention a command's shortcut, which the user may have changed or cleared.

/// Empty if it has none.
QString shortcutText(const QString& id);
/// "Search (Ctrl+F)", or just "Search".
QString withShortcut(const QString& text, const QString& id);
/// "press I", or else "choose Insert Keys".
QString howToRun(const QString& id);

} // namespace orrery
