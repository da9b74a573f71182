#pragma once

#include "viewer/timeline/ruler.h"

class QBoxLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace orrery {

/// Transport controls and tabs above the ruler, and below it the page of the chosen tab.
class TimelinePanel : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePanel(Workspace& workspace);
    ~TimelinePanel() override;

    TimeAxis& axis() { return axis_; }
    Ruler& ruler() { return *ruler_; }
    /// Buttons go left of the time, or right of it. A null action leaves a gap.
    void addTransport(std::initializer_list<QAction*> actions);
    void addTools(std::initializer_list<QAction*> actions);
    /// Takes ownership. A TimeRow shares the ruler's axis. The panel grows to the page's size hint when it is chosen.
    void addPage(QWidget* page, const QString& title);
    /// Opens the panel too, if it is closed.
    void showPage(QWidget& page);
    /// Takes ownership. It lies between the ruler and the pages, and hides itself while it has nothing to show.
    void addStrip(TimeRow* strip);
    QSize sizeHint() const override { return {700, 176}; }

private:
    void makeRoomForPage();
    void showTime();
    void takeTypedTime();

    Workspace& workspace_;
    TimeAxis axis_;
    Ruler* ruler_;
    QBoxLayout* transport_;
    QBoxLayout* tools_;
    QLineEdit* time_;
    QLabel* frame_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
};

} // namespace orrery
