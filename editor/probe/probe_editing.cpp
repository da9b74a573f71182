#include "editor/probe/probe_editing.h"

#include "engine/authoring/physics/probes.h"

#include <ranges>

namespace orrery {

ProbeEditing::ProbeEditing(Document& document, Probe& probe) : document_(document), probe_(probe) {
    connect(&probe, &Probe::pinnedEdited, this, &ProbeEditing::follow);
}

bool ProbeEditing::canAttach() const {
    if (!probe_.isAimed())
        return false;
    const std::size_t carrier = selectedCarrier();
    return carrier != noIndex && (canPin() || carrier != document_.workspace().occurrences()[probe_.pinned()].parent);
}

std::size_t ProbeEditing::selectedCarrier() const {
    for (const Path& path : document_.selection() | std::views::reverse)
        if (document_.scene().node(path.back()).type != NodeType::Probe)
            return document_.workspace().occurrences().find(path);
    return noIndex;
}

void ProbeEditing::pin() {
    document_.apply("Pin Probe", pinProbe(*document_.workspace().moment(), probe_.asked(), probe_.carrier()));
}

void ProbeEditing::attach() {
    const auto moment = document_.workspace().moment();
    document_.apply("Attach Probe", canPin() ? pinProbe(*moment, probe_.asked(), selectedCarrier())
                                             : attachProbe(*moment, probe_.pinned(), selectedCarrier()));
}

void ProbeEditing::detach() {
    document_.apply("Detach Probe", attachProbe(*document_.workspace().moment(), probe_.pinned(), noIndex));
}

void ProbeEditing::follow(const ProbeEdit& edit) {
    using enum FieldEdit::Phase;
    if (edit.phase != Preview)
        beforeDrag_.reset();
    if (edit.phase == Commit)
        return document_.endGesture();
    if (edit.phase == Cancel)
        return document_.cancelGesture();
    if (edit.phase == Preview && !document_.isInGesture()) {
        document_.beginGesture(edit.label);
        beforeDrag_ = document_.workspace().moment();
    }
    const auto moment = beforeDrag_ ? beforeDrag_ : document_.workspace().moment();
    ProbeQuery asked = queryOfProbe(*moment, probe_.pinned());
    edit.change(asked);
    const auto scene = aimProbe(*moment, probe_.pinned(), asked, document_.keying());
    if (edit.phase == Preview)
        document_.preview(scene);
    else
        document_.apply(edit.label, scene);
}

} // namespace orrery
