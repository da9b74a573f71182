#include "engine/io/gltf_physics/joint_fitting.h"

#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/scene/attributes/joint.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace orrery::gltf_physics {
namespace {

/// Metres or degrees, for a limit that has no bound on one side.
constexpr double farAway = 1e6;
/// The strength of a drive without a limit, beside others that have one.
constexpr double irresistible = 1e9;

int countOf(Axes axes) {
    return std::popcount(static_cast<unsigned>(axes));
}

double unitAlong(std::size_t axis) {
    return isTurn(axis) ? glm::radians(1.0) : 1;
}

double storable(const AttributeInfo& attribute, double number) {
    return tidied(std::clamp(number, attribute.range.min, attribute.range.max), floatDigits);
}

struct AxisTerms {
    double min = -infinity;
    double max = infinity;
    std::optional<DriveTerms> drive; // In forces, and with neither stiffness nor damping if it is rigid.
    bool isServo = false;

    bool isLocked() const { return min == 0 && max == 0; }
    bool isBounded() const { return min > -infinity || max < infinity; }
    bool isLoose() const { return !isBounded() && !drive; }
};

class JointFitter {
public:
    JointFitter(const JointTerms& terms, const Coordinates& masses) {
        for (const DriveTerms& drive : terms.drives)
            addDrive(drive, masses[drive.axis]);
        for (const LimitTerms& limit : terms.limits)
            addLimit(limit);
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            AxisTerms& own = axes_[axis];
            if (!isTurn(axis) && own.min == own.max)
                fitted_.shift[static_cast<int>(axis)] = std::exchange(own, {0, 0}).min;
            if (own.isLocked())
                own.drive.reset();
        }
    }

