#pragma once

#include "engine/io/data_blocks.h"
#include "engine/io/unknown_keys.h"
#include "engine/scene/track.h"

namespace orrery {

/// From a list of keys, or from their packed form. SceneBuilder checks their order and ranges.
Result<std::vector<Key>> readKeys(JsonView keys, const AttributeInfo& attribute, BlockReader& blocks,
                                  UnknownKeys& unknown);
/// How many `readKeys` would give, without the memory that they would take.
std::size_t countKeys(JsonView keys, BlockReader& blocks);

/// On one line.
void appendKey(std::string& text, const AttributeInfo& attribute, const Key& key);
/// The packed form has a list of numbers for each field. None unless the keys differ only in their numbers.
std::optional<OrderedJson> packKeys(const KeyList& keys, BlockWriter& blocks);

} // namespace orrery
