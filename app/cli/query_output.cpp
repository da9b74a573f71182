#include "app/cli/query_output.h"

#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"

namespace orrery::cli {

OrderedJson answerAsJson(const Playback& playback, const Query& query, const QueryResult& result) {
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
    return json;
}

void printAnswer(const Playback& playback, const Query& query, const QueryResult& result, std::string_view indent) {
    const bool isCast = traitsOf(query.kind).isCast();
    const auto place = [&](double distance) { return isCast ? fmt::format(" at {} m", formatNumber(distance)) : ""; };
    if (result.hits.empty())
        printLine("{}no hit", indent);
    for (const Hit& hit : result.hits) {
        printLine("{}hit {}{}{}, in world {}", indent, hit.isTerrain ? "the terrain " : "", playback.pathOf(hit.target),
                  place(hit.distance), playback.nameOf(playback.worldOf(hit.target)));
        if (isCast) {
            printLine("{}  point   {}", indent, formatVector(hit.point));
            printLine("{}  normal  {}", indent, formatVector(hit.normal));
        }
    }
    for (const Skipped& skipped : result.skipped)
        printLine("{}skipped {}{}: {}", indent, playback.pathOf(skipped.target), place(skipped.distance),
                  explain(playback, query, skipped));
}

} // namespace orrery::cli
