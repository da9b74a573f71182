#pragma once

#include "engine/analysis/quantities.h"
#include "engine/analysis/series.h"
#include "viewer/analysis/scan_runner.h"
#include "viewer/workspace.h"

#include <QPen>

namespace orrery {

/// One quantity of the selection, with a line for each part of each subject. It is measured while it is active.
class PlotData : public QObject {
    Q_OBJECT
public:
    static constexpr std::size_t mostSubjects = 8;

    struct Line {
        QString label;
        QString fullName;
        Series series;
        bool isShown = true;
        std::shared_ptr<const WorldDef> clock; // Whose steps the series counts.
    };

    explicit PlotData(Workspace& workspace);

    const QuantityInfo& quantity() const { return infoOf(quantity_); }
    void setQuantity(Quantity quantity);
    void setActive(bool active);
    bool isMeasuring() const { return runner_.isRunning(); }

    /// All that the selection stands for, of which the first few are plotted.
    std::vector<PlotSubject> candidates() const;
    std::size_t unplotted() const { return unplotted_; }
    const std::vector<Line>& lines() const { return lines_; }
    QPen penOf(std::size_t line) const;
    void toggle(std::size_t line);

    /// Of the nearest step of any line.
    double stepTimeNear(double time) const;
    std::optional<double> valueAtPlayhead(std::size_t line) const;

signals:
    void changed();

private:
    void measure();
    void nameLines();
    QStringList lineNames() const;

    Workspace& workspace_;
    Scene measured_;
    Quantity quantity_ = Quantity::Position;
    bool isActive_ = false;
    std::vector<PlotSubject> subjects_;
    std::size_t unplotted_ = 0;
    std::vector<Line> lines_;
    bool isStale_ = false; // The lines keep their old values until the first new ones come, so as not to flicker.
    ScanRunner runner_;
};

} // namespace orrery
