#pragma once

#include "viewer/endpoints/transmitter_choice.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;

namespace orrery {

/// The scene as an outside solver sees it: its four counters, what it holds, and which transmitter is shown.
class SceneValuesPanel : public QWidget {
    Q_OBJECT
public:
    SceneValuesPanel(Workspace& workspace, TransmitterChoice& choice, QAction* exportSnapshot);

    /// An edit has ended, and the next change counts from here.
    void settle();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Counter {
        std::uint64_t Versions::* version;
        QLabel* name;
        QLabel* value;
    };

    void addCounters(QGridLayout& grid);
    void showCounters();
    void showContents();

    Workspace& workspace_;
    TransmitterChoice& choice_;
    std::vector<Counter> counters_;
    QLabel* contents_;
    QComboBox* transmitters_;
    Versions settled_;
    Versions beforeChange_; // What the advances count from.
};

} // namespace orrery
