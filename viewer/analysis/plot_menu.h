#pragma once

#include "engine/analysis/quantities.h"

#include <functional>

namespace orrery {

class Inspector;
class Workspace;

/// Shows the Plots page with that.
using ShowPlot = std::function<void(const Plotted&)>;

/// Gives each number in the inspector a context menu that plots it.
void addPlotMenu(Inspector& inspector, Workspace& workspace, const ShowPlot& show);

} // namespace orrery
