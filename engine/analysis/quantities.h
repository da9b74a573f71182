#pragma once

#include "engine/analysis/scan.h"
#include "engine/playback/joint_reading.h"

/// What can be plotted against time.
namespace orrery {

class ContactReplay;

enum class Quantity : std::uint8_t {
    Position,
    Speed,
    Energy,
    ContactForce,
    JointAngle,
    JointTravel,
    TurnSpeed,
    SlideSpeed,
    TurnEffort,
    SlideEffort,
    JointForce,
    JointTorque,
    JointError,
    WorldEnergy,
    StepTime
};

struct QuantityInfo {
    /// A turn and a slide are freedoms of a joint.
    enum class Of : std::uint8_t { Body, World, Joint, Turn, Slide };

    struct Component {
        std::string_view name;   // Empty for the only one.
        std::string_view column; // Of a CSV file.
    };

    Quantity quantity;
    std::string_view label;
    std::string_view unit;
    std::vector<Component> parts;
    Of of = Of::Body;

    bool isOfWorld() const { return of == Of::World; }
    bool isOfFreedom() const { return of == Of::Turn || of == Of::Slide; }
    bool isOfJoint() const { return of == Of::Joint || isOfFreedom(); }
};

/// In the order of the enumeration.
std::span<const QuantityInfo> quantityTable();
const QuantityInfo& infoOf(Quantity quantity);

struct PlotSubject {
    std::size_t world = 0;
    std::size_t body = noIndex; // These two are of the world's def. With neither, it is the world itself.
    std::size_t joint = noIndex;
    Freedom freedom; // Of the joint, if the quantity is of one.

    bool operator==(const PlotSubject&) const = default;
};

/// The bodies at and below the occurrences that have the quantity. For one of a world, the worlds that they belong to
/// or hold, and every world that simulates if there are no occurrences. For one of a joint, the joints there, and those
/// that hold the bodies there.
std::vector<PlotSubject> subjectsOf(const Playback& playback, Quantity quantity,
                                    std::span<const std::size_t> occurrences);
/// A body's or a joint's path, or a world's name.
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
    void measureJoints(std::size_t world, std::int64_t step);

    std::shared_ptr<const Playback> playback_;
    Quantity quantity_;
    std::vector<PlotSubject> subjects_;
    double until_;
    std::map<std::size_t, Cursor> cursors_; // By world.
    Values values_;
};

} // namespace orrery
