#pragma once

#include "viewer/why/inquiry.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QToolButton;

namespace orrery {

/// The answer in words: the chain, each link of which can be gone to, and what the trials make of it.
class WhyPanel : public QWidget {
    Q_OBJECT
public:
    WhyPanel(Inquiry& inquiry, QAction& ask);

    QSize sizeHint() const override { return {300, 400}; }

private:
    void refresh();
    void addLinks(const Explanation& explanation);
    void addTrials();
    QString headline() const;

    Inquiry& inquiry_;
    QLabel* headline_;
    QListWidget* list_;
    QToolButton* script_;
    QToolButton* again_;
    QToolButton* clear_;
};

} // namespace orrery
