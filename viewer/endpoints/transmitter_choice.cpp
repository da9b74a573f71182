#include "viewer/endpoints/transmitter_choice.h"

namespace orrery {

TransmitterChoice::TransmitterChoice(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, &TransmitterChoice::update);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] {
        chosen_.clear();
        update();
    });
    connect(&workspace.selection(), &Selection::changed, this, [this] {
        if (isTransmitterSelected())
            update();
    });
    update();
}

void TransmitterChoice::choose(std::size_t transmitter) {
    chosen_ = workspace_.occurrences().pathOf(transmitter);
    if (isTransmitterSelected())
        workspace_.selection().set({chosen_});
    update();
}

bool TransmitterChoice::isTransmitterSelected() const {
    const Path path = workspace_.selection().current();
    return !path.empty() && workspace_.scene().node(path.back()).type == NodeType::Transmitter;
}

void TransmitterChoice::update() {
    if (isTransmitterSelected())
        chosen_ = workspace_.selection().current();
    const Occurrences& occurrences = workspace_.occurrences();
    transmitters_.clear();
    for (const std::size_t fitting : workspace_.playback()->timeline->fittings())
        if (occurrences[fitting].node->type == NodeType::Transmitter)
            transmitters_.push_back(fitting);
    current_ = occurrences.find(chosen_);
    if (!std::ranges::binary_search(transmitters_, current_))
        current_ = transmitters_.empty() ? noIndex : transmitters_.front();
    emit changed();
}

} // namespace orrery
