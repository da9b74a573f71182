#include "engine/recording/step_packer.h"

namespace orrery {

RecordedStep StepPacker::pack(const Frame& frame, std::span<const Event> events,
                              std::optional<std::span<const Contact>> contacts) {
    RecordedStep recorded{frames_.pack(frame, cursor_)};
    if (!events.empty())
        recorded.events = std::make_shared<const StoredBytes>(std::as_bytes(events), cursor_);
    if (contacts)
        recorded.contacts = std::make_shared<const StoredBytes>(std::as_bytes(*contacts), cursor_);
    return recorded;
}

} // namespace orrery
