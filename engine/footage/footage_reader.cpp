#include "engine/footage/footage_reader.h"

#include "engine/footage/format/limits.h"
#include "engine/footage/world_index.h"

#include <atomic>
#include <deque>
#include <utility>

namespace orrery {

using namespace captured;

class FootageReader::Index {
public:
    Index(std::shared_ptr<const OpenFile> opened, const AxesOverride& overridden)
        : file(std::move(opened)), axes(overridden), scanner_(file) {}

    double advance(std::uint64_t bytes);
    std::shared_ptr<const Footage> footage(const std::shared_ptr<FootageReader>& reader);
    bool isOverwritten() const;

    const std::shared_ptr<const OpenFile> file;
    const AxesOverride axes;
    std::mutex mutex;

private:
    /// The first bytes of a message.
    struct Landmark {
        std::uint64_t offset = 0;
        std::size_t size = 0;
        std::uint32_t stamp = 0;
    };

    void take(const Message& message);
    void takeWorld(Wire wire);
    void takeShape(Wire wire);
    void takeStep(const Message& message);
    WorldIndex& worldNamedBy(Wire& wire);

    static inline std::atomic<std::uint64_t> readers = 0;

    const std::uint64_t serial_ = ++readers;
    MessageScanner scanner_;
    Allowance allowance_;
    std::deque<WorldIndex> worlds_;
    std::unordered_map<Id, std::size_t> worldNumbers_;
    ShapeTable shapes_;
    std::shared_ptr<const ShapeTable> sharedShapes_; // Null once that has grown.
    Landmark lastStep_;
    Footage state_; // Without a reader and worlds.
    std::weak_ptr<const Footage> latest_;
};

double FootageReader::Index::advance(std::uint64_t bytes) {
    using enum Footage::Ending;
    if (state_.ending == Closed || state_.ending == Stopped)
        return 1;
    const std::uint64_t start = scanner_.position();
    state_.fileSize = file->size();
    std::optional<Message> message;
    try {
        while ((message = scanner_.next(state_.fileSize))) {
            take(*message);
            if (std::exchange(message, {})->end() - start >= bytes && scanner_.position() < state_.fileSize) {
                state_.ending = Unread;
                state_.bytesRead = scanner_.position();
                return static_cast<double>(state_.bytesRead) / static_cast<double>(state_.fileSize);
            }
        }
        state_.ending = scanner_.isClosed() ? Closed : Open;
    } catch (const Unreadable& unreadable) {
        state_.ending = Stopped;
        state_.obstacle = unreadable.what();
    }
    state_.bytesRead = message ? message->start() : scanner_.position();
    return 1;
}

void FootageReader::Index::take(const Message& message) {
    const auto first = [&](std::size_t size) {
        return Wire(scanner_.bytesAt(message.offset, std::min(size, message.size)));
    };
    switch (message.topic) {
    case Topic::World: return takeWorld(first(message.size));
    case Topic::Shape: return takeShape(first(message.size));
    case Topic::Step: return takeStep(message);
    case Topic::Body: {
        Wire wire = first(message.size);
        WorldIndex& world = worldNamedBy(wire);
        return world.describe(readBody(wire, world.unit(), shapes_));
    }
    case Topic::Joint: {
        Wire wire = first(message.size);
        WorldIndex& world = worldNamedBy(wire);
        return world.describe(readJoint(wire, world.unit()));
    }
    case Topic::Remove: {
        Wire wire = first(message.size);
        WorldIndex& world = worldNamedBy(wire);
        const bool isJoint = wire.choice(std::uint8_t{1}, "kind of thing to remove") == 1;
        return isJoint ? world.removeJoint(wire.raw<Id>()) : world.removeBody(wire.raw<Id>());
    }
    case Topic::Query:
    case Topic::Log:
    case Topic::Value:
    case Topic::Drawing: {
        Wire wire = first(sizeof(Id));
        return worldNamedBy(wire).addNote(message);
    }
    }
}

void FootageReader::Index::takeWorld(Wire wire) {
    WorldInfo info = readWorld(wire, axes);
    if (const auto known = worldNumbers_.find(info.id); known != worldNumbers_.end())
        return worlds_[known->second].change(std::move(info));
    if (info.id == 0 || worlds_.size() == mostWorlds)
        throw Unreadable("a world has the ID 0, or there are more than {}", mostWorlds);
    worldNumbers_.emplace(info.id, worlds_.size());
    worlds_.emplace_back(std::move(info), allowance_);
}

void FootageReader::Index::takeShape(Wire wire) {
    const auto id = wire.raw<Id>();
    auto shape = std::make_shared<const ShapeInfo>(readShape(wire, shapes_));
    // Each shape and each part takes as much memory as some vertices.
    allowance_.takeVertices(shape->vertices.size() + 16 * (shape->parts.size() + 1));
    if (!shapes_.emplace(id, std::move(shape)).second)
        throw Unreadable("shape {} is described twice", id);
    sharedShapes_.reset();
}

/// It reads no further than the count of contacts.
void FootageReader::Index::takeStep(const Message& message) {
    Wire head(scanner_.bytesAt(message.offset, std::min(stepHeadSize, message.size)));
    WorldIndex& world = worldNamedBy(head);
    const auto length = head.raw<double>();
    head.raw<std::uint8_t>();
    Reel::StepMessage step{.offset = message.offset,
                           .size = static_cast<std::uint32_t>(message.size),
                           .stateCount = head.raw<std::uint32_t>()};
    const std::size_t stateBytes = step.stateCount * sizeof(StateRow);
    const ByteSpan bytes = scanner_.bytesAt(message.offset, std::min(stepHeadSize + stateBytes + 4, message.size));
    Wire wire(bytes.subspan(stepHeadSize));
    const ByteSpan states = wire.take(stateBytes);
    step.contactCount = wire.raw<std::uint32_t>();
    if (bytes.size() + step.contactCount * sizeof(ContactRow) + 4 > message.size)
        throw Unreadable("a step has fewer contacts than it says");
    step.stamp = stampOf(bytes);
    lastStep_ = {message.offset, bytes.size(), step.stamp};
    world.addStep(length, step, states);
}

WorldIndex& FootageReader::Index::worldNamedBy(Wire& wire) {
    const auto id = wire.raw<Id>();
    const auto found = worldNumbers_.find(id);
    if (found == worldNumbers_.end())
        throw Unreadable("world {} is used before it is described", id);
    return worlds_[found->second];
}

std::shared_ptr<const Footage> FootageReader::Index::footage(const std::shared_ptr<FootageReader>& reader) {
    if (auto latest = latest_.lock();
        latest && latest->bytesRead == state_.bytesRead && latest->ending == state_.ending)
        return latest;
    if (!sharedShapes_)
        sharedShapes_ = std::make_shared<const ShapeTable>(shapes_);
    auto footage = std::make_shared<Footage>(state_);
    footage->reader = reader;
    for (WorldIndex& index : worlds_) {
        WorldFootage world = index.footage();
        world.file = file;
        world.channels = scanner_.channels();
        world.shapes = sharedShapes_;
        Hasher key;
        key.add(serial_, world.info().id, scanner_.position());
        world.key = key.digest();
        footage->worlds.push_back(std::make_shared<const WorldFootage>(std::move(world)));
    }
    latest_ = footage;
    return footage;
}

bool FootageReader::Index::isOverwritten() const {
    const std::uint64_t size = file->size();
    if (size < scanner_.position() || (state_.ending == Footage::Ending::Closed && size > state_.fileSize + 4096))
        return true;
    try {
        std::vector<std::byte> bytes(lastStep_.size);
        file->read(lastStep_.offset, bytes);
        return !bytes.empty() && stampOf(bytes) != lastStep_.stamp;
    } catch (const Unreadable&) {
        return true;
    }
}

Result<std::shared_ptr<FootageReader>> FootageReader::open(const std::string& path, const AxesOverride& axes) {
    return OpenFile::open(path).map([&](const auto& file) { return std::make_shared<FootageReader>(file, axes); });
}

FootageReader::FootageReader(std::shared_ptr<const OpenFile> file, const AxesOverride& axes)
    : index_(std::make_unique<Index>(std::move(file), axes)) {}

FootageReader::~FootageReader() = default;

double FootageReader::advance(std::uint64_t bytes) {
    const std::scoped_lock lock(index_->mutex);
    return index_->advance(bytes);
}

std::shared_ptr<const Footage> FootageReader::footage() {
    const std::scoped_lock lock(index_->mutex);
    return index_->footage(shared_from_this());
}

bool FootageReader::isOutdated() const {
    const std::scoped_lock lock(index_->mutex);
    return index_->file->isDisplaced() || index_->isOverwritten();
}

const std::string& FootageReader::path() const {
    return index_->file->path();
}

const AxesOverride& FootageReader::axes() const {
    return index_->axes;
}

} // namespace orrery
