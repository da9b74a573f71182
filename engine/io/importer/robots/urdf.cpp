#include "engine/io/importer/robots/urdf.h"
#include "engine/io/importer/robots/limits.h"
#include "engine/io/importer/robots/urdf_shapes.h"
#include "engine/io/importer/robots/xacro.h"
#include <algorithm>

namespace orrery::robots {
namespace {

const LeftOut::Subset urdfSubset{{"robot", "version"},
                                 {"link", ""},
                                 {"inertial", ""},
                                 {"mass", "value"},
                                 {"inertia", "ixx iyy izz ixy ixz iyz"},
                                 {"origin", "xyz rpy"},
                                 {"visual", ""},
                                 {"collision", ""},
                                 {"geometry", ""},
                                 {"box", "size"},
                                 {"sphere", "radius"},
                                 {"cylinder", "radius length"},
                                 {"capsule", "radius length"},
                                 {"mesh", "filename scale"},
                                 {"material", ""},
                                 {"color", "rgba"},
                                 {"texture", "filename"},
                                 {"contact", ""},
                                 {"lateral_friction", "value"},
                                 {"joint", "type"},
                                 {"parent", "link"},
                                 {"child", "link"},
                                 {"axis", "xyz"},
                                 {"limit", "lower upper effort velocity"},
                                 {"dynamics", "damping friction"},
                                 {"mimic", "joint multiplier offset"}};

Inertial inertialOf(const Element& link) {
    const Element* inertial = link.child("inertial");
    if (!inertial)
        return {};
    const Pose origin = originOf(*inertial);
    const Element* mass = inertial->child("mass");
    Inertial found{mass ? mass->amount("value") : 0, origin.position};
    if (const Element* given = inertial->child("inertia"))
        found.tensor = turned(tensorOf(std::array{given->number("ixx"), given->number("iyy"), given->number("izz"),
                                                  given->number("ixy"), given->number("ixz"), given->number("iyz")}),
                              origin.rotation);
    return found;
}

/// PyBullet's addition.
std::optional<double> frictionOf(const Element& link) {
    const Element* contact = link.child("contact");
    const Element* friction = contact ? contact->child("lateral_friction") : nullptr;
    return friction ? std::optional(friction->amount("value")) : std::nullopt;
}

Joint::Kind kindOf(const Element& joint) {
    using enum Joint::Kind;
    static const std::map<std::string, Joint::Kind> kinds{
        {"revolute", Hinge}, {"continuous", Hinge},  {"prismatic", Slider}, {"fixed", Fixed},
        {"planar", Planar},  {"floating", Floating}, {"spherical", Ball}};
    const auto found = kinds.find(joint.required("type"));
    if (found == kinds.end())
        joint.refuse("has the type \"{}\", which is not revolute, continuous, prismatic, fixed, planar or floating",
                     cleanName(joint.text("type")));
    return found->second;
}

void setLimits(Joint& joint, const Element& limit, bool isEndless) {
    const auto orNone = [](double most) { return most > 0 ? most : infinity; };
    joint.drive.strength = orNone(limit.number("effort"));
    joint.drive.topSpeed = orNone(limit.number("velocity"));
    const Range range{limit.number("lower"), limit.number("upper")};
    if (joint.isAxial() && !isEndless && range.min <= range.max && (range.min != 0 || range.max != 0))
        joint.limits = range;
}

Joint jointOf(const Element& element) {
    Joint joint{.name = element.required("name"), .kind = kindOf(element), .drive = {Actuation::Mode::Servo}};
    if (joint.isAxial() || joint.kind == Joint::Kind::Planar) {
        const Element* axis = element.child("axis");
        const Vec3 direction = axis ? axis->vector("xyz", unitAxis(0)) : unitAxis(0);
        if (length(direction) == 0)
            element.refuse("has an axis without a direction");
        joint.frame.rotation = turnFromZ(direction);
    }
    if (const Element* limit = element.child("limit"))
        setLimits(joint, *limit, element.text("type") == "continuous");
    if (const Element* dynamics = element.child("dynamics")) {
        joint.damping = dynamics->amount("damping");
        joint.friction = dynamics->amount("friction");
    }
    return joint;
}

/// The elements of one tag, by their names.
std::map<std::string, const Element*> namedOnce(const Element& root, std::string_view tag) {
    std::map<std::string, const Element*> named;
    for (const Element* element : root.all(tag)) {
        if (const auto [first, isNew] = named.emplace(element->required("name"), element); !isNew)
            element->refuse("has the same name as the one on line {}", first->second->line);
        if (named.size() > mostLinks)
            element->refuse("passes the limit of {} {}s", mostLinks, tag);
    }
    return named;
}

/// Which link hangs from which.
class LinkTree {
public:
    explicit LinkTree(const Element& root) : links_(namedOnce(root, "link")) {
        namedOnce(root, "joint");
        if (links_.empty())
            root.refuse("has no links");
        for (const Element* joint : root.all("joint"))
            addJoint(*joint);
        for (const Element* link : root.all("link")) {
            if (holders_.contains(link))
                continue;
            if (base_)
                link->refuse("is joined to no parent, and nor is link \"{}\" on line {}; a robot has one root",
                             cleanName(base_->text("name")), base_->line);
            base_ = link;
        }
    }

