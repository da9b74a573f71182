#pragma once

#include "editor/capture/record_request.h"

#include <functional>

class QWidget;

namespace orrery {

/// Asks what to record, starting from the last answer. It calls nothing if it is cancelled.
void askWhatToRecord(QWidget& window, const std::function<void(const RecordRequest&)>& start);

} // namespace orrery