    FittedJoint fit() && {
        if (rounds_.size() == 1 && (fitTether(rounds_.front()) || fitCone(rounds_.front())))
            return std::move(fitted_);
        for (const LimitTerms& limit : rounds_) {
            fitted_.losses.emplace_back("a limit on several axes together applies to each of them apart");
            forEachAxis(limit, [&](std::size_t axis) { narrow(axis, -limit.max, limit.max); });
        }
        const auto moving = std::ranges::count(axes_, false, &AxisTerms::isLocked);
        const auto first =
            static_cast<std::size_t>(std::ranges::find(axes_, false, &AxisTerms::isLocked) - axes_.begin());
        if (moving == 1 && !dragsSoftly(axes_[first]))
            fitAxial(first);
        else if (all(AlongX, &AxisTerms::isLocked) && all(AboutX, &AxisTerms::isLoose))
            setType(JointType::Point);
        else if (moving > 0)
            fitCustom();
        return std::move(fitted_);
    }

private:
    static void forEachAxis(const LimitTerms& limit, const auto& visit) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (includes(limit.axes, static_cast<int>(axis)))
                visit(limit.isAngular ? AboutX + axis : axis);
    }

    /// Only a custom joint has a motor that gives way.
    static bool dragsSoftly(const AxisTerms& own) {
        return own.drive && own.drive->speed != 0 && own.drive->damping > 0;
    }

    bool all(std::size_t first, bool (AxisTerms::*test)() const) const {
        return std::ranges::all_of(std::span(axes_).subspan(first, 3), test);
    }

    void addDrive(DriveTerms drive, double mass) {
        if ((drive.stiffness == 0 && drive.damping == 0) || drive.maxForce == 0)
            return;
        axes_[drive.axis].isServo = drive.stiffness > 0;
        const double factor = drive.isRigid() ? 0 : drive.isPerMass ? mass : 1;
        drive.stiffness *= factor;
        drive.damping *= factor;
        axes_[drive.axis].drive = drive;
    }

    void narrow(std::size_t axis, double least, double most) {
        AxisTerms& own = axes_[axis];
        own.min = std::max(own.min, least);
        own.max = std::max(own.min, std::min(own.max, most));
    }

    void addLimit(LimitTerms limit) {
        if (countOf(limit.axes) > 1) {
            limit.min = std::max(limit.min, 0.0);
            limit.max = std::max(limit.max, limit.min);
            if (limit.max > 0) {
                if (limit.min > 0 || limit.max < infinity)
                    rounds_.push_back(limit);
                return;
            }
        }
        forEachAxis(limit, [&](std::size_t axis) {
            if (limit.stiffness < infinity && limit.min == limit.max && !axes_[axis].drive)
                return addDrive({axis, false, infinity, limit.min, 0, limit.stiffness, limit.damping}, 1);
            noteIfSoft(limit);
            narrow(axis, limit.min, limit.max);
        });
    }

    void noteIfSoft(const LimitTerms& limit) {
        if (limit.stiffness < infinity)
            fitted_.losses.emplace_back("a soft limit becomes a hard one");
    }

    void setType(JointType type) { fitted_.node.set(attr::jointType, toValue(type)); }
    void set(const Attribute<double>& attribute, double number) {
        fitted_.node.set(attribute, storable(attribute, number));
    }
    void setPart(std::size_t axis, const Attribute<Vec3>& along, const Attribute<Vec3>& about, double number) {
        const Attribute<Vec3>& attribute = isTurn(axis) ? about : along;
        Vec3 parts = fitted_.node.get(attribute);
        parts[static_cast<int>(axis % 3)] = storable(attribute, number);
        fitted_.node.set(attribute, parts);
    }

    Range boundsOf(std::size_t axis) const {
        return {std::clamp(axes_[axis].min / unitAlong(axis), -farAway, farAway),
                std::clamp(axes_[axis].max / unitAlong(axis), -farAway, farAway)};
    }

    void makeMain(std::size_t axis) {
        const auto along = static_cast<int>(axis % 3);
        fitted_.turn = quat_cast(Mat3(unitAxis((along + 1) % 3), unitAxis((along + 2) % 3), unitAxis(along)));
        if (!axes_[axis].isBounded())
            return;
        const attr::AxisAttributes& named = isTurn(axis) ? attr::ofTurn : attr::ofSlide;
        fitted_.node.set(attr::jointLimited, true);
        set(named.least, boundsOf(axis).min);
        set(named.most, boundsOf(axis).max);
    }

    bool fitTether(const LimitTerms& limit) {
        if (limit.isAngular || limit.axes != Axes::XYZ || !std::ranges::all_of(axes_, &AxisTerms::isLoose))
            return false;
        setType(JointType::Distance);
        set(attr::jointLength, std::min(limit.max, farAway));
        if (limit.min < limit.max) {
            set(attr::jointMinLength, limit.min);
            noteIfSoft(limit);
        } else if (limit.stiffness == infinity) {
            fitted_.node.set(attr::jointTether, toValue(Tether::Rod));
        } else {
            fitted_.node.set(attr::jointTether, toValue(Tether::Spring));
            set(attr::jointStiffness, limit.stiffness);
            set(attr::jointDamping, limit.damping);
        }
        return true;
    }

    bool fitCone(const LimitTerms& limit) {
        if (!limit.isAngular || countOf(limit.axes) != 2 || !all(AlongX, &AxisTerms::isLocked))
            return false;
        const std::size_t twist = AboutX + static_cast<std::size_t>(std::countr_one(static_cast<unsigned>(limit.axes)));
        bool swingsFreely = true;
        forEachAxis(limit, [&](std::size_t axis) { swingsFreely &= axes_[axis].isLoose(); });
        if (!swingsFreely || axes_[twist].drive)
            return false;
        setType(JointType::Cone);
        set(attr::jointSwingLimit, glm::degrees(limit.max));
        makeMain(twist);
        noteIfSoft(limit);
        if (limit.min > 0)
            fitted_.losses.emplace_back("a cone's least swing is left out");
        return true;
    }

    void fitAxial(std::size_t axis) {
        setType(isTurn(axis) ? JointType::Hinge : JointType::Slider);
        makeMain(axis);
        const AxisTerms& own = axes_[axis];
        if (!own.drive)
            return;
        const DriveTerms& drive = *own.drive;
        const attr::AxisAttributes& named = isTurn(axis) ? attr::ofTurn : attr::ofSlide;
        const double unit = unitAlong(axis);
        if ((drive.stiffness > 0 || drive.damping > 0) && drive.maxForce == infinity)
            return fitSpring(drive);
        if (drive.maxForce == infinity)
            fitted_.node.set(attr::jointEffortLimited, false);
        else
            set(named.strength, drive.maxForce);
        if (own.isServo || drive.damping > 0) {
            fitted_.node.set(attr::jointServo, true);
            set(named.target, drive.target / unit);
            set(named.servoStiffness, drive.stiffness * unit);
            set(named.servoDamping, drive.damping * unit);
        } else {
            fitted_.node.set(attr::jointMotor, true);
            set(named.speed, drive.speed / unit);
        }
    }

    void fitSpring(const DriveTerms& drive) {
        const attr::AxisAttributes& named = isTurn(drive.axis) ? attr::ofTurn : attr::ofSlide;
        const double unit = unitAlong(drive.axis);
        const bool isCoil = !isTurn(drive.axis) && drive.stiffness > 0;
        if (isCoil)
            setType(JointType::Spring);
        set(isCoil ? attr::jointStiffness : named.stiffness, drive.stiffness * unit);
        set(isCoil ? attr::jointDamping : named.damping, drive.damping * unit);
        set(named.rest, drive.target / unit);
    }

    void fitCustom() {
        setType(JointType::Custom);
        const auto anyDriven = [&](const auto& test) {
            return std::ranges::any_of(axes_, [&](const AxisTerms& own) { return own.drive && test(own); });
        };
        const bool boundsDriven = anyDriven([](const AxisTerms& own) { return own.isBounded(); });
        const bool limitsEffort = anyDriven([](const AxisTerms& own) { return own.drive->maxForce < infinity; });
        fitted_.node.set(attr::jointLimited, boundsDriven);
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            const AxisTerms& own = axes_[axis];
            if (own.isLocked())
                continue;
            const AxisUse driven = own.isServo ? AxisUse::Servo : AxisUse::Motor;
            const AxisUse idle = own.isBounded() ? AxisUse::Limited : AxisUse::Free;
            fitted_.node.set(*attr::jointAxisUses[axis], toValue(own.drive ? driven : idle));
            if (own.drive ? boundsDriven : own.isBounded()) {
                setPart(axis, attr::jointMinOffsets, attr::jointMinAngles, boundsOf(axis).min);
                setPart(axis, attr::jointMaxOffsets, attr::jointMaxAngles, boundsOf(axis).max);
            }
            if (own.drive)
                setCustomDrive(*own.drive, limitsEffort);
        }
    }

    void setCustomDrive(const DriveTerms& drive, bool limitsEffort) {
        const std::size_t axis = drive.axis;
        const double unit = unitAlong(axis);
        fitted_.node.set(attr::jointEffortLimited, limitsEffort);
        if (limitsEffort)
            setPart(axis, attr::jointMotorForces, attr::jointMotorTorques, std::min(drive.maxForce, irresistible));
        setPart(axis, attr::jointTargetOffsets, attr::jointTargetAngles, drive.target / unit);
        setPart(axis, attr::jointMotorSpeeds, attr::jointMotorSpins, drive.speed / unit);
        setPart(axis, attr::jointSlideStiffnesses, attr::jointTurnStiffnesses, drive.stiffness * unit);
        setPart(axis, attr::jointSlideDampings, attr::jointTurnDampings, drive.damping * unit);
    }

    std::array<AxisTerms, 6> axes_;
    std::vector<LimitTerms> rounds_; // Those on several axes that leave some room.
    FittedJoint fitted_;
};

} // namespace

FittedJoint fitJoint(const JointTerms& terms, const Coordinates& masses) {
    return JointFitter(terms, masses).fit();
}

} // namespace orrery::gltf_physics
