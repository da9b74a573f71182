#include "viewer/inspector/inspector_header.h"

#include "engine/authoring/structure.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/icons.h"
#include "viewer/inspector/typed_text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>

#include <utility>

namespace orrery {
namespace {

constexpr QSize iconSize(16, 16);

} // namespace

InspectorHeader::InspectorHeader(Workspace& workspace)
    : workspace_(workspace), icon_(new QLabel), name_(new QLineEdit), title_(plainLabel({}, "heading")),
      path_(new ElidedLabel("dim")), world_(new ElidedLabel),
      paths_(linkButton({}, "Every path on which this node occurs")) {
    icon_->setFixedSize(iconSize); // Otherwise each new picture would lay out the window again.
    name_->setObjectName("name");
    name_->setFocusPolicy(Qt::ClickFocus);
    title_->setMinimumHeight(name_->sizeHint().height());
    paths_->setObjectName("paths");
    paths_->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(this);
    paths_->setMenu(menu);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 0, 8, 6);
    grid->setVerticalSpacing(3);
    grid->addWidget(icon_, 0, 0);
    grid->addWidget(name_, 0, 1);
    grid->addWidget(title_, 0, 1);
    grid->addWidget(paths_, 0, 2);
    grid->addWidget(path_, 1, 0, 1, 3);
    grid->addWidget(world_, 2, 0, 1, 3);
    grid->setColumnStretch(1, 1);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listPaths(*menu); });
    onTyped(*name_, *this, [this](const QString& name) {
        if (!named_.empty())
            emit renamed(Path(named_), name);
        refresh();
    });
    connect(&workspace, &Workspace::sceneChanged, this, &InspectorHeader::refresh);
    connect(&workspace.selection(), &Selection::changed, this, &InspectorHeader::refresh);
    refresh();
}

void InspectorHeader::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void InspectorHeader::refresh() {
    const Scene& scene = workspace_.scene();
    const Path path = workspace_.selection().current();
    const std::size_t count = workspace_.selection().paths().size();
    const Node* node = path.empty() ? nullptr : &scene.node(path.back());
    if (std::exchange(named_, path) != path || count != 1)
        name_->setModified(false);

    icon_->setPixmap(icon(node ? iconNameOf(*node) : "settings").pixmap(iconSize, devicePixelRatioF()));
    name_->setVisible(count == 1);
    title_->setVisible(count != 1);
    title_->setText(node ? QString("%1 selected").arg(count) : "Scene settings");
    path_->setFullText(node ? toQt(formatPath(scene, path)) : "Select a node to see its attributes.");
    world_->setVisible(node != nullptr);
    const bool hasOtherPaths = count == 1 && occursElsewhere(scene, path);
    const std::size_t occurrences = hasOtherPaths ? workspace_.occurrences().ofNode(path.back()).size() : 0;
    paths_->setVisible(occurrences > 1);
    paths_->setText(QString("%1 paths").arg(occurrences));
    if (!node)
        return;

    showUnlessTyping(*name_, toQt(node->name));
    const std::size_t world = workspace_.playback()->worldOf(workspace_.occurrences().find(path));
    const std::size_t parents = scene.parentsOf(node->id).size();
    const WorldDef& def = *workspace_.playback()->worlds[world].def;
    const bool isOfCapture = def.isCaptured() && recordedAs(scene, node->id) != Recorded::No;
    world_->setFullText(toQt(isOfCapture ? "Recorded from " + def.backend.name + "  ·  fork it to edit"
                                         : "World " + workspace_.playback()->nameOf(world)) +
                        (parents > 1 ? QString("  ·  shared by %1").arg(parents) : QString()));
    if (const QString style = "QLabel { color: " + theme().world(world).name() + " }"; style != world_->styleSheet())
        world_->setStyleSheet(style);
}

void InspectorHeader::listPaths(QMenu& menu) {
    constexpr std::size_t longestList = 500;
    menu.clear();
    const Path current = workspace_.selection().current();
    if (current.empty())
        return;
    const auto all = workspace_.occurrences().ofNode(current.back());
    for (const std::size_t occurrence : std::span(all).first(std::min(all.size(), longestList))) {
        const Path path = workspace_.occurrences().pathOf(occurrence);
        QAction* action = menu.addAction(icon("dot", theme().world(workspace_.playback()->worldOf(occurrence))),
                                         toQt(formatPath(workspace_.scene(), path)).replace('&', "&&"));
        connect(action, &QAction::triggered, this, [this, path] { workspace_.selection().set({path}); });
        if (path == current)
            menu.setDefaultAction(action);
    }
    if (all.size() > longestList)
        menu.addAction(QString("and %1 more").arg(all.size() - longestList))->setEnabled(false);
}

} // namespace orrery
