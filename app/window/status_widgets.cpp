#include "app/window/status_widgets.h"

#include "engine/core/text.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QAbstractItemView>
#include <QComboBox>

#include <utility>
#include <vector>

namespace orrery {
namespace {

constexpr std::size_t mostWorldsListed = 500;
constexpr int widestList = 480;

struct WorldEntry {
    std::string name;
    std::string_view iconName;
    std::string engine; // Of a captured one.

    bool operator==(const WorldEntry&) const = default;
};
using WorldEntries = std::vector<WorldEntry>;

WorldEntry entryOf(const Playback& playback, std::size_t world) {
    const WorldDef& def = *playback.worlds[world].def;
    if (def.isCaptured())
        return {playback.nameOf(world), "capture", def.backend.name};
    return {playback.nameOf(world), def.isFlat ? "physics_root_2d" : "physics_root"};
}

WorldEntries worldsToList(const Workspace& workspace) {
    const Playback& playback = *workspace.playback();
    const bool lists2d = !playback.worlds.back().bodies.empty() || workspace.shownWorld() == playback.worlds.size() - 1;
    WorldEntries entries;
    for (std::size_t world = 0; world < std::min(playback.worlds.size() - (lists2d ? 0 : 1), mostWorldsListed); ++world)
        entries.push_back(entryOf(playback, world));
    return entries;
}

void listWorlds(QComboBox& box, const WorldEntries& entries) {
    box.clear();
    box.addItem(icon("physics_root"), "All worlds");
    for (std::size_t world = 0; const auto& [name, iconName, engine] : entries)
        box.addItem(icon(iconName, theme().world(world++)), toQt(engine.empty() ? name : name + "  ·  " + engine));
    box.view()->setMinimumWidth(std::min(box.view()->sizeHintForColumn(0) + 24, widestList));
}

} // namespace

QWidget* worldChooser(Workspace& workspace) {
    auto* box = new QComboBox;
    box->setObjectName("world");
    box->setToolTip("The world that is shown and probed");
    box->setFocusPolicy(Qt::NoFocus);
    box->setFixedWidth(150);
    auto follow = [box, &workspace, listed = std::pair<WorldEntries, bool>()]() mutable {
        if (const std::pair now(worldsToList(workspace), theme().isDark); std::exchange(listed, now) != now)
            listWorlds(*box, now.first);
        box->setCurrentIndex(workspace.shownWorld() == noIndex ? 0 : static_cast<int>(workspace.shownWorld()) + 1);
    };
    follow();
    QObject::connect(&workspace, &Workspace::sceneChanged, box, follow);
    QObject::connect(box, &QComboBox::activated, &workspace, [&workspace](int index) {
        workspace.setShownWorld(index == 0 ? noIndex : static_cast<std::size_t>(index - 1));
    });
    return box;
}

QWidget* sceneSummary(Workspace& workspace) {
    QLabel* label = plainLabel({}, "dim");
    QObject::connect(&workspace, &Workspace::sceneChanged, label, [label, &workspace] {
        std::size_t bodies = 0;
        for (const PlayedWorld& world : workspace.playback()->worlds)
            bodies += world.bodies.size();
        label->setText(toQt(formatCount(workspace.scene().nodes().size(), "node", "nodes") + "  ·  " +
                            formatCount(bodies, "body", "bodies")));
    });
    return label;
}

} // namespace orrery
