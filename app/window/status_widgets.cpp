#include "app/window/status_widgets.h"

#include "engine/core/text.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QComboBox>

#include <utility>
#include <vector>

namespace orrery {
namespace {

constexpr std::size_t mostWorldsListed = 500;

/// Each world's name, and whether it is flat.
using WorldEntries = std::vector<std::pair<std::string, bool>>;

WorldEntries worldsToList(const Workspace& workspace) {
    const Playback& playback = *workspace.playback();
    const bool lists2d = !playback.worlds.back().bodies.empty() || workspace.shownWorld() == playback.worlds.size() - 1;
    WorldEntries entries;
    for (std::size_t world = 0; world < std::min(playback.worlds.size() - (lists2d ? 0 : 1), mostWorldsListed); ++world)
        entries.emplace_back(playback.nameOf(world), playback.worlds[world].id.isFlat);
    return entries;
}

void listWorlds(QComboBox& box, const WorldEntries& entries) {
    box.clear();
    box.addItem(icon("physics_root"), "All worlds");
    for (std::size_t world = 0; const auto& [name, isFlat] : entries)
        box.addItem(icon(isFlat ? "physics_root_2d" : "physics_root", theme().world(world++)), toQt(name));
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
