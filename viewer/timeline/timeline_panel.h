#pragma once

#include "viewer/timeline/ruler.h"

class QBoxLayout;
class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace orrery {

/// Transport controls above the ruler, and below it one of any number of pages that share its time axis.
class TimelinePanel : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePanel(Workspace& workspace);
    ~TimelinePanel() override;

    TimeAxis& axis() { return axis_; }
    Ruler& ruler() { return *ruler_; }
    /// Buttons go left of the time, or with the pages on the right. A null action leaves a gap.
    void addTransport(std::initializer_list<QAction*> actions);
    void addTools(std::initializer_list<QAction*> actions);
    /// Takes ownership.
    void addPage(TimeRow* page, std::string_view iconName, const QString& title);
    /// Takes ownership. It lies between the ruler and the pages, and hides itself while it has nothing to show.
    void addStrip(TimeRow* strip);
    QSize sizeHint() const override { return {700, 176}; }

private:
    void showTime();
    void takeTypedTime();

    Workspace& workspace_;
    TimeAxis axis_;
    Ruler* ruler_;
    QBoxLayout* transport_;
    QBoxLayout* tools_;
    QLineEdit* time_;
    QLabel* frame_;
    QButtonGroup* pageButtons_;
    QStackedWidget* pages_;
};

} // namespace orrery
