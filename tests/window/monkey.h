#pragma once

#include "tests/window/driver.h"

#include <QTimer>

#include <random>

class QDialog;
class QFileDialog;

namespace orrery::test {

/// Works controls at random, knowing nothing of what they are for. It reads and writes only in the driver's folder.
class Monkey {
public:
    Monkey(const Driver& user, unsigned seed);
    Monkey(const Monkey&) = delete;
    Monkey& operator=(const Monkey&) = delete;
    ~Monkey();

    int below(qsizetype limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    bool oneIn(int chances) { return below(chances) == 0; }
    template <class Range>
    auto anyOf(const Range& items) {
        return *std::next(std::begin(items), below(std::ssize(items)));
    }

    void selectSomething();
    /// Clicks, drags or types in one of its parts.
    void poke(QWidget& panel);
    void drag(QWidget& widget, QPoint from);
    /// Deals with every notice, pop-up, dialog and other window that has opened.
    void answer();

private:
    /// Changes the scene in the middle of something, as a script or a file that has been read may.
    void maybeInterrupt();
    QPoint pointIn(const QWidget& widget);
    void type(QWidget& box, const QStringList& texts);
    void useMouseOn(QWidget& widget);
    void answerPopup(QWidget& popup);
    void answerDialog(QDialog& dialog);
    void chooseFile(QFileDialog& dialog);

    const Driver& user_;
    std::mt19937 random_;
    QString workingFolder_;
    QStringList inputs_;
    int outputs_ = 0;
    QTimer rescue_;
};

} // namespace orrery::test
