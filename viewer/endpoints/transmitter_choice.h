#pragma once

#include "viewer/workspace.h"

namespace orrery {

/// The transmitter whose line of sight is shown: the last that was selected or chosen, else the first.
class TransmitterChoice : public QObject {
    Q_OBJECT
public:
    explicit TransmitterChoice(Workspace& workspace);

    /// Occurrences, in order.
    const std::vector<std::size_t>& transmitters() const { return transmitters_; }
    /// `noIndex` if the scene has none.
    std::size_t current() const { return current_; }
    /// It takes the selection from another transmitter.
    void choose(std::size_t transmitter);

signals:
    /// Also after every change to the scene.
    void changed();

private:
    bool isTransmitterSelected() const;
    void update();

    Workspace& workspace_;
    Path chosen_;
    std::vector<std::size_t> transmitters_;
    std::size_t current_ = noIndex;
};

} // namespace orrery
