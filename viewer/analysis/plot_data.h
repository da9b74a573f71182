#pragma once

#include "engine/analysis/plots/value_sources.h"
#include "engine/analysis/series.h"
#include "viewer/analysis/scan_runner.h"
#include "viewer/workspace.h"

#include <QPen>

namespace orrery {

/// One quantity of the selection, with a line for each part of each subject. Of too many subjects, it has the
/// worst. It is measured while it is active.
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

    const Plotted& plotted() const { return plotted_; }
    const QuantityInfo& quantity() const { return quantity_; }
    void plot(const Plotted& plotted);
    /// The usual quantities, then the values that scripts plot, then what is plotted if it is neither.
    std::vector<Plotted> choices() const;
    bool hasScriptValues() const { return !valueNames_.empty(); }
    void setActive(bool active);
    bool isMeasuring() const { return runner_.isRunning() || isRanking() || finder_.isRunning(); }
    bool isRanking() const { return ranker_.isRunning(); }

    /// All that the selection stands for, of which a few are plotted.
    std::vector<PlotSubject> candidates() const;
    /// Which of too many subjects it has. Empty if it has them all.
    QString omissions() const;
    const std::vector<Line>& lines() const { return lines_; }
    QPen penOf(std::size_t line) const;
    void toggle(std::size_t line);

    /// Of the nearest step of any line.
    double stepTimeNear(double time) const;
    std::optional<double> valueAtPlayhead(std::size_t line) const;

signals:
    void changed();

private:
    /// These three let a scan that is under way finish if a capture has only grown.
    void findScriptValues(bool hasGrown);
    void measure(bool hasGrown);
    void measureLines(std::vector<PlotSubject> subjects, bool hasGrown);
    void addScriptValues(std::vector<ValueSource> found, const Playback& scanned);
    void nameLines();
    QStringList lineNames() const;

    Workspace& workspace_;
    Plotted plotted_;
    QuantityInfo quantity_ = plotted_.info();
    bool isActive_ = false;
    std::vector<PlotSubject> subjects_;
    std::size_t candidateCount_ = 0;
    std::vector<Line> lines_;
    bool isStale_ = false; // The lines keep their old values until the first new ones come, so as not to flicker.
    std::vector<ValueSource> valueSources_;
    std::set<std::string> valueNames_; // Those of the scene before stay until all of this one's are known.
    ScanRunner runner_;
    ScanRunner ranker_;
    ScanRunner finder_;
};

/// With its unit, such as "Speed (m/s)".
QString titleOf(const Plotted& plotted);
/// For a file.
QString baseNameOf(const Plotted& plotted);

} // namespace orrery
