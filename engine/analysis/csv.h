#pragma once

#include "engine/analysis/quantities.h"
#include "engine/analysis/series.h"

namespace orrery {

/// Takes the next piece of a file. An error ends the writing.
using CsvSink = std::function<Status(std::string_view)>;

/// Quoted if it needs to be, and never something that a spreadsheet takes for a formula.
std::string csvCell(std::string_view text);

/// A row for each body that exists at each frame up to `until`, as far as its world is recorded.
Status writeBodiesCsv(const std::shared_ptr<const Playback>& playback, double until, const CsvSink& sink);
/// Likewise a row for each freedom of each joint that holds, and one for a joint that has none.
Status writeJointsCsv(const std::shared_ptr<const Playback>& playback, double until, const CsvSink& sink);
/// A row for each subject that has a value at each step. `series` are in the order of `QuantityScan::Values`.
Status writeSeriesCsv(const Playback& playback, const Plotted& plotted, std::span<const PlotSubject> subjects,
                      std::span<const Series> series, const CsvSink& sink);

} // namespace orrery
