#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace orrery {

/// An authoring script that is meant to fail.
struct ChosenTest {
    QString source;
    QString file; // Empty if it was typed.
};

struct TestPrompt {
    QString title;
    QString explanation;
    QString acceptLabel;
    ChosenTest suggested;
    QString folder; // In which to look for a file.
};

/// Without blocking. The test can be typed or taken from a file.
void askForTest(QWidget& window, const TestPrompt& prompt, std::function<void(const ChosenTest&)> chosen);

} // namespace orrery
