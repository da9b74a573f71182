#include "engine/analysis/log/miss_finder.h"

#include "engine/scene/attributes/settings.h"

namespace orrery {

MissFinder::MissFinder(std::shared_ptr<const Playback> playback, std::vector<std::size_t> nodes, double time,
                       bool forwards)
    : playback_(std::move(playback)), filter_{logKindsOf({LogRow::Kind::Miss}), Novelty::Start, std::move(nodes)},
      time_(time), end_(forwards ? playback_->scene().settings().get(attr::duration) : 0), forwards_(forwards),
      reached_(time) {}

bool MissFinder::advance(TimeLimit limit) {
    constexpr double stretch = 4; // A scan reads half a second more than it lists.
    do {
        if (!scan_) {
            if (found_ || reached_ == end_)
                return true;
            const double next = forwards_ ? std::min(reached_ + stretch, end_) : std::max(reached_ - stretch, end_);
            scan_.emplace(playback_, std::max(reached_, next), filter_, std::min(reached_, next));
            reached_ = next;
        }
        const ScanProgress progress = scan_->advance(TimeLimit::after({}));
        for (const LogRow& row : scan_->take())
            consider(row);
        if (progress != ScanProgress::OutOfTime || (forwards_ && found_))
            scan_.reset();
    } while (!limit.hasPassed());
    return false;
}

double MissFinder::shareSearched() const {
    return end_ == time_ ? 1 : (reached_ - time_) / (end_ - time_);
}

void MissFinder::consider(const LogRow& row) {
    const WorldDef& def = *playback_->worlds[row.world].def;
    const bool isNearer = forwards_ ? !found_ && def.stepAt(row.time) > def.stepAt(time_)
                                    : row.time < time_ - 1e-9 && (!found_ || row.time > found_->time);
    if (row.kind == LogRow::Kind::Miss && isNearer)
        found_ = row;
}

std::optional<LogRow> adjacentMiss(std::shared_ptr<const Playback> playback, std::vector<std::size_t> nodes,
                                   double time, bool forwards) {
    MissFinder finder(std::move(playback), std::move(nodes), time, forwards);
    finder.advance();
    return finder.found();
}

} // namespace orrery
