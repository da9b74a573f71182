#include "viewer/contacts/contact_watch.h"

#include "engine/analysis/events.h"

namespace orrery {

ContactWatch::ContactWatch(Workspace& shown, ContactFeed& feed) : workspace_(shown), feed_(feed) {
    connect(&shown, &Workspace::sceneChanged, this, [this] {
        const Scene& scene = workspace_.scene();
        if (pinned_ && !(scene.contains(pinned_->first) && scene.contains(pinned_->second)))
            pinned_.reset();
        refresh();
    });
    connect(&shown, &Workspace::sceneReplaced, this, [this] { setPinned(false); });
    connect(&shown, &Workspace::momentChanged, this, &ContactWatch::refresh);
    connect(&shown, &Workspace::shownWorldChanged, this, &ContactWatch::refresh);
    connect(&shown.selection(), &Selection::changed, this, &ContactWatch::refresh);
    connect(&feed, &ContactFeed::found, this, &ContactWatch::refresh);
}

void ContactWatch::setListed(bool isListed) {
    isListed_ = isListed;
    refresh();
}

int ContactWatch::chosenRow() const {
    const Occurrences& occurrences = workspace_.occurrences();
    const std::size_t first = occurrences.find(chosen_.first);
    const std::size_t second = occurrences.find(chosen_.second);
    const auto nearest = std::ranges::min_element(rows_, {}, [&](const Row& row) {
        return std::minmax(row.body, row.partner) == std::minmax(first, second) ? distance(row.point, chosenPoint_)
                                                                                : infinity;
    });
    return rows_.empty() ? -1 : static_cast<int>(nearest - rows_.begin());
}

void ContactWatch::choose(const Row& row) {
    chosen_ = pairOf(row);
    chosenPoint_ = row.point;
    emit changed();
}

std::optional<ContactWatch::Pair> ContactWatch::pair() const {
    return pinned_ || rows_.empty() ? pinned_ : pairOf(rows_[static_cast<std::size_t>(chosenRow())]);
}

std::string ContactWatch::nameOf(const Pair& pair) const {
    const Scene& scene = workspace_.scene();
    return fmt::format("{} and {}", scene.node(pair.first.back()).name, scene.node(pair.second.back()).name);
}

void ContactWatch::setPinned(bool isPinned) {
    pinned_ = isPinned ? pair() : std::nullopt;
    refresh();
}

std::vector<Path> ContactWatch::movers() const {
    if (!pinned_)
        return {};
    std::vector<Path> paths{pinned_->first, pinned_->second};
    std::erase_if(paths, [this](const Path& path) { return !workspace_.scene().contains(path); });
    const auto isSimulated = [this](const Path& path) { return workspace_.scene().node(path.back()).isSimulated(); };
    if (std::ranges::any_of(paths, isSimulated))
        std::erase_if(paths, std::not_fn(isSimulated));
    return paths;
}

void ContactWatch::refresh() {
    rows_.clear();
    count_ = 0;
    force_ = 0;
    isCurrent_ = true;
    if (pinned_ || (isListed_ && !workspace_.selection().isEmpty())) {
        const Picture picture{.moment = workspace_.moment(), .onlyWorld = workspace_.shownWorld()};
        const std::vector<ShownWorld> worlds = worldsWithContacts(picture);
        const PairTest isWanted = wantedPairs();
        isCurrent_ = feed_.want(worlds);
        for (const ShownWorld& world : worlds)
            if (const ContactFeed::Found* found = feed_.of(world))
                for (const ContactFacts& facts :
                     describeContacts(*world.played, found->step, found->contacts, isWanted)) {
                    force_ += facts.force;
                    if (++count_ <= mostRows)
                        rows_.push_back({facts, world.index});
                }
    }
    emit changed();
}

PairTest ContactWatch::wantedPairs() const {
    const Occurrences& occurrences = workspace_.occurrences();
    if (pinned_)
        return [wanted = std::pair(occurrences.find(pinned_->first), occurrences.find(pinned_->second))](
                   std::size_t body, std::size_t partner) { return std::pair(body, partner) == wanted; };
    EventFilter selected;
    selected.limitTo(*workspace_.playback(), workspace_.selectedOccurrences());
    return [isSelected = std::move(selected.concerned)](std::size_t body, std::size_t /*partner*/) {
        return body < isSelected.size() && isSelected[body];
    };
}

ContactWatch::Pair ContactWatch::pairOf(const Row& row) const {
    return {workspace_.occurrences().pathOf(row.body), workspace_.occurrences().pathOf(row.partner)};
}

} // namespace orrery
