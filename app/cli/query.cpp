#include "app/cli/commands.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/paths.h"
#include "engine/simulation/raycast.h"

namespace orrery::cli {
namespace {

std::string pathText(const Playback& playback, std::size_t occurrence) {
    return formatPath(playback.scene(), playback.occurrences().pathOf(occurrence));
}

void printJson(const Playback& playback, const QueryResult& result) {
    OrderedJson json{{"any", !result.hits.empty()}, {"hits", OrderedJson::array()}, {"skipped", OrderedJson::array()}};
    for (const Hit& hit : result.hits)
        json["hits"].push_back({{"path", pathText(playback, hit.occurrence)},
                                {"world", playback.nameOf(hit.world)},
                                {"point", toJson(hit.point)},
                                {"normal", toJson(hit.normal)},
                                {"distance", jsonNumber(hit.distance)}});
    for (const Skipped& skipped : result.skipped)
        json["skipped"].push_back({{"path", pathText(playback, skipped.occurrence)},
                                   {"reason", nameOf(skipped.reason)},
                                   {"distance", jsonNumber(skipped.distance)}});
    fmt::print("{}\n", compactText(json));
}

void printText(const Playback& playback, const QueryResult& result) {
    if (result.hits.empty())
        fmt::print("no hit\n");
    for (const Hit& hit : result.hits)
        fmt::print("hit {} at {} m, in world {}\n  point   {}\n  normal  {}\n", pathText(playback, hit.occurrence),
                   formatNumber(hit.distance), playback.nameOf(hit.world), formatVector(hit.point),
                   formatVector(hit.normal));
    for (const Skipped& skipped : result.skipped)
        fmt::print("skipped {} at {} m: {}\n", pathText(playback, skipped.occurrence), formatNumber(skipped.distance),
                   explain(skipped.reason));
}

} // namespace

Status run(Stage& stage, const CommonOptions& common, const QueryOptions& options) {
    const auto playback = stage.lock().playback();
    const auto world = chosenWorld(*playback, options.world);
    ORRERY_TRY(world);
    const auto moment = momentAt(stage, options.time);
    ORRERY_TRY(moment);
    const auto result = (options.all ? raycastAll : raycast)(**moment, options.ray, *world);
    ORRERY_TRY(result);
    (common.json ? printJson : printText)(*playback, *result);
    return {};
}

} // namespace orrery::cli
