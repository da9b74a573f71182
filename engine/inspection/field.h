#pragma once

#include "engine/inspection/inspection.h"
#include "engine/io/json/json.h"

namespace orrery {

/// One field of a report, or a part of one.
struct InspectedField {
    Path path;
    std::string name; // Dotted, such as `bounds.max.y`.

    /// By `PATH:FIELD`. An attribute's name stands for its entry in `attributes`.
    static Result<InspectedField> find(const Scene& scene, std::string_view text);

    bool needsContacts() const { return name.starts_with("contacts"); }
    /// The moment has a time, up to which its worlds are recorded unless they have stopped.
    Result<OrderedJson> read(const Moment& moment) const;
};

} // namespace orrery
