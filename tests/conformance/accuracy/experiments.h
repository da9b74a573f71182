#pragma once

#include "tests/conformance/accuracy/rig.h"

namespace orrery::test::accuracy {

struct Experiment {
    std::string_view description; // It ends with what is measured.
    std::string_view unit;
    double answer = 0;
    double tolerance = 0;
    double (*measure)(Rig&) = nullptr;
    bool needsDepth = false;
};

struct Subject {
    std::string_view title;
    std::vector<Experiment> experiments;
};

Subject fastAndThinThings();
Subject massRatios();
Subject joints();
Subject smallerSteps();
Subject sizesAndDistances();
Subject rest();
Subject seams();
Subject energyAndSpin();
Subject rollingFriction();

} // namespace orrery::test::accuracy
