#pragma once

#include <QKeySequence>
#include <QLineEdit>

namespace orrery {

/// Shows a shortcut, and while it has the focus takes the next key for a new one. QKeySequenceEdit would wait for four.
class ShortcutField : public QLineEdit {
    Q_OBJECT
public:
    ShortcutField();

    void setShortcut(const QKeySequence& key);

signals:
    void pressed(const QKeySequence& key);
    void cancelled();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void display();

    QKeySequence key_;
};

} // namespace orrery
