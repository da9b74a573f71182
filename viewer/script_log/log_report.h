#pragma once

#include "engine/analysis/script_log.h"
#include "viewer/probe/probe_report.h"

/// A row of the scripts' log in words.
namespace orrery {

/// Of bounded length. Empty unless it is a query that has one.
QString tagOf(const LogRow& row);
/// Of a query: the function that a script called, or for a program a plain word.
QString kindOfQuery(const Playback& playback, const LogRow& row);
/// One line of bounded length.
QString summaryOf(const Playback& playback, const LogRow& row);
/// Given the moment of the row's step, it also tells of surfaces without a collider, and of a near miss.
Report reportOf(const Playback& playback, const LogRow& row, const Moment* moment);

} // namespace orrery
