#pragma once

#include "engine/core/result.h"

#include <functional>
#include <stop_token>
#include <string_view>

namespace orrery {

/// How long work tells its caller how far it is, and learns that it should stop.
struct Progress {
    std::stop_token cancel;
    /// From the working thread, with the share that is done and what is under way, such as "Reading meshes".
    std::function<void(double, std::string_view)> report;

    /// Fails once the work is cancelled.
    Status reach(double fraction, std::string_view activity) const {
        if (cancel.stop_requested())
            return fail("it was cancelled");
        if (report)
            report(fraction, activity);
        return {};
    }
    /// For one stretch of the work, which then counts from 0 to 1 by itself.
    Progress part(double from, double to) const {
        return {cancel, [whole = report, from, to](double fraction, std::string_view activity) {
                    if (whole)
                        whole(from + (to - from) * fraction, activity);
                }};
    }
};

} // namespace orrery
