#include "engine/recording/recording.h"

#include "engine/recording/checkpoint.h"
#include "engine/recording/frame_blend.h"
#include "engine/recording/step_archive.h"
#include "engine/recording/stored_joints.h"
#include "engine/world/scripts/script_step.h"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace orrery {
namespace {

/// Readers tend to ask for the same few frames over and over.
std::shared_ptr<const Frame> unpacked(const std::shared_ptr<const StoredFrame>& stored, std::size_t slotCount) {
    struct Recent {
        std::weak_ptr<const StoredFrame> stored;
        std::shared_ptr<const Frame> frame;
    };
    thread_local std::array<Recent, 4> recents;
    thread_local std::size_t count = 0;
    for (const Recent& recent : recents)
        if (recent.stored.lock() == stored && recent.frame->size() == slotCount)
            return recent.frame;
    auto frame = std::make_shared<const Frame>(stored->unpack(slotCount));
    recents[count++ % recents.size()] = {stored, frame};
    return frame;
}

} // namespace

struct Recording::Contents {
    std::mutex mutex;
    std::condition_variable grown;
    std::shared_ptr<const Colliders> colliders;
    std::shared_ptr<const WorldDef> def;
    std::size_t mostIndexBytes = 0;
    std::shared_ptr<const StoredFrame> onlyFrame; // Of a world that needs no stepping.
    std::shared_ptr<const StepArchive> archive;
    std::vector<std::shared_ptr<const Stretch>> stretches;
    Stretch latest; // The steps after those.
    CheckpointShelf checkpoints;
    Size size;
    std::optional<Failure> failure;

    std::int64_t lastStep() const {
        if (archive)
            return failure ? -1 : archive->lastStep();
        return onlyFrame ? neverStep : latest.last();
    }
    bool isSettled(std::int64_t step) const { return failure || archive || step <= lastStep(); }

    /// Null unless it has the step.
    std::shared_ptr<const StepArchive> archiveOf(std::int64_t step) {
        const std::scoped_lock lock(mutex);
        return archive && step >= 0 && step <= archive->lastStep() ? archive : nullptr;
    }

    const RecordedStep& at(std::int64_t step) const {
        const Stretch& stretch =
            step >= latest.first ? latest : **std::ranges::lower_bound(stretches, step, {}, &Stretch::last);
        return stretch.steps[static_cast<std::size_t>(step - stretch.first)];
    }

    void add(RecordedStep recorded) {
        size.index += sizeof(RecordedStep) + (recorded.scripts ? recorded.scripts->bytes : 0);
        if (lastStep() < 0 || at(lastStep()).frame != recorded.frame) {
            size.index += sizeof(StoredFrame);
            size.motion += recorded.frame->bytes();
        }
        if (recorded.joints && (lastStep() < 0 || at(lastStep()).joints != recorded.joints)) {
            size.index += recorded.joints->indexBytes();
            size.motion += recorded.joints->bytes();
        }
        if (recorded.events) {
            size.index += sizeof(StoredBytes);
            size.motion += recorded.events->size();
        }
        latest.steps.push_back(std::move(recorded));
        if (size.index > mostIndexBytes)
            failure = Failure{fmt::format("its list of steps and script commands has reached the limit of {} MiB",
                                          mostIndexBytes >> 20)};
    }

    /// A disk that cannot be read stops the world, and what was on it is missing.
    template <class Read>
    bool survives(const Read& read) {
        try {
            read();
            return true;
        } catch (const std::runtime_error& error) {
            const std::scoped_lock lock(mutex);
            failure = Failure{error.what()};
            grown.notify_all();
            return false;
        }
    }
};

Recording::Recording(std::shared_ptr<const WorldDef> def) : contents_(std::make_unique<Contents>()) {
    contents_->def = std::move(def);
}

Recording::~Recording() = default;

void Recording::begin(Colliders colliders) {
    const std::scoped_lock lock(contents_->mutex);
    if (contents_->colliders)
        return;
    contents_->colliders = std::make_shared<const Colliders>(std::move(colliders));
    contents_->mostIndexBytes = RecordingBudget::current().index;
}

void Recording::holdStill() {
    const std::scoped_lock lock(contents_->mutex);
    if (!contents_->onlyFrame)
        contents_->onlyFrame = std::make_shared<const StoredFrame>();
    contents_->grown.notify_all();
}

void Recording::adopt(std::shared_ptr<const StepArchive> archive) {
    const std::scoped_lock lock(contents_->mutex);
    contents_->archive = std::move(archive);
    contents_->grown.notify_all();
}

void Recording::grow(std::shared_ptr<const WorldDef> def, const Colliders& added) {
    const std::scoped_lock lock(contents_->mutex);
    Colliders colliders = *contents_->colliders;
    colliders.insert(colliders.end(), added.begin(), added.end());
    contents_->colliders = std::make_shared<const Colliders>(std::move(colliders));
    contents_->def = std::move(def);
}

void Recording::append(std::int64_t step, RecordedStep recorded) {
    const std::scoped_lock lock(contents_->mutex);
    if (step > contents_->lastStep())
        contents_->add(std::move(recorded));
    contents_->grown.notify_all();
}

void Recording::append(std::shared_ptr<const Stretch> stretch) {
    const std::scoped_lock lock(contents_->mutex);
    if (stretch->first != contents_->latest.first)
        return;
    for (std::size_t index = contents_->latest.steps.size(); index < stretch->steps.size(); ++index)
        contents_->add(stretch->steps[index]);
    contents_->latest = {stretch->last() + 1};
    contents_->stretches.push_back(std::move(stretch));
    contents_->grown.notify_all();
}