    /// Depth first.
    std::vector<const Element*> inOrder() const {
        std::vector<const Element*> order;
        for (std::vector pending(base_ ? 1 : 0, base_); !pending.empty();) {
            order.push_back(pending.back());
            pending.pop_back();
            if (const auto found = children_.find(order.back()); found != children_.end())
                pending.insert(pending.end(), found->second.rbegin(), found->second.rend());
        }
        if (order.size() < links_.size())
            refuseRing({order.begin(), order.end()});
        return order;
    }

    /// Null for the root.
    const Element* holderOf(const Element* link) const { return link == base_ ? nullptr : holders_.at(link); }

    const Element* endOf(const Element& joint, std::string_view end) const {
        const Element& reference = joint.requiredChild(end);
        const auto found = links_.find(reference.required("link"));
        if (found == links_.end())
            reference.refuse("names the link \"{}\", which the file does not have", cleanName(reference.text("link")));
        return found->second;
    }

private:
    void addJoint(const Element& joint) {
        const Element* parent = endOf(joint, "parent");
        const Element* child = endOf(joint, "child");
        if (const auto [first, isNew] = holders_.emplace(child, &joint); !isNew)
            joint.refuse("gives link \"{}\" a second parent, after joint \"{}\" on line {}", cleanName(child->text("name")),
                         cleanName(first->second->text("name")), first->second->line);
        children_[parent].push_back(child);
    }

    [[noreturn]] void refuseRing(std::set<const Element*> seen) const {
        const Element* link =
            std::ranges::find_if(links_, [&](const auto& entry) { return !seen.contains(entry.second); })->second;
        while (seen.insert(link).second)
            link = endOf(*holders_.at(link), "parent");
        holders_.at(link)->refuse("makes link \"{}\" its own ancestor", cleanName(link->text("name")));
    }

    std::map<std::string, const Element*> links_;
    std::map<const Element*, const Element*> holders_; // Joints, by their child.
    std::map<const Element*, std::vector<const Element*>> children_;
    const Element* base_ = nullptr;
};

void addMimics(const Element& root, Robot& robot, LeftOut& leftOut) {
    std::map<std::string, std::size_t> numbers;
    for (const Joint& joint : robot.joints)
        numbers.emplace(joint.name, numbers.size());
    for (const Element* element : root.all("joint")) {
        const Element* mimic = element->child("mimic");
        const std::size_t own = numbers.at(element->text("name"));
        if (!mimic || !robot.joints[own].isAxial())
            continue;
        const auto leader = numbers.find(mimic->required("joint"));
        if (leader == numbers.end() || !robot.joints[leader->second].isAxial())
            leftOut.add(fmt::format("the <mimic> on line {}, as no joint \"{}\" turns or slides", mimic->line,
                                    mimic->text("joint")));
        else if (robot.isLedBy(leader->second, own))
            mimic->refuse("makes that joint follow itself");
        else
            robot.joints[own].follows = {leader->second, mimic->number("multiplier", 1), mimic->number("offset")};
    }
}

} // namespace

Robot readUrdf(Element& root, Resources& resources, LeftOut& leftOut) {
    settleXacro(root);
    const LinkTree tree(root);
    UrdfShapes shapes(root, resources);
    Robot robot;
    std::map<const Element*, std::size_t> numbers;
    for (const Element* element : tree.inOrder()) {
        numbers.emplace(element, robot.links.size());
        Link link{.name = element->text("name"),
                  .type = BodyType::Static,
                  .inertial = inertialOf(*element),
                  .friction = frictionOf(*element),
                  .groups = {"robot"},
                  .ignores = {"robot"}};
        if (const Element* holder = tree.holderOf(element)) {
            link.parent = numbers.at(tree.endOf(*holder, "parent"));
            link.pose = originOf(*holder);
            link.type = BodyType::Dynamic;
            link.joints = {robot.joints.size()};
            robot.joints.push_back(jointOf(*holder));
        }
        link.shapes = shapes.of(*element, link.type == BodyType::Dynamic);
        robot.links.push_back(std::move(link));
    }
    addMimics(root, robot, leftOut);
    leftOut.addUnread(root, urdfSubset);
    return robot;
}

} // namespace orrery::robots
