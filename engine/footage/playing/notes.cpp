#include "engine/footage/playing/notes.h"

#include "engine/footage/playing/queries.h"

#include <ranges>

namespace orrery::captured {
namespace {

/// Of one step. A log that has no more room counts the rest.
constexpr std::size_t mostNotes = 20'000;

DebugDrawing readDrawing(Wire& wire, double unit) {
    DebugDrawing drawing{0, wire.choice(DebugDrawing::Kind::Dots, "kind of drawing"), wire.color()};
    const auto seconds = wire.raw<float>();
    drawing.seconds = seconds > 0 ? seconds : 0;
    drawing.label = wire.text();
    drawing.points = wire.rawList<Vec3>();
    if (drawing.kind == DebugDrawing::Kind::Lines && drawing.points.size() % 2 == 1)
        drawing.points.pop_back();
    for (Vec3& point : drawing.points)
        point *= unit;
    return drawing;
}

void addNote(const Roles& roles, Topic topic, Wire wire, QueryReader& queries, ScriptStep& scripts) {
    wire.raw<Id>(); // Its world.
    if (topic == Topic::Query) {
        scripts.log.push_back(queries.read(wire));
    } else if (topic == Topic::Log) {
        scripts.log.push_back({roles.memberOf(wire.raw<Id>()), 0, wire.text(true)});
    } else if (topic == Topic::Value) {
        scripts.values.push_back({0, wire.text(), wire.number()});
    } else if (DebugDrawing drawing = readDrawing(wire, roles.world->info().unit);
               !drawing.points.empty() && std::ranges::all_of(drawing.points, isFinite)) {
        scripts.drawings.push_back(std::move(drawing));
    }
}

} // namespace

void addNotes(const Roles& roles, std::int64_t step, const FrameOnDemand& frame, ScriptStep& scripts) {
    const WorldFootage& world = *roles.world;
    QueryReader queries(roles, step, frame);
    std::size_t count = 0;
    for (const Reel::Notes& notes : std::ranges::equal_range(world.reelOf(step).notes, step, {}, &Reel::Notes::step)) {
        MessageScanner scanner(world.file, notes.start, world.channels);
        while (const auto message = scanner.next(notes.end)) {
            if (++count > mostNotes) {
                ++scripts.unlogged;
                continue;
            }
            const Wire wire(scanner.bytesAt(message->offset, message->size));
            try {
                addNote(roles, message->topic, wire, queries, scripts);
            } catch (const Unreadable& unreadable) {
                scripts.log.push_back({.text = fmt::format("(Not readable: {}.)", unreadable.what())});
            }
        }
    }
}

} // namespace orrery::captured
