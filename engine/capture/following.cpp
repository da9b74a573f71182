#include "engine/capture/following.h"

#include "engine/capture/growth.h"
#include "engine/footage/footage_reader.h"
#include "engine/plan/plan.h"

namespace orrery {
namespace {

using Deadline = std::chrono::steady_clock::time_point;

constexpr std::uint64_t bytesBetweenLooks = 4 << 20;

/// Null if there is none yet.
Result<std::shared_ptr<FootageReader>> currentReaderOf(const Node& top, FileAccess& access) {
    auto known = top.footage ? top.footage->reader : nullptr;
    if (known && !known->isOutdated())
        return known;
    const ModelSource source = ModelSource::of(top);
    ORRERY_TRY(access.admit(source.file));
    return footageOnceBegun(source).map([](const auto& footage) { return footage ? footage->reader : nullptr; });
}

Result<Scene> readOn(const Scene& scene, NodeId top, FileAccess& access, Deadline deadline) {
    const auto reader = currentReaderOf(scene.node(top), access);
    ORRERY_TRY(reader);
    if (!*reader)
        return scene;
    while ((*reader)->advance(bytesBetweenLooks) < 1 && std::chrono::steady_clock::now() < deadline) {
    }
    const auto footage = (*reader)->footage();
    Warnings ofAbsentNodes; // They may be yet to come, and nothing of the user's is lost.
    return footage == scene.node(top).footage ? scene : withFootage(scene, top, footage, ofAbsentNodes);
}

void prepareShapes(CaptureNews& news) {
    const Plan plan = planWorlds(news.scene, Backends::discover());
    news.timeline = plan.timeline;
    for (const WorldPlan& world : plan.worlds)
        if (world.casting)
            for (const BodyDef& body : world.def->bodies)
                news.colliders.push_back(cook(body.collider));
}

} // namespace

CaptureNews followCaptures(const Scene& scene, std::span<const NodeId> tops, FileAccess& access,
                           std::chrono::milliseconds patience) {
    const Deadline deadline = std::chrono::steady_clock::now() + patience;
    CaptureNews news{scene};
    for (const NodeId top : tops) {
        if (!news.scene.find(top))
            continue;
        if (const auto longer = readOn(news.scene, top, access, deadline))
            news.scene = *longer;
        else
            news.failures.emplace(top, longer.error());
    }
    if (news.scene.versions().topology != scene.versions().topology)
        prepareShapes(news);
    return news;
}

Result<std::shared_ptr<const Footage>> footageOnceBegun(const ModelSource& source) {
    const ImportOptions options = source.options();
    const auto reader = FootageReader::open(source.file.toStdString(), {options.unit, options.up});
    ORRERY_TRY(reader);
    while ((*reader)->advance(bytesBetweenLooks) < 1 && (*reader)->footage()->length() == 0) {
    }
    const auto footage = (*reader)->footage();
    if (footage->length() == 0 && footage->ending == Footage::Ending::Open)
        return nullptr;
    if (footage->worlds.empty())
        return fail("{}", footage->obstacle.empty() ? "no physics was recorded in it" : footage->obstacle);
    return footage;
}

} // namespace orrery
