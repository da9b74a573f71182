#include "engine/capture/compare/ghost.h"

#include "engine/authoring/create.h"
#include "engine/capture/capture_files.h"
#include "engine/capture/capture_scene.h"
#include "engine/playback/simulation.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

constexpr auto nameOfHolder = "Ghost";

Result<std::shared_ptr<const Playback>> playedAlone(const Scene& capture) {
    Simulation simulation({.threads = 0});
    simulation.load(simulation.plan(capture));
    ORRERY_TRY(simulation.await(*simulation.playback(), 0));
    return simulation.playback();
}

} // namespace

std::size_t ghostHolderOf(const Playback& playback) {
    const Occurrences& occurrences = playback.occurrences();
    std::size_t capture = noIndex;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        if (occurrences[index].node->attributes.isSet(attr::ghostFile))
            return index;
        if (occurrences[index].node->footage)
            capture = std::min(capture, index);
    }
    return capture;
}

ModelSource ghostSourceOf(const Node& holder) {
    ModelSource source = ModelSource::of(holder);
    source.file = QString::fromStdString(holder.get(attr::ghostFile));
    return source;
}

Result<Scene> setGhost(const Playback& playback, const QString& file) {
    if (const std::size_t holder = ghostHolderOf(playback); holder != noIndex)
        return setAttribute(playback.scene(), playback.occurrences()[holder].node->id, attr::ghostFile,
                            file.toStdString());
    Node holder(nameOfHolder);
    holder.set(attr::ghostFile, file.toStdString());
    return addNode(playback.scene(), std::move(holder), {}).map([](const Edited& edited) { return edited.scene; });
}

Result<Scene> removeGhost(const Playback& playback) {
    const std::size_t index = ghostHolderOf(playback);
    if (index == noIndex)
        return playback.scene();
    Node holder = *playback.occurrences()[index].node;
    holder.attributes.reset(attr::ghostFile);
    holder.attributes.reset(attr::ghostStart);
    if (holder.children.empty() && holder.tracks.empty() && holder.attributes == AttributeSet())
        return removeNodes(playback.scene(), {&holder.id, 1});
    SceneBuilder draft(playback.scene());
    draft.edit(holder.id).attributes = holder.attributes;
    return draft.freeze();
}

Result<std::shared_ptr<const Playback>> playGhost(const std::shared_ptr<const Footage>& footage) {
    return sceneOfCapture(footage).and_then(playedAlone);
}

Result<std::shared_ptr<const Playback>> readGhost(const ModelSource& source, const Progress& progress,
                                                  Warnings& warnings) {
    ImportOptions options = source.options();
    options.progress = progress;
    const auto loaded = importCapture(source.file, options);
    if (!loaded)
        return fail("cannot open {}: {}", source.file.toStdString(), loaded.error().message);
    warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    return playedAlone(loaded->scene);
}

} // namespace orrery
