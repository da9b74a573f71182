#include "editor/pose/mechanism_choice.h"

#include "engine/scene/hierarchy/recorded.h"

namespace orrery {

MechanismChoice::MechanismChoice(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneReplaced, this, [this] {
        base_.clear();
        current_.reset();
        emit changed();
    });
    connect(&workspace.selection(), &Selection::changed, this, [this] {
        isSelectionNew_ = true;
        current_.reset();
        emit changed();
    });
}

const Mechanism* MechanismChoice::current() {
    const std::span<const Mechanism> mechanisms = all();
    if (current_)
        return *current_;
    const Occurrences& occurrences = workspace_.occurrences();
    const Mechanism* selected = around(occurrences.find(workspace_.selection().current()));
    const Mechanism* last = around(occurrences.find(base_));
    const Mechanism* found = (std::exchange(isSelectionNew_, false) && selected) || !last ? selected : last;
    for (const Mechanism& mechanism : mechanisms)
        if (!found && !mechanism.axes.empty())
            found = &mechanism;
    if (found)
        base_ = baseOf(*found);
    return *(current_ = found);
}

void MechanismChoice::choose(const Mechanism& mechanism) {
    base_ = baseOf(mechanism);
    isSelectionNew_ = false;
    current_ = &mechanism;
    emit changed();
}

std::span<const Mechanism> MechanismChoice::all() {
    if (timeline_ != workspace_.playback()->timeline) {
        timeline_ = workspace_.playback()->timeline;
        all_ = mechanismsOf(timeline_);
        std::erase_if(all_, [](const Mechanism& one) {
            return recordedAs(one.scene(), one.nodeAt(one.links.front().body).id) != Recorded::No;
        });
        current_.reset();
    }
    return all_;
}

Path MechanismChoice::baseOf(const Mechanism& mechanism) const {
    return workspace_.occurrences().pathOf(mechanism.links.front().body);
}

} // namespace orrery
