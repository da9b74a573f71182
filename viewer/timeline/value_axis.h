#pragma once

#include <vector>

namespace orrery {

/// Maps the values of curves to y.
class ValueAxis {
public:
    double yOf(double value) const;
    double valueAt(double y) const;
    double pixelsPerUnit() const;
    /// The round values in view that are far enough apart to label.
    std::vector<double> ticks() const;

    void setHeight(int pixels) { height_ = pixels; }
    void fit(double lowest, double highest);
    void zoom(double factor, double aboutY);
    void pan(double pixels);

private:
    int height_ = 100;
    double middle_ = 0;
    double span_ = 2;
};

} // namespace orrery
