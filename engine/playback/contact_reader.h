#pragma once

#include "engine/playback/moment.h"
#include "engine/recording/contact_replay.h"

namespace orrery {

/// A point at which something touches a body, in scene space.
struct BodyContact {
    std::size_t other = noIndex; // An occurrence.
    Vec3 point{0};
    Vec3 normal{0};   // It points at the body.
    double depth = 0; // Of their overlap.
    double force = 0; // Newtons along the normal.
};

/// Lists the contacts of one occurrence at moments of one playback. It costs what a `ContactReplay` does.
class ContactReader {
public:
    explicit ContactReader(std::size_t occurrence) : occurrence_(occurrence) {}

    /// Strongest first. Nothing unless the occurrence is a body or terrain, and the moment has a time.
    std::optional<std::vector<BodyContact>> at(const Moment& moment);

private:
    std::size_t occurrence_;
    std::optional<ContactReplay> replay_;
};

} // namespace orrery
