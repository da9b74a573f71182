#include "tests/portable/example_hashes.h"

#include "engine/io/opening/opening.h"
#include "engine/io/overrides.h"
#include "engine/recording/verification.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/script/behaviours.h"

#include <QDir>

namespace orrery::test {

Result<std::string> exampleHashes() {
    const SimulationOptions options = withLua();
    std::string lines;
    for (const QFileInfo& file : QDir("resources/examples").entryInfoList({"*.orrery"})) {
        const std::string example = file.baseName().toStdString();
        const auto scene = openScene(file.filePath()).and_then([](const LoadedScene& loaded) {
            return applyOverride(loaded.scene, "/:physics_backend=builtin");
        });
        ORRERY_TRY(scene);
        for (const WorldPlan& world : planWorlds(*scene, options.backends, options.behaviours).worlds) {
            if (world.bodies.empty() || world.def->backend.name != "builtin")
                continue;
            const auto run = verify(world.def, scene->settings().get(attr::duration));
            ORRERY_TRY(run);
            if (run->stop || run->repeated || run->resumed)
                return fail("{}: {}", example, run->stop.value_or("a world does not repeat"));
            lines += fmt::format("{} {} {}\n", run->hashes.back().hex(), example, worldName(*scene, world.id));
        }
    }
    return lines;
}

} // namespace orrery::test
