#include "engine/io/importer/gltf/physics/joint_terms.h"

namespace orrery::gltf {
namespace {

using gltf_physics::JointTerms;
using gltf_physics::LimitTerms;

constexpr Range amounts{.min = 0};

double boundIn(const Fields& entry, const std::string& key, double usual, const Range& range = {}) {
    const double bound = entry.number(key, range).value_or(usual);
    return std::abs(bound) < Range{}.max ? bound : std::copysign(infinity, bound);
}

/// Godot writes a factor of its own solver as the stiffness of OMI's limits. As newtons it would hold nothing.
double stiffnessIn(const Fields& entry, Dialect dialect) {
    const double stiffness = boundIn(entry, "stiffness", infinity, amounts);
    if (dialect == Dialect::Khronos || stiffness == infinity)
        return stiffness;
    entry.draft().warn("the limits of OMI_physics_joint are made hard, whatever their stiffness");
    return infinity;
}

void addLimit(const Fields& entry, LimitTerms limit, JointTerms& terms, bool isAxisByAxis = false) {
    if (limit.min > limit.max || limit.min == infinity || limit.max == -infinity)
        return entry.warn("is left out: it leaves no room between its bounds");
    for (const bool isAngular : {false, true}) {
        limit.isAngular = isAngular;
        unsigned axes = 0;
        for (const int axis : entry.indices(isAngular ? "angularAxes" : "linearAxes", 3))
            axes |= 1U << axis;
        for (const unsigned part : isAxisByAxis ? std::vector{axes & 1U, axes & 2U, axes & 4U} : std::vector{axes})
            if (limit.axes = static_cast<Axes>(part); part != 0)
                terms.limits.push_back(limit);
    }
}

void addDrive(const Fields& entry, JointTerms& terms) {
    const std::string type = entry.text("type");
    const auto axis = entry.index("axis", 3);
    if (!axis || (type != "linear" && type != "angular"))
        return entry.warn("is left out: it needs an axis, and the type linear or angular");
    terms.drives.push_back({.axis = static_cast<std::size_t>(*axis + (type == "angular" ? AboutX : AlongX)),
                            .isPerMass = entry.text("mode") == "acceleration",
                            .maxForce = boundIn(entry, "maxForce", infinity, amounts),
                            .target = entry.number("positionTarget").value_or(0),
                            .speed = entry.number("velocityTarget").value_or(0),
                            .stiffness = entry.number("stiffness", amounts).value_or(0),
                            .damping = entry.number("damping", amounts).value_or(0)});
}

} // namespace

JointTerms jointTermsFrom(const Fields& entry, Dialect dialect) {
    JointTerms terms;
    for (const Fields& limit : entry.objects("limits"))
        addLimit(limit,
                 {.min = boundIn(limit, "min", -infinity),
                  .max = boundIn(limit, "max", infinity),
                  .stiffness = stiffnessIn(limit, dialect),
                  .damping = limit.number("damping", amounts).value_or(0)},
                 terms);
    for (const Fields& drive : entry.objects("drives"))
        addDrive(drive, terms);
    return terms;
}

void addConstraint(const Fields& entry, JointTerms& terms) {
    addLimit(entry,
             {.min = boundIn(entry, "lowerLimit", 0),
              .max = boundIn(entry, "upperLimit", 0),
              .stiffness = stiffnessIn(entry, Dialect::Omi)},
             terms, true);
}

} // namespace orrery::gltf
