#pragma once

#include "editor/document.h"
#include "viewer/probe/probe.h"

namespace orrery {

/// Turns what is done to the panel's probe into edits of the document.
class ProbeEditing : public QObject {
    Q_OBJECT
public:
    ProbeEditing(Document& document, Probe& probe);

    bool canPin() const { return probe_.isAimed() && probe_.pinned() == noIndex; }
    bool canAttach() const;
    bool canDetach() const { return probe_.pinned() != noIndex && probe_.carrier() != noIndex; }
    /// The occurrence selected last that is not itself a probe, or `noIndex`.
    std::size_t selectedCarrier() const;

    void pin();
    /// To the selected occurrence. A loose probe is pinned there.
    void attach();
    void detach();

private:
    void follow(const ProbeEdit& edit);

    Document& document_;
    Probe& probe_;
    std::shared_ptr<const Moment> beforeDrag_;
};

} // namespace orrery
