#pragma once

#include "engine/core/result.h"

#include <nlohmann/json.hpp>

namespace orrery {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

/// Accepts comments and trailing commas. An error names the line and column.
Result<Json> parseJson(std::string_view text);
/// The start of a value, for messages.
std::string excerpt(const Json& value);

/// On one line, with a space after each comma and colon.
std::string compactText(const OrderedJson& value);
void appendCompact(std::string& text, const OrderedJson& value);
/// As a JSON string.
void appendQuoted(std::string& text, std::string_view content);
/// Whole numbers lose their ".0". What JSON cannot hold becomes null.
OrderedJson jsonNumber(double number);

} // namespace orrery
