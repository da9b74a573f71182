#pragma once

#include "engine/analysis/scan.h"

/// What can be plotted against time.
namespace orrery {

class ContactReplay;

enum class Quantity : std::uint8_t { Position, Speed, Energy, ContactForce, WorldEnergy, StepTime };

struct QuantityInfo {
    struct Component {
        std::string_view name;   // Empty for the only one.
        std::string_view column; // Of a CSV file.
    };

    Quantity quantity;
    std::string_view label;
    std::string_view unit;
    std::vector<Component> parts;
    bool isOfWorld = false;
};

/// In the order of the enumeration.
std::span<const QuantityInfo> quantityTable();
const QuantityInfo& infoOf(Quantity quantity);

struct PlotSubject {
    std::size_t world = 0;
    std::size_t body = noIndex; // Of the world's def, or none for the world itself.

    bool operator==(const PlotSubject&) const = default;
};

/// The bodies at and below the occurrences that have the quantity. For one of a world, the worlds that they belong to
/// or hold, and every world that simulates if there are no occurrences.
std::vector<PlotSubject> subjectsOf(const Playback& playback, Quantity quantity,
                                    std::span<const std::size_t> occurrences);
/// A body's path or a world's name.
std::string nameOf(const Playback& playback, const PlotSubject& subject);

/// Measures one quantity of some subjects at every step.
class QuantityScan {
public:
    /// A list for each part of each subject, in that order. NaN stands for no value.
    using Values = std::vector<std::vector<float>>;

    QuantityScan(std::shared_ptr<const Playback> playback, Quantity quantity, std::vector<PlotSubject> subjects,
                 double until);

    ScanProgress advance(TimeLimit limit = {});
    /// What it has measured since the last call.
    Values take();

private:
    struct Cursor {
        std::int64_t step = 0;
        std::shared_ptr<ContactReplay> replay; // Only dynamic bodies have their contact force recorded.
    };

    void measureStep(std::size_t world, Cursor& cursor);

    std::shared_ptr<const Playback> playback_;
    Quantity quantity_;
    std::vector<PlotSubject> subjects_;
    double until_;
    std::map<std::size_t, Cursor> cursors_; // By world.
    Values values_;
};

} // namespace orrery
