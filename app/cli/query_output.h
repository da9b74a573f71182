#pragma once

#include "engine/io/json/json.h"
#include "engine/playback/queries/query.h"

/// The answer to a query, whose targets are occurrences.
namespace orrery::cli {

OrderedJson answerAsJson(const Playback& playback, const Query& query, const QueryResult& result);
/// Each line starts with `indent`.
void printAnswer(const Playback& playback, const Query& query, const QueryResult& result, std::string_view indent = {});

} // namespace orrery::cli
