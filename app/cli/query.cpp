#include "engine/simulation/query.h"

#include "app/cli/commands.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"

namespace orrery::cli {
namespace {

void printJson(const Playback& playback, const Query& query, const QueryResult& result) {
    OrderedJson json{{"any", !result.hits.empty()}, {"hits", OrderedJson::array()}, {"skipped", OrderedJson::array()}};
    for (const Hit& hit : result.hits) {
        OrderedJson row{{"path", hit.isTerrain ? OrderedJson() : OrderedJson(playback.pathOf(hit.target))},
                        {"world", playback.nameOf(playback.worldOf(hit.target))}};
        if (traitsOf(query.kind).isCast()) {
            row["point"] = toJson(hit.point);
            row["normal"] = toJson(hit.normal);
            row["distance"] = jsonNumber(hit.distance);
        }
        json["hits"].push_back(std::move(row));
    }
    for (const Skipped& skipped : result.skipped)
        json["skipped"].push_back({{"path", playback.pathOf(skipped.target)},
                                   {"reason", nameOf(skipped.reason)},
                                   {"distance", jsonNumber(skipped.distance)},
                                   {"explanation", explain(playback, query, skipped)}});
    fmt::print("{}\n", compactText(json));
}

void printText(const Playback& playback, const Query& query, const QueryResult& result) {
    const bool isCast = traitsOf(query.kind).isCast();
    const auto place = [&](double distance) { return isCast ? fmt::format(" at {} m", formatNumber(distance)) : ""; };
    if (result.hits.empty())
        fmt::print("no hit\n");
    for (const Hit& hit : result.hits) {
        fmt::print("hit {}{}{}, in world {}\n", hit.isTerrain ? "the terrain " : "", playback.pathOf(hit.target),
                   place(hit.distance), playback.nameOf(playback.worldOf(hit.target)));
        if (isCast)
            fmt::print("  point   {}\n  normal  {}\n", formatVector(hit.point), formatVector(hit.normal));
    }
    for (const Skipped& skipped : result.skipped)
        fmt::print("skipped {}{}: {}\n", playback.pathOf(skipped.target), place(skipped.distance),
                   explain(playback, query, skipped));
}

} // namespace

Status run(Stage& stage, const CommonOptions& common, const QueryOptions& options) {
    ORRERY_TRY(courseOf(options.query));
    const auto playback = stage.lock().playback();
    const auto world = chosenWorld(*playback, options.world);
    ORRERY_TRY(world);
    const auto moment = momentAt(stage, options.time);
    ORRERY_TRY(moment);
    const auto result = runQuery(**moment, options.query, *world);
    ORRERY_TRY(result);
    (common.json ? printJson : printText)(*playback, options.query, *result);
    return {};
}

} // namespace orrery::cli
