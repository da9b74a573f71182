#pragma once

#include "engine/playback/moment.h"

/// What is drawn along a line, set against what collides there.
namespace orrery {

struct SeenSurface {
    std::size_t occurrence = 0;
    double depth = 0;
    std::size_t body = noIndex; // Whose collider covers it.
    std::string disagreement;   // A clause; empty if the collider is where the mesh is, or there is none.
};

/// The visible surfaces along a line of unit direction, nearest first, in one world or for `noIndex` in all.
std::vector<SeenSurface> surfacesSeen(const Moment& moment, const Line& sight, std::size_t world);

/// How far along a line of unit direction it enters a body's collider, whatever the body's layer or role.
std::optional<double> entryInto(const Moment& moment, std::size_t body, const Line& line);

} // namespace orrery
