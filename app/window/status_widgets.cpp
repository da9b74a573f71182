#include "app/window/status_widgets.h"

#include "engine/core/text.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QComboBox>

namespace orrery {
namespace {

constexpr std::size_t mostWorldsListed = 500;
constexpr std::size_t mostWarningsListed = 6;

void listWorlds(QComboBox& box, const Workspace& workspace) {
    const Playback& playback = *workspace.playback();
    box.clear();
    box.addItem(icon("physics_root"), "All worlds");
    const bool lists2d = !playback.worlds.back().bodies.empty() || workspace.shownWorld() == playback.worlds.size() - 1;
    for (std::size_t world = 0; world < std::min(playback.worlds.size() - (lists2d ? 0 : 1), mostWorldsListed); ++world)
        box.addItem(icon("physics_root", theme().world(world)), toQt(playback.nameOf(world)));
    box.setCurrentIndex(workspace.shownWorld() == noIndex ? 0 : static_cast<int>(workspace.shownWorld()) + 1);
}

void listWarnings(const Warnings& warnings, Notices& notices) {
    QStringList lines;
    for (const std::string& warning : std::span(warnings).first(std::min(warnings.size(), mostWarningsListed)))
        lines << toSentence(warning);
    if (warnings.size() > mostWarningsListed)
        lines << QString("And %1 more.").arg(warnings.size() - mostWarningsListed);
    if (!lines.isEmpty())
        notices.post("warnings", {.kind = Notice::Kind::Warning, .text = lines.join('\n')});
}

} // namespace

QWidget* worldChooser(Workspace& workspace) {
    auto* box = new QComboBox;
    box->setObjectName("world");
    box->setToolTip("The world that is shown and probed");
    box->setFocusPolicy(Qt::NoFocus);
    box->setFixedWidth(150);
    QObject::connect(&workspace, &Workspace::sceneChanged, box, [box, &workspace] { listWorlds(*box, workspace); });
    QObject::connect(box, &QComboBox::activated, &workspace, [&workspace](int index) {
        workspace.setShownWorld(index == 0 ? noIndex : static_cast<std::size_t>(index - 1));
    });
    listWorlds(*box, workspace);
    return box;
}

QWidget* warningsButton(Workspace& workspace, Notices& notices) {
    QToolButton* button = linkButton({}, "List them");
    button->setProperty("tone", "warning");
    button->hide();
    const auto list = [&workspace, &notices] { listWarnings(workspace.playback()->warnings, notices); };
    QObject::connect(button, &QToolButton::clicked, button, list);
    QObject::connect(&workspace, &Workspace::sceneReplaced, button, list);
    QObject::connect(&workspace, &Workspace::sceneChanged, button, [button, &workspace, &notices] {
        const std::size_t count = workspace.playback()->warnings.size();
        button->setText(toQt(formatCount(count, "warning", "warnings")));
        button->setVisible(count > 0);
        notices.withdraw("warnings");
    });
    return button;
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
