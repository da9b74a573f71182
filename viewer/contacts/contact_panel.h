#pragma once

#include "viewer/analysis/row_list.h"
#include "viewer/contacts/contact_watch.h"

#include <QStringListModel>

class QLabel;

namespace orrery {

/// Lists the contacts of a watch. Choosing a row marks it in the viewport, and a double-click selects its partner.
class ContactPanel : public QWidget {
    Q_OBJECT

public:
    /// The actions get buttons.
    ContactPanel(ContactWatch& watch, std::initializer_list<QAction*> actions);
    ~ContactPanel() override;

    /// Whether it is in sight, and not just behind another tab.
    void setInSight(bool isInSight);

private:
    void display();
    QString summary() const;
    QString emptyText() const;

    ContactWatch& watch_;
    bool isInSight_ = false;
    QStringListModel model_; // Each row is a few lines, each a left and a right part with a tab between.
    RowList* rows_;
    QLabel* summary_;
};

} // namespace orrery
