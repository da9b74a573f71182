#include "engine/analysis/plots/ranking.h"

namespace orrery {

RankingScan::RankingScan(std::shared_ptr<const Playback> playback, const Plotted& plotted,
                         std::vector<PlotSubject> subjects, double until)
    : subjects_(std::move(subjects)), scan_(std::move(playback), plotted, subjects_, until),
      ranges_(subjects_.size() * plotted.info().parts.size(),
              plotted.isSize() ? Range{0, 0} : Range{infinity, -infinity}) {}

ScanProgress RankingScan::advance(TimeLimit limit) {
    const ScanProgress progress = scan_.advance(limit);
    const QuantityScan::Values values = scan_.take();
    for (std::size_t line = 0; line < values.size(); ++line)
        for (const double value : values[line])
            ranges_[line] = {std::fmin(ranges_[line].min, value), std::fmax(ranges_[line].max, value)};
    return progress;
}

std::vector<PlotSubject> RankingScan::take() const {
    std::vector<std::pair<double, PlotSubject>> scored;
    for (const PlotSubject& subject : subjects_) {
        const std::size_t parts = ranges_.size() / subjects_.size();
        double swing = 0;
        for (const Range& range : std::span(ranges_).subspan(scored.size() * parts, parts))
            swing = std::fmax(swing, range.max - range.min);
        scored.emplace_back(swing, subject);
    }
    std::ranges::stable_sort(scored, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<PlotSubject> ranked;
    for (const auto& [swing, subject] : scored)
        ranked.push_back(subject);
    return ranked;
}

} // namespace orrery
