#pragma once

#include <QObject>

#include <algorithm>
#include <utility>

namespace orrery {

/// What the sculpt tool does with each dab.
class Brush : public QObject {
    Q_OBJECT
public:
    static constexpr int largestRadius = 24;

    /// In voxels around the middle one.
    int radius() const { return radius_; }
    bool adds() const { return adds_ != isFlipped_; }

    void setRadius(int radius) { update(radius_, std::clamp(radius, 0, largestRadius)); }
    void setAdds(bool adds) {
        setFlipped(false);
        update(adds_, adds);
    }
    void swapMode() { update(adds_, !adds_); }
    /// A flipped brush does the opposite, for as long as a key is held.
    void setFlipped(bool flipped) { update(isFlipped_, flipped); }

signals:
    void changed();

private:
    template <class T>
    void update(T& setting, T value) {
        if (std::exchange(setting, value) != value)
            emit changed();
    }

    int radius_ = 4;
    bool adds_ = true;
    bool isFlipped_ = false;
};

} // namespace orrery
