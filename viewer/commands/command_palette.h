#pragma once

#include "viewer/commands/commands.h"

#include <QFrame>

class QLineEdit;
class QTreeWidget;

namespace orrery {

/// Runs any enabled menu entry by part of its name. It deletes itself when it closes.
class CommandPalette : public QFrame {
    Q_OBJECT
public:
    CommandPalette(std::vector<MenuEntry> entries, QWidget* window);

    void popUp();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void list(const QString& query);
    void runCurrent();

    std::vector<MenuEntry> entries_;
    std::vector<QAction*> listed_;
    QLineEdit* query_;
    QTreeWidget* results_;
};

} // namespace orrery
