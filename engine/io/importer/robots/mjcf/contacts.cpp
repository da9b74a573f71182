#include "engine/io/importer/robots/mjcf/contacts.h"
#include "engine/io/importer/robots/limits.h"

namespace orrery::robots::mjcf {
namespace {

/// Links that others can ignore together.
struct Group {
    std::string name;
    std::vector<std::size_t> links;
    bool isJoined = false; // Its links list it, which they do only once it is ignored.
};

class ContactFilter {
public:
    explicit ContactFilter(Model& model) : model_(model), links_(model.robot.links) {}

    void apply() {
        if (!model_.isEnforced("contact")) {
            Group all{"robot"};
            for (std::size_t link = 0; link < links_.size(); ++link)
                add(all, link);
            return separate(all, all);
        }
        filterByMasks();
        filterRelatives();
        for (const Element* element : contentsOf(model_.root, "contact")) {
            if (element->tag != "exclude")
                continue;
            const std::size_t* first = model_.lookUp(model_.bodies, *element, "body1");
            const std::size_t* second = model_.lookUp(model_.bodies, *element, "body2");
            if (first && second)
                separate(alone(*second), alone(*first));
        }
    }

private:
    void add(Group& group, std::size_t link) const {
        if (links_[link].collides())
            group.links.push_back(link);
    }

    static void list(std::vector<std::string>& names, const std::string& name) {
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
    }

    void separate(const Group& ignoring, Group& ignored) {
        if (ignoring.links.empty() || ignored.links.empty() || (&ignoring == &ignored && ignored.links.size() == 1))
            return;
        if (!std::exchange(ignored.isJoined, true))
            for (const std::size_t link : ignored.links)
                list(links_[link].groups, ignored.name);
        for (const std::size_t link : ignoring.links)
            list(links_[link].ignores, ignored.name);
    }

    Group& alone(std::size_t body) {
        const auto [entry, isNew] = singles_.try_emplace(body, Group{body == noIndex ? "world" : links_[body].name});
        if (isNew)
            for (const std::size_t link : body == noIndex ? model_.worldGeoms : std::vector{body})
                add(entry->second, link);
        return entry->second;
    }

    /// The links of each `<pair>`, both ways round.
    std::set<std::pair<std::size_t, std::size_t>> statedPairs() const {
        std::set<std::pair<std::size_t, std::size_t>> pairs;
        for (const Element* element : contentsOf(model_.root, "contact")) {
            const auto first = model_.geoms.find(element->text("geom1"));
            const auto second = model_.geoms.find(element->text("geom2"));
            if (first != model_.geoms.end() && second != model_.geoms.end())
                pairs.insert({{first->second, second->second}, {second->second, first->second}});
        }
        return pairs;
    }

    /// Links with equal masks share a group, unless they are in a `<pair>`.
    void filterByMasks() {
        const auto pairs = statedPairs();
        std::map<std::pair<ContactMasks, std::size_t>, Group> groups;
        for (std::size_t link = 0; link < links_.size(); ++link) {
            if (!links_[link].collides())
                continue;
            const auto partner = pairs.lower_bound({link, 0});
            const bool isPaired = partner != pairs.end() && partner->first == link;
            const ContactMasks& masks = model_.masks[link];
            Group& group = groups[{masks, isPaired ? link : noIndex}];
            group.name = isPaired ? fmt::format("paired {} {}", link, links_[link].name)
                                  : fmt::format("contype {} conaffinity {}", masks.type, masks.affinity);
            group.links.push_back(link);
        }
        if (groups.size() > mostContactFilters)
            model_.root.refuse("passes the limit of {} different contact filters", mostContactFilters);
        for (auto one = groups.begin(); one != groups.end(); ++one) {
            for (auto other = one; other != groups.end(); ++other) {
                const auto& [masks, link] = one->first;
                const auto& [otherMasks, otherLink] = other->first;
                if ((masks.type & otherMasks.affinity) == 0 && (masks.affinity & otherMasks.type) == 0 &&
                    !pairs.contains({link, otherLink}))
                    separate(one->second, other->second);
            }
        }
    }

    /// Bodies that are welded count as one, and what is fixed in the world is nobody's parent.
    void filterRelatives() {
        std::vector<std::size_t> heads; // By link: the first of those that it is welded to.
        std::map<std::size_t, Group> wholes;
        for (std::size_t index = 0; index < links_.size(); ++index) {
            const Link& link = links_[index];
            const bool isWelded = !link.joints.empty() && model_.robot.joints[link.joints[0]].kind == Joint::Kind::Fixed;
            heads.push_back(isWelded ? heads[link.parent] : index);
            Group& whole = wholes[heads.back()];
            whole.name = links_[heads.back()].name + (isWelded ? " and its parts" : "");
            add(whole, index);
        }
        for (auto& [head, whole] : wholes) {
            separate(whole, whole);
            Link& link = links_[head];
            if (link.parent == noIndex)
                continue;
            link.collidesWithParent = links_[heads[link.parent]].type != BodyType::Dynamic || !model_.isEnabled("filterparent");
            if (!link.collidesWithParent)
                separate(whole, wholes.at(heads[link.parent]));
        }
    }

    Model& model_;
    std::vector<Link>& links_;
    std::map<std::size_t, Group> singles_; // By body.
};

} // namespace

void filterContacts(Model& model) {
    ContactFilter(model).apply();
}

} // namespace orrery::robots::mjcf
