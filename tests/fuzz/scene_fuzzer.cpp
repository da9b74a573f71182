#include "engine/io/json/json.h"
#include "engine/io/scene_format.h"
#include "engine/timeline/timeline.h"

#include <cstdint>
#include <cstdlib>

namespace orrery {
namespace {

void require(bool holds, std::string_view claim) {
    if (!holds) {
        fmt::print(stderr, "It is not so that {}\n", claim);
        std::abort();
    }
}

/// Whatever the library's own parser accepts must mean the same here.
void compareParsers(std::string_view text) {
    const auto ours = parseJson(text);
    if (!ours)
        return;
    const Json theirs = Json::parse(text, nullptr, false, true);
    require(theirs.is_discarded() || theirs == *ours, "both parsers read the same value");
}

void exercise(std::string_view text) {
    compareParsers(text);
    const auto loaded = readScene(text);
    if (!loaded)
        return;
    const std::string saved = writeScene(loaded->scene);
    const auto reloaded = readScene(saved);
    require(reloaded.has_value(), reloaded ? "" : "a saved scene opens: " + reloaded.error().message);
    require(writeScene(reloaded->scene) == saved, "a reopened scene saves to the same bytes");
    const Timeline timeline(loaded->scene);
}

} // namespace
} // namespace orrery

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    orrery::exercise({reinterpret_cast<const char*>(data), size});
    return 0;
}
