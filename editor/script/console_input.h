#pragma once

#include "editor/script/code_edit.h"

namespace orrery {

/// The console's prompt. It grows with its lines, and remembers what was entered in any run of the program.
class ConsoleInput : public CodeEdit {
    Q_OBJECT
public:
    explicit ConsoleInput(Completions completions);

signals:
    void entered(const QString& source);
    void escaped();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool belongsToWindow(const QKeyEvent& key) const override;

private:
    void submit();
    void recall(int offset);
    void fitLines();

    qsizetype age_ = 0; // Of the entry on show: 1 for the newest.
    QString unsent_;
};

} // namespace orrery
