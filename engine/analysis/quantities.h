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
    StepTime,
    // These are asked for from a number or a contact, or named by a script.
    JointForces,
    JointTorques,
    PairForce,
    Attribute,
    ScriptValue
};

struct QuantityInfo {
    /// A turn and a slide are freedoms of a joint.
    enum class Of : std::uint8_t { Body, World, Joint, Turn, Slide, Pair, Node };

    struct Component {
        std::string name;   // Empty for the only one.
        std::string column; // Of a CSV file.
    };

    Quantity quantity;
    std::string label;
    std::string unit;
    std::vector<Component> parts;
    Of of = Of::Body;

    bool isOfWorld() const { return of == Of::World; }
    bool isOfFreedom() const { return of == Of::Turn || of == Of::Slide; }
    bool isOfJoint() const { return of == Of::Joint || isOfFreedom(); }
};

/// A quantity, with whatever else it takes to say what a plot is of.
struct Plotted {
    Plotted(Quantity of = Quantity::Position) : quantity(of) {}

    Quantity quantity;
    std::optional<std::size_t> part; // The only one that is wanted.
    const AttributeInfo* attribute = nullptr;
    bool isOfMaterial = false;
    std::string name; // Of a script's value, of a pair, or of the only freedom that is wanted.
    std::pair<Path, Path> pair;

    QuantityInfo info() const;
    /// Whether it is one number that is judged by how far it is from zero.
    bool isSize() const;
    bool operator==(const Plotted&) const = default;
};

struct PlotSubject {
    std::size_t world = 0;
    std::size_t body = noIndex; // These two are of the world's def. With neither, it is the world itself.
    std::size_t joint = noIndex;
    Freedom freedom; // Of the joint, if the quantity is of one.

    std::size_t other = noIndex; // The second body of a pair.
    std::size_t node = noIndex;  // The occurrence that has the attribute, or whose script plots the value.

    bool operator==(const PlotSubject&) const = default;
};

/// The bodies at and below the occurrences that have the quantity. For one of a world, the worlds that they belong to
/// or hold, and every world that simulates if there are no occurrences. For one of a joint, the joints there, and those
/// that hold the bodies there. For an attribute, the occurrences themselves. For a script's value, none.
std::vector<PlotSubject> subjectsOf(const Playback& playback, const Plotted& plotted,
                                    std::span<const std::size_t> occurrences);
/// A node's path, or a world's name.
std::string nameOf(const Playback& playback, const PlotSubject& subject);

/// Measures one quantity of some subjects at every step.
class QuantityScan {
public:
    /// A list for each part of each subject, in that order. NaN stands for no value.
    using Values = std::vector<std::vector<float>>;

    QuantityScan(std::shared_ptr<const Playback> playback, Plotted plotted, std::vector<PlotSubject> subjects,
                 double until);

    ScanProgress advance(TimeLimit limit = {});
    /// What it has measured since the last call.
    Values take();

private:
    struct Cursor {
        std::int64_t step = 0;
        std::shared_ptr<ContactReplay> replay; // Only dynamic bodies have their contact force recorded.
    };

    Readable readable(std::size_t world) const;
    void measureStep(std::size_t world, Cursor& cursor);
    void measureBodies(std::size_t world, std::int64_t step, ContactReplay& replay);
    void measureScriptValues(std::size_t world, std::int64_t step);
    /// Appends the wanted parts of what `measure` gives for each subject of the world.
    template <class Measure>
    void addEach(std::size_t world, const Measure& measure);

    std::shared_ptr<const Playback> playback_;
    Plotted plotted_;
    std::vector<PlotSubject> subjects_;
    double until_;
    std::map<std::size_t, Cursor> cursors_; // By world.
    std::map<std::size_t, double> held_;    // By node, what its script plotted last.
    Values values_;
};

} // namespace orrery