void Recording::append(std::shared_ptr<const Checkpoint> checkpoint) {
    const std::scoped_lock lock(contents_->mutex);
    contents_->checkpoints.add(std::move(checkpoint), contents_->size.motion);
    contents_->size.checkpoints = contents_->checkpoints.bytes();
}

void Recording::stop(Failure failure) {
    const std::scoped_lock lock(contents_->mutex);
    contents_->failure = std::move(failure);
    contents_->grown.notify_all();
}

std::shared_ptr<const WorldDef> Recording::def() const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->def;
}

std::int64_t Recording::lastStep() const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->lastStep();
}

std::shared_ptr<const Frame> Recording::frame(std::int64_t step) const {
    std::shared_ptr<const Frame> found;
    const auto stored = storedFrame(step);
    const std::size_t slotCount = def()->slotCount;
    if (stored && !contents_->survives([&] { found = unpacked(stored, slotCount); }))
        return std::make_shared<const Frame>(slotCount);
    return found;
}

Frame Recording::frameAt(double step) const {
    const double whole = std::floor(step);
    const auto from = storedFrame(static_cast<std::int64_t>(whole));
    const auto to = step > whole ? storedFrame(static_cast<std::int64_t>(whole) + 1) : nullptr;
    const std::size_t slotCount = def()->slotCount;
    Frame frame;
    contents_->survives(
        [&] { frame = to ? blendFrames(*from, *to, step - whole, slotCount) : from->unpack(slotCount); });
    frame.resize(slotCount);
    return frame;
}

std::optional<BodyState> Recording::stateAt(std::int64_t step, std::size_t slot) const {
    std::optional<BodyState> state;
    if (const auto stored = storedFrame(step))
        contents_->survives([&] { state = stored->stateOf(slot); });
    return state;
}

JointState Recording::jointAt(double step, std::size_t joint) const {
    const double whole = std::floor(step);
    const auto first = static_cast<std::int64_t>(whole);
    const auto last = static_cast<std::int64_t>(std::ceil(step));
    JointState state;
    if (const auto archive = contents_->archiveOf(first)) {
        contents_->survives([&] {
            state = archive->joint(first, joint);
            if (last > first && last <= archive->lastStep())
                state = blend(state, archive->joint(last, joint), step - whole);
        });
    }
    const auto around = steps(first, last);
    const auto stateIn = [&](const RecordedStep& one) {
        return one.joints ? one.joints->stateOf(joint) : JointState();
    };
    if (!around.empty())
        contents_->survives([&] { state = blend(stateIn(around.front()), stateIn(around.back()), step - whole); });
    return state;
}

std::shared_ptr<const StoredFrame> Recording::storedFrame(std::int64_t step) const {
    if (const auto archive = contents_->archiveOf(step)) {
        std::shared_ptr<const StoredFrame> frame;
        return contents_->survives([&] { frame = archive->frame(step); }) ? frame
                                                                          : std::make_shared<const StoredFrame>();
    }
    const std::scoped_lock lock(contents_->mutex);
    if (step < 0 || step > contents_->lastStep())
        return nullptr;
    return contents_->onlyFrame ? contents_->onlyFrame : contents_->at(step).frame;
}

std::vector<RecordedStep> Recording::steps(std::int64_t first, std::int64_t last) const {
    const std::scoped_lock lock(contents_->mutex);
    std::vector<RecordedStep> found;
    for (std::int64_t step = std::max(first, std::int64_t{0}); step <= std::min(last, contents_->latest.last()); ++step)
        found.push_back(contents_->at(step));
    return found;
}

std::shared_ptr<const ScriptStep> Recording::scripts(std::int64_t step) const {
    std::shared_ptr<const ScriptStep> found;
    if (const auto archive = contents_->archiveOf(step > 0 ? step - 1 : step)) // A program goes on after its last step.
        contents_->survives([&] { found = archive->scripts(step); });
    else if (const std::vector<RecordedStep> recorded = steps(step, step); !recorded.empty())
        found = recorded.front().scripts;
    return found;
}

std::vector<Event> Recording::events(std::int64_t first, std::int64_t last) const {
    std::vector<Event> found;
    if (const auto archive = contents_->archiveOf(0)) {
        contents_->survives([&] {
            for (std::int64_t step = std::max(first, std::int64_t{0}); step <= std::min(last, archive->lastStep());
                 ++step)
                std::ranges::copy(archive->events(step), std::back_inserter(found));
        });
    }
    for (const RecordedStep& recorded : steps(first, last))
        if (recorded.events && !contents_->survives([&] { recorded.events->appendTo(found); }))
            return {};
    return found;
}

std::optional<std::vector<Contact>> Recording::contacts(std::int64_t step) const {
    const auto archive = contents_->archiveOf(step);
    if (!archive)
        return std::nullopt;
    std::vector<Contact> found;
    contents_->survives([&] { found = archive->contacts(step); });
    return found;
}

std::shared_ptr<const Checkpoint> Recording::checkpointBefore(std::int64_t step) const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->checkpoints.before(step);
}

std::shared_ptr<const Colliders> Recording::colliders() const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->colliders;
}

std::optional<Recording::Failure> Recording::failure() const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->failure;
}

Recording::Size Recording::size() const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->size;
}

std::size_t Recording::bytes() const {
    const auto [motion, checkpoints, index] = size();
    return motion + checkpoints + index;
}

bool Recording::isSettled(std::int64_t step) const {
    const std::scoped_lock lock(contents_->mutex);
    return contents_->isSettled(step);
}

void Recording::waitUntilSettled(std::int64_t step) const {
    std::unique_lock lock(contents_->mutex);
    contents_->grown.wait(lock, [&] { return contents_->isSettled(step); });
}

} // namespace orrery
