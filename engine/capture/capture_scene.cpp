#include "engine/capture/capture_scene.h"

#include "engine/capture/nodes/world_nodes.h"
#include "engine/core/text.h"
#include "engine/footage/footage_reader.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/sources.h"

namespace orrery {
namespace {

using namespace captured;

void setSettings(Settings& settings, const Footage& footage) {
    constexpr double mostFrames = 120;
    setWithin(settings, attr::duration, footage.length());
    if (footage.worlds.empty())
        return;
    const Cast& cast = *footage.worlds.front()->cast;
    if (cast.firstRate <= mostFrames && cast.firstRate == std::round(cast.firstRate) && cast.firstRate > 0)
        settings.set(attr::fps, cast.firstRate);
    const std::span names = cast.world.last().layerNames;
    settings.set(attr::layerNames,
                 fmt::to_string(fmt::join(names.first(std::min<std::size_t>(names.size(), layerCount)), "\n")));
}

Node topOf(const std::shared_ptr<const Footage>& footage) {
    Node top("Capture");
    top.footage = footage;
    setWithin(top, attr::captureLength, footage->length());
    const AxesOverride& axes = footage->reader->axes();
    top.set(attr::sourceFile, footage->reader->path());
    top.set(attr::sourceUnit, axes.unit.value_or(0));
    if (axes.up)
        top.set(attr::sourceUp,
                toValue(std::array{UpAxis::X, UpAxis::Y, UpAxis::Z}[static_cast<std::size_t>(*axes.up)]));
    return top;
}

} // namespace

Result<Scene> sceneOfCapture(const std::shared_ptr<const Footage>& footage) {
    Draft draft(topOf(footage));
    for (const auto& world : footage->worlds)
        addWholeWorld(draft, world);
    setSettings(draft.builder().settings(), *footage);
    return draft.builder().freeze().and_then(stampDigests);
}

Warnings warningsAbout(const Footage& footage) {
    const std::string& path = footage.reader->path();
    const std::string name = path.substr(path.rfind('/') + 1);
    Warnings warnings;
    if (footage.ending == Footage::Ending::Open)
        warnings.push_back(fmt::format("{} is cut short or is still being written, and opens as far as {} s", name,
                                       formatNumber(footage.length())));
    if (footage.ending == Footage::Ending::Stopped)
        warnings.push_back(fmt::format("{} opens only as far as {} s, at byte {} of {}: {}", name,
                                       formatNumber(footage.length()), footage.bytesRead, footage.fileSize,
                                       footage.obstacle));
    std::set<std::string> missing;
    for (const auto& world : footage.worlds)
        missing.insert(world->cast->world.last().missing.begin(), world->cast->world.last().missing.end());
    if (!missing.empty())
        warnings.push_back(fmt::format("the recorder of {} left out {}", name, fmt::join(missing, ", ")));
    std::set<std::string> unknown;
    if (!footage.worlds.empty())
        for (const auto& entry : *footage.worlds.front()->shapes)
            if (entry.second->kind == ShapeInfo::Kind::Unknown && unknown.size() < 10)
                unknown.insert(entry.second->unknown);
    if (!unknown.empty())
        warnings.push_back(fmt::format("boxes stand in for these shapes of {}: {}", name, fmt::join(unknown, ", ")));
    return warnings;
}

} // namespace orrery
