#include "engine/io/importer/robots/mjcf/actuators.h"

namespace orrery::robots::mjcf {
namespace {

/// An actuator's length is `gear` times the joint's coordinate.
struct Transmission {
    std::size_t joint = 0;
    double gear = 1;
};

/// Its force is `gain * ctrl - stiffness * length - damping * speed`.
struct ForceLaw {
    double gain = 1;
    double stiffness = 0;
    double damping = 0;
    double dampingRatio = 0; // Takes the place of `damping`.
};

std::optional<ForceLaw> forceLawOf(const Entry& entry) {
    const std::string& tag = entry.own().tag;
    const double gain = entry.numbers<10>("gainprm", {1})[0];
    const auto bias = entry.numbers<10>("biasprm");
    if (tag == "motor")
        return ForceLaw();
    if (tag == "velocity")
        return ForceLaw{entry.amount("kv", gain), 0, entry.amount("kv", gain)};
    if (tag == "position" || tag == "intvelocity") {
        const double kp = entry.amount("kp", gain);
        const Element* damped = entry.sourceOf({"kv", "dampratio"});
        return ForceLaw{tag == "position" ? kp : 0, kp, damped ? damped->amount("kv") : 0, damped ? damped->amount("dampratio") : 0};
    }
    if (tag != "general" || entry.text("gaintype", "fixed") != "fixed")
        return std::nullopt;
    if (entry.text("biastype") != "affine")
        return ForceLaw{gain};
    return ForceLaw{gain, std::max(-bias[1], 0.0), std::max(-bias[2], 0.0), std::max(bias[2], 0.0)};
}

class ActuatorReader {
public:
    explicit ActuatorReader(Model& model) : model_(model), robot_(model.robot), places_(robot_.placesInFile()) {
        for (const Element* tendon : contentsOf(model.root, "tendon"))
            tendons_.emplace(tendon->text("name"), tendon);
    }

    std::vector<Control> read() {
        std::vector<Control> controls;
        for (const Element* element : contentsOf(model_.root, "actuator"))
            controls.push_back(model_.isEnabled("actuation") ? add(model_.defaults.entryOf(*element)) : Control());
        const auto isOnlyGearing = [&](const Element* tendon) {
            return usedTendons_.contains(tendon) && tendon->attributes.size() == 1;
        };
        if (!std::ranges::all_of(contentsOf(model_.root, "tendon"), isOnlyGearing))
            model_.leftOut.add("tendons");
        return controls;
    }

private:
    /// To the joint that leads the named one.
    std::optional<Transmission> through(const Element& user, std::string_view attribute, double gear) const {
        const std::size_t* named = model_.lookUp(model_.joints, user, attribute);
        if (!named || *named == noIndex || !robot_.joints[*named].isAxial())
            return std::nullopt;
        Transmission found{*named, gear};
        while (const auto& follows = robot_.joints[found.joint].follows)
            found = {follows->leader, found.gear * follows->ratio};
        return found;
    }

    /// A fixed tendon counts if its joints are geared together, as a gripper's fingers are.
    std::optional<Transmission> transmissionOf(const Entry& entry) {
        const Element& element = entry.own();
        const double gear = entry.numbers<6>("gear", {1})[0];
        for (const char* attribute : {"joint", "jointinparent"})
            if (element.find(attribute))
                return through(element, attribute, gear);
        const Element* const* tendon = element.find("tendon") ? model_.lookUp(tendons_, element, "tendon") : nullptr;
        if (!tendon)
            return std::nullopt;
        std::optional<Transmission> sum;
        for (const Element* term : (*tendon)->all("joint")) {
            const auto part = through(*term, "joint", gear * term->number("coef"));
            if (!part || (sum && sum->joint != part->joint))
                return std::nullopt;
            sum = {part->joint, part->gear + (sum ? sum->gear : 0)};
        }
        usedTendons_.insert(*tendon);
        return sum;
    }

    /// What the joint has to accelerate, in the file's pose.
    double inertiaAbout(std::size_t number) const {
        const Joint& joint = robot_.joints[number];
        const std::vector<Link>& links = robot_.links;
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if(links, [&](const Link& link) { return std::ranges::count(link.joints, number) > 0; }) - links.begin());
        const Pose intoJoint = (places_[first] * joint.frame).inverse();
        double sum = joint.armature;
        for (std::size_t index = first;
             index == first || (index < links.size() && links[index].parent != noIndex && links[index].parent >= first); ++index) {
            const auto& [mass, centre, tensor] = links[index].inertial;
            const Pose pose = intoJoint * places_[index];
            const Vec2 arm(pose.apply(centre));
            sum += joint.kind == Joint::Kind::Slider ? mass : turned(tensor, pose.rotation)[2].z + mass * dot(arm, arm);
        }
        return std::max(sum, 0.0);
    }

    Control add(const Entry& entry) {
        const auto law = forceLawOf(entry);
        const auto transmission = law ? transmissionOf(entry) : std::nullopt;
        if (!transmission || transmission->gear == 0) {
            if (law || entry.own().tag == "general") // Other kinds are named by their tags.
                model_.leftOut.add(law ? "actuators that drive no single hinge or slide" : "actuators without a fixed gain");
            return {};
        }
        const auto [joint, gear] = *transmission;
        const auto controls = model_.compiler.rangeOf(entry, "ctrlrange", "ctrllimited");
        const auto forces = model_.compiler.rangeOf(entry, "forcerange", "forcelimited");
        double strongest = forces ? std::max(-forces->min, forces->max) : infinity;
        if (controls && law->stiffness == 0 && law->damping == 0)
            strongest = std::min(strongest, std::abs(law->gain) * std::max(-controls->min, controls->max));

        Actuation& drive = robot_.joints[joint].drive;
        if (drive.mode == Actuation::Mode::None)
            drive.strength = std::min(drive.strength, strongest * std::abs(gear));
        drive.stiffness += law->stiffness * gear * gear;
        drive.damping += law->damping * gear * gear;
        if (law->dampingRatio > 0)
            drive.damping += 2 * law->dampingRatio * std::sqrt(drive.stiffness * inertiaAbout(joint));
        if (drive.stiffness > 0 || drive.damping > 0)
            drive.mode = drive.stiffness > 0 ? Actuation::Mode::Servo : Actuation::Mode::Motor;
        if (law->stiffness == 0 || law->gain == 0)
            return {};
        return {joint, law->gain / law->stiffness / gear, controls.value_or(Range())};
    }

    Model& model_;
    Robot& robot_;
    std::vector<Pose> places_;
    std::map<std::string, const Element*> tendons_;
    std::set<const Element*> usedTendons_;
};

} // namespace

std::vector<Control> readActuators(Model& model) {
    return ActuatorReader(model).read();
}

} // namespace orrery::robots::mjcf
