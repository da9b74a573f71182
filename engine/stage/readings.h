#pragma once

#include "engine/stage/stage.h"

namespace orrery {

enum class Source : std::uint8_t { Default, Authored, Keyed, Simulated };

std::string_view nameOf(Source source);

struct Reading {
    const AttributeInfo* attribute = nullptr;
    Value value;
    Source source = Source::Default;
};

/// In table order.
struct Readings : std::vector<Reading> {
    /// Null if the attribute does not apply.
    const Reading* find(const AttributeInfo& attribute) const;
};

/// The attributes that apply to an entity or are set on it, as authored.
Readings attributesOf(const Entity& entity, Owner owner);
Readings attributesOf(const Node& node);

/// Those of the node at `path` as the stage stands; the settings for the empty path.
/// A simulated position or rotation is in the parent's frame, like an authored one.
Result<Readings> attributesOf(const StageLock& lock, const Path& path);
/// For one node. Reads of several nodes at one time should share a Materialized block.
Result<Readings> attributesAt(const StageLock& lock, const Path& path, Time time);

} // namespace orrery
