#pragma once

#include "viewer/probe/probe_report.h"

#include <QScrollArea>

class QLabel;
class QToolButton;
class QVBoxLayout;

namespace orrery {

class ElidedLabel;

/// One hit, skipped object or surface.
class ReportRowView : public QWidget {
    Q_OBJECT
public:
    ReportRowView();

    const ReportRow& row() const { return row_; }
    void display(const ReportRow& row, bool isSelected);

signals:
    void clicked();
    void doubleClicked();
    void cureChosen();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    ReportRow row_;
    bool isSelected_ = false;
    ElidedLabel* path_;
    QLabel* distance_;
    QLabel* detail_;
    QLabel* warning_;
    QToolButton* cure_;
};

/// The verdict of a report, and its rows under their headings.
class ReportView : public QScrollArea {
    Q_OBJECT
public:
    explicit ReportView(Workspace& workspace);

    void display(const Report& report);

signals:
    void cureChosen(const orrery::Cure& cure);
    /// A row was double-clicked, and its node is selected.
    void inspectionRequested();

private:
    struct Section {
        QLabel* heading = nullptr;
        QVBoxLayout* layout = nullptr;
        std::vector<ReportRowView*> views; // Kept from one report to the next; the spare ones are hidden.
    };

    ReportRowView& viewAt(Section& section, std::size_t index);

    Workspace& workspace_;
    QLabel* headline_;
    QLabel* explanation_;
    std::array<Section, 4> sections_;
};

} // namespace orrery
