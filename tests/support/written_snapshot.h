#pragma once

#include "engine/snapshot/snapshot_json.h"
#include "tests/support/checks.h"

namespace orrery::test {

inline OrderedJson writtenJson(const SceneSnapshot& snapshot) {
    std::string text;
    must(writeJson(snapshot, [&](std::string_view piece) {
        text += piece;
        return Status();
    }));
    return OrderedJson::parse(text);
}

} // namespace orrery::test
