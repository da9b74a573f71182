#pragma once

#include <cstdio>

// These programs print what their engine says, a fact on each line, and the tests ask Orrery the same of the capture.

/// The field is a JSON pointer into what `orrery inspect` gives for the node of that name.
inline void fact(const char* node, double time, const char* field, double value, double tolerance = 1e-4) {
    std::printf("number\t%s\t%.9g\t%s\t%.9g\t%g\n", node, time, field, value, tolerance);
}

inline void fact(const char* node, double time, const char* field, const char* json) {
    std::printf("json\t%s\t%.9g\t%s\t%s\n", node, time, field, json);
}

/// How far a ray goes straight down, or -1 if it hits nothing.
inline void rayFact(double time, double x, double y, double z, double distance, double tolerance) {
    std::printf("ray\t%.9g\t%.9g,%.9g,%.9g\t%.9g\t%g\n", time, x, y, z, distance, tolerance);
}

inline constexpr double degrees = 57.29577951308232;
