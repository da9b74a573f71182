#include "engine/footage/playing/projector.h"

#include "engine/core/weak_cache.h"
#include "engine/footage/playing/changes.h"
#include "engine/footage/playing/encounters.h"
#include "engine/footage/playing/notes.h"
#include "engine/footage/playing/readings.h"
#include "engine/footage/playing/recent.h"
#include "engine/footage/playing/step_reader.h"
#include "engine/recording/step_archive.h"
#include "engine/recording/stored_frame.h"

#include <list>

namespace orrery {
namespace captured {
namespace {

/// Lends each reader the cursor that is nearest to its step, so that scans and the playhead do not undo each other's
/// progress.
class CursorPool {
public:
    explicit CursorPool(const Roles& roles) : fresh_(cursorOverSlots(roles)) {}

    template <class Use>
    void use(std::int64_t step, const Use& use) {
        constexpr std::size_t mostCursors = 6;
        std::list<StateCursor> lent;
        {
            const std::scoped_lock lock(mutex_);
            const auto nearest =
                std::ranges::min_element(idle_, {}, [&](const auto& one) { return one.distanceTo(step); });
            if (nearest != idle_.end() && nearest->distanceTo(step) < fresh_.distanceTo(step))
                lent.splice(lent.end(), idle_, nearest);
        }
        use((lent.empty() ? lent.emplace_back(fresh_) : lent.front()).at(step));
        const std::scoped_lock lock(mutex_);
        idle_.splice(idle_.begin(), lent);
        if (idle_.size() > mostCursors)
            idle_.pop_back();
    }

private:
    static StateCursor cursorOverSlots(const Roles& roles) {
        const WorldDef& def = *roles.def;
        auto numbering = std::make_shared<StateCursor::Numbering>();
        auto starts = std::make_shared<std::vector<StateRow>>(def.slotCount);
        for (std::size_t number = 0; number < def.bodies.size(); ++number) {
            const BodyDef& body = def.bodies[number];
            if (body.slot == noIndex)
                continue;
            const Body* recorded = roles.bodies[number];
            const Pose start = recorded ? recorded->start : def.place(body.transform, 0).pose;
            (*starts)[body.slot] = {.position = start.position, .rotation = componentsOf(start.rotation)};
            if (recorded)
                numbering->emplace(recorded->first().id, body.slot);
        }
        return {roles.world, std::move(numbering), std::move(starts)};
    }

    const StateCursor fresh_;
    std::mutex mutex_;
    std::list<StateCursor> idle_;
};

class CaptureArchive final : public StepArchive {
public:
    explicit CaptureArchive(Roles roles) : roles_(std::move(roles)) {}

    std::int64_t lastStep() const override { return roles_.world->clock->lastStep(); }

    std::shared_ptr<const StoredFrame> frame(std::int64_t step) const override {
        return frames_.get(step, [&] { return std::make_shared<const StoredFrame>(readFrame(step)); });
    }

    JointState joint(std::int64_t step, std::size_t joint) const override {
        const auto read = [&] {
            return std::make_shared<const std::vector<JointState>>(jointStatesAt(roles_, step, onDemand(step)()));
        };
        return (*joints_.get(step, read))[joint];
    }

    std::vector<Contact> contacts(std::int64_t step) const override { return encountersAt(step)->contacts; }

    std::vector<Event> events(std::int64_t step) const override {
        const auto before = step == 0 ? std::make_shared<const Meetings>() : meetingsAt(step - 1);
        return eventsBetween(roles_, *before, *meetingsAt(step), step, onDemand(step));
    }

    std::shared_ptr<const ScriptStep> scripts(std::int64_t step) const override {
        if (step == 0)
            return nullptr;
        const auto read = [&] { return std::make_shared<const ScriptStep>(readScripts(step)); };
        return scripts_.get(step, [&] { return heldScripts_.get({0, static_cast<std::uint64_t>(step)}, read); });
    }

private:
    using Meetings = std::vector<Encounters::Meeting>;

    FrameOnDemand onDemand(std::int64_t step) const {
        return [this, step] { return frame(step)->unpack(roles_.def->slotCount); };
    }

    std::shared_ptr<const Encounters> encountersAt(std::int64_t step) const {
        return encounters_.get(step, [&] { return std::make_shared<const Encounters>(Encounters::at(roles_, step)); });
    }

    std::shared_ptr<const Meetings> meetingsAt(std::int64_t step) const {
        return meetings_.get(step, [&] { return std::make_shared<const Meetings>(encountersAt(step)->meetings()); });
    }

    Frame readFrame(std::int64_t step) const {
        const WorldDef& def = *roles_.def;
        Frame frame(def.slotCount);
        cursors_.use(step, [&](std::span<const StateRow> rows) {
            for (const BodyDef& body : def.bodies)
                if (body.slot != noIndex && body.life.contains(step))
                    frame[body.slot] = rows[body.slot].state();
        });
        const double rate = def.rateAt(step);
        for (const auto encounters = encountersAt(step); const Contact& contact : encounters->contacts)
            for (const std::size_t slot : {def.bodies[contact.a].slot, def.bodies[contact.b].slot})
                if (auto* state = slot == noIndex ? nullptr : &frame[slot]; state && *state)
                    (*state)->contactForce += static_cast<float>(contact.impulse * rate);
        return frame;
    }

    /// The step after the last has only the notes that followed the last.
    ScriptStep readScripts(std::int64_t step) const {
        ScriptStep scripts{.step = step - 1, .alterations = changes_.at(std::min(step, lastStep()))};
        if (scripts.alterations)
            for (const auto& [place, value] : *scripts.alterations)
                scripts.commands.emplace_back(command::Alter{place.first, place.second, value});
        if (step <= lastStep())
            addTeleports(step, scripts);
        addNotes(roles_, step - 1, onDemand(step - 1), scripts);
        return scripts;
    }

    void addTeleports(std::int64_t step, ScriptStep& scripts) const {
        const Reel& reel = roles_.world->reelOf(step);
        for (const Reel::Teleport& teleport :
             std::ranges::equal_range(reel.teleports, step, {}, &Reel::Teleport::step)) {
            const std::size_t body = roles_.bodyOf(teleport.body);
            if (const auto state = body == noIndex ? std::nullopt : frame(step)->stateOf(roles_.def->bodies[body].slot))
                scripts.commands.emplace_back(command::Teleport{body, state->pose});
        }
    }

    Roles roles_;
    Changes changes_{roles_};
    mutable CursorPool cursors_{roles_};
    mutable Recent<StoredFrame> frames_;
    mutable Recent<Encounters> encounters_;
    mutable Recent<Meetings> meetings_;
    mutable Recent<std::vector<JointState>> joints_;
    mutable Recent<ScriptStep> scripts_;
    mutable WeakCache<ScriptStep> heldScripts_;
};

} // namespace
} // namespace captured

void Projector::advance(Recording& recording) {
    Colliders colliders;
    for (const auto def = recording.def(); const BodyDef& body : def->bodies)
        colliders.push_back(cook(body.collider));
    recording.begin(std::move(colliders));
    recording.adopt(std::make_shared<const captured::CaptureArchive>(
        captured::Roles(*casting_, recording.def(), recording.colliders())));
}

} // namespace orrery
