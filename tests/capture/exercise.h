#pragma once

#include "engine/analysis/events.h"
#include "engine/analysis/problems.h"
#include "engine/analysis/script_log.h"
#include "engine/capture/capture_scene.h"
#include "engine/capture/fork/fork.h"
#include "engine/footage/footage_reader.h"
#include "engine/playback/queries/query.h"
#include "engine/playback/simulation.h"

#include <QString>

namespace orrery::test {

struct Exercised {
    std::size_t events = 0;
    std::size_t logRows = 0;
};

/// Reads a capture in every way that the product does. Nothing if it has no world. Whatever the reader accepts must
/// make a scene and play, or this throws.
inline std::optional<Exercised> exerciseCapture(const QString& path) {
    const auto require = []<class T>(const Result<T>& result) {
        if (!result)
            throw std::logic_error(result.error().message);
        if constexpr (!std::is_void_v<T>)
            return *result;
    };
    const auto reader = require(FootageReader::open(path.toStdString()));
    while (reader->advance(1000) < 1)
        require(sceneOfCapture(reader->footage()));
    const auto footage = reader->footage();
    if (footage->worlds.empty())
        return std::nullopt;
    warningsAbout(*footage);
    const double end = footage->length();

    Simulation simulation({.threads = 0});
    simulation.load(simulation.plan(require(sceneOfCapture(footage))));
    const auto playback = simulation.playback();
    require(simulation.await(*playback, end));
    require(forkOf(*playback, end / 2));
    for (const double time : {end, 0.0, end / 3}) {
        const Moment moment = Moment::of(playback, time);
        std::ignore = runQuery(moment, {.origin = {0, 50, 0}}, noIndex);
        for (const PlayedWorld& world : playback->worlds)
            for (const std::size_t joint : world.joints)
                moment.jointStateOf(joint);
    }
    findProblems(playback, end);
    EventScan events(playback, end);
    events.advance();
    LogScan log(playback, end);
    log.advance();
    return Exercised{events.take().size(), log.take().size()};
}

} // namespace orrery::test
