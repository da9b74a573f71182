#pragma once

#include "engine/recording/recording.h"

namespace orrery {

/// Steps that lie elsewhere, and are read when they are asked for. Any thread may read those up to the last. What
/// cannot be read throws `std::runtime_error`.
class StepArchive {
public:
    virtual ~StepArchive() = default;

    virtual std::int64_t lastStep() const = 0;
    virtual std::shared_ptr<const StoredFrame> frame(std::int64_t step) const = 0;
    virtual JointState joint(std::int64_t step, std::size_t joint) const = 0;
    virtual std::vector<Contact> contacts(std::int64_t step) const = 0;
    virtual std::vector<Event> events(std::int64_t step) const = 0;
    /// Never null after step 0. It is the same object for as long as anybody holds it.
    virtual std::shared_ptr<const ScriptStep> scripts(std::int64_t step) const = 0;
};

} // namespace orrery
