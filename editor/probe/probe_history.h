#pragma once

#include "engine/playback/queries/pinned_probes.h"
#include "viewer/worker.h"
#include "viewer/workspace.h"

namespace orrery {

/// The outcome of every pinned probe at every frame. A worker follows the recordings, and starts again after an edit.
class ProbeHistory : public QObject {
    Q_OBJECT
public:
    struct Track {
        std::size_t probe = 0;              // Its occurrence.
        std::vector<ProbeOutcome> outcomes; // By sample, as far as they are known.
    };
    struct Place {
        std::size_t probe = 0;
        double time = 0;
    };

    explicit ProbeHistory(Workspace& workspace);

    const std::vector<Track>& tracks() const { return tracks_; }
    bool isComplete() const { return tracks_.empty() || known() == samples_; }
    /// The samples are the frames, or on a very long timeline every few of them.
    std::size_t samples() const { return samples_; }
    double timeOf(std::size_t sample) const;
    std::size_t sampleAt(double time) const;
    /// Where the nearest run of misses starts after a time, or before it; of one probe, or for `noIndex` of any.
    std::optional<Place> missFrom(double time, bool forwards, std::size_t probe) const;

signals:
    void changed();

private:
    void restart();
    void dropOutdated();
    void advance();
    std::size_t known() const { return tracks_.front().outcomes.size(); }

    Workspace& workspace_;
    Scene sampled_;
    std::vector<Track> tracks_;
    std::size_t lasting_ = noIndex; // How many samples still hold, now that a capture has grown.
    std::size_t samples_ = 0;
    double framesPerSample_ = 1;
    double fps_ = 1;
    double duration_ = 0;
    Worker worker_;
};

} // namespace orrery
