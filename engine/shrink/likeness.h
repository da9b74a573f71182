#pragma once

#include "engine/shrink/lots.h"
#include "engine/shrink/symptom.h"
#include "engine/shrink/ties.h"

namespace orrery::shrinking {

/// What a smaller scene must do to fail in the same way as a given one.
///
/// The same message is not enough, since taking things away makes failures of its own: a body falls once its floor has
/// gone. So the subjects stay, and a *control* must not fail, which is the smaller scene less all that could have
/// disturbed them. Where the given scene fails even so, the subjects must end about where they did.
class Likeness {
public:
    Likeness(Check check, const Scene& scene, Symptom symptom, const Terms& terms);

    const Symptom& symptom() const { return symptom_; }
    const Ties& ties() const { return ties_; }
    const Ties::Bodies& subjectBodies() const { return bodies_; }
    /// With those that the test names elsewhere, if they are few.
    const Ties::Bodies& namedBodies() const { return namedBodies_; }
    const Spared& spared() const { return spared_; }
    /// The nodes without which the test's paths would lead elsewhere.
    const std::set<NodeId>& neededNames() const { return neededNames_; }

    /// Adds the scenery that explains the subjects' course to what is spared. Slow in a large scene.
    void spareScenery();
    /// Takes out every mover but these, and those that are spared.
    Lot allMoversBut(const Ties::Bodies& kept) const;
    /// Nothing unless the scene fails in the same way. Many threads may call it at once.
    std::optional<Symptom> recurrenceIn(const Scene& scene, const Terms& terms) const;
    /// Whether the subjects move about as they did, all the way.
    bool keepsCourse(const Symptom& other) const;

private:
    void noteNames(const Scene& scene);
    void chooseControl(const Scene& scene, const Terms& terms);
    Lot allBut(const Ties::Bodies& bodies, const Ties::Bodies& kept) const;
    std::optional<Symptom> sameMessageIn(const Scene& scene, const Terms& terms) const;
    bool endsAlike(const Symptom& other) const;
    bool isAlikeAt(const Symptom& other, double time) const;
    bool comparesEnds() const { return !control_ && !check_.isSpecific; }

    struct Control {
        Lot cuts;
        Scene passed;
    };

    Check check_;
    Symptom symptom_;
    Ties ties_;
    Ties::Bodies bodies_;
    Ties::Bodies namedBodies_;
    Spared spared_;
    std::set<NodeId> neededNames_;
    std::optional<Control> control_;
};

} // namespace orrery::shrinking
