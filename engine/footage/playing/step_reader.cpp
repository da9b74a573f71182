#include "engine/footage/playing/step_reader.h"

namespace orrery::captured {
namespace {

std::span<const Reel::StepMessage> messagesOf(const Reel& reel, std::int64_t first, std::int64_t last) {
    return {std::ranges::lower_bound(reel.messages, first, {}, &Reel::StepMessage::step),
            std::ranges::upper_bound(reel.messages, last, {}, &Reel::StepMessage::step)};
}

std::size_t startOfContacts(const Reel::StepMessage& message) {
    return stepHeadSize + message.stateCount * sizeof(StateRow) + 4;
}

template <class Row>
void appendRows(const OpenFile& file, std::uint64_t offset, std::size_t count, std::vector<Row>& rows) {
    rows.resize(rows.size() + count);
    file.read(offset, std::as_writable_bytes(std::span(rows).last(count)));
}

} // namespace

StateCursor::StateCursor(std::shared_ptr<const WorldFootage> world, std::shared_ptr<const Numbering> numbering,
                         std::shared_ptr<const std::vector<StateRow>> starts)
    : world_(std::move(world)), numbering_(std::move(numbering)), starts_(std::move(starts)) {}

StateCursor StateCursor::ofCast(const std::shared_ptr<const WorldFootage>& world) {
    auto numbering = std::make_shared<Numbering>();
    auto starts = std::make_shared<std::vector<StateRow>>();
    for (const Body& body : world->cast->bodies) {
        numbering->emplace(body.first().id, starts->size());
        starts->push_back({body.first().id, 0, body.start.position, componentsOf(body.start.rotation)});
    }
    return {world, std::move(numbering), std::move(starts)};
}

bool StateCursor::leadsTo(std::int64_t step) const {
    return step_ <= step && step_ + 1 >= world_->reelOf(step).first;
}

std::int64_t StateCursor::distanceTo(std::int64_t step) const {
    return step - (leadsTo(step) ? step_ : world_->reelOf(step).first - 2);
}

std::span<const StateRow> StateCursor::at(std::int64_t step) {
    const Reel& reel = world_->reelOf(step);
    const std::int64_t first = leadsTo(step) ? step_ + 1 : reel.first;
    if (!leadsTo(step)) {
        states_ = *starts_;
        for (const StateRow& row : reel.opening)
            if (const auto found = numbering_->find(row.body); found != numbering_->end())
                states_[found->second] = row;
    }
    step_ = neverStep; // In case a read fails.
    if (first <= step)
        for (const Reel::StepMessage& message : messagesOf(reel, first, step))
            apply(message);
    step_ = step;
    return states_;
}

void StateCursor::apply(const Reel::StepMessage& message) {
    bytes_.resize(startOfContacts(message));
    world_->file->read(message.offset, bytes_);
    if (stampOf(bytes_) != message.stamp)
        throw Unreadable("{} has been overwritten", world_->file->path());
    const double unit = world_->info().unit;
    for (Wire wire(ByteSpan(bytes_).subspan(stepHeadSize, message.stateCount * sizeof(StateRow))); wire.left() > 0;) {
        const auto row = wire.raw<StateRow>();
        if (const auto found = numbering_->find(row.body); found != numbering_->end())
            states_[found->second].follow(row, unit);
    }
}

std::vector<ContactRow> contactRowsAt(const WorldFootage& world, std::int64_t step) {
    std::vector<ContactRow> rows;
    for (const Reel::StepMessage& message : messagesOf(world.reelOf(step), step, step))
        if (rows.empty())
            appendRows(*world.file, message.offset + startOfContacts(message), message.contactCount, rows);
    return rows;
}

std::vector<ReadingRow> readingRowsAt(const WorldFootage& world, std::int64_t step) {
    std::vector<ReadingRow> rows;
    for (const Reel::StepMessage& message : messagesOf(world.reelOf(step), step, step)) {
        const std::size_t start = startOfContacts(message) + message.contactCount * sizeof(ContactRow) + 4;
        std::vector<std::uint32_t> count;
        appendRows(*world.file, message.offset + start - 4, 1, count);
        appendRows(*world.file, message.offset + start,
                   std::min<std::size_t>(count.front(), (message.size - start) / sizeof(ReadingRow)), rows);
    }
    return rows;
}

} // namespace orrery::captured
