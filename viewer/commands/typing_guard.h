#pragma once

#include <QObject>

namespace orrery {

/// Keeps the keys that type, move the cursor or erase in the focused field, whatever commands they are bound to.
class TypingGuard : public QObject {
public:
    TypingGuard();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace orrery
