#include "editor/panels/feature.h"

#include "editor/panels/hierarchy_editing.h"
#include "editor/panels/inspector_editing.h"
#include "viewer/timeline/timeline_panel.h"

#include <QDockWidget>
#include <QUndoView>

namespace orrery {
namespace {

/// It takes no focus, so the script editor would not learn that it is being left.
class HistoryView final : public QUndoView {
public:
    explicit HistoryView(Document& document) : QUndoView(&document.history()), document_(document) {
        setEmptyLabel("Start");
        setFocusPolicy(Qt::NoFocus);
        connect(&document, &Document::stateChanged, this, [this] { setDisabled(document_.isHeld()); });
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        document_.settle();
        QUndoView::mousePressEvent(event);
    }

private:
    Document& document_;
};

void addHierarchy(FeatureHost& host, Editor& editor, HierarchyPanel& hierarchy) {
    enableEditing(hierarchy, editor.document);
    QDockWidget& dock = host.addDock("panel.hierarchy", "Hierarchy", &hierarchy, Qt::LeftDockWidgetArea);
    host.commands.add(host.menus.edit, {.id = "edit.find", .text = "&Find", .keys = "Ctrl+F", .icon = "search"}, [&] {
        bringForward(dock);
        hierarchy.startSearch();
    });
    host.commands.addAfter(
        "edit.paste", {.id = "edit.rename", .text = "Rename", .keys = "F2", .isEnabled = editor.hasSelection()}, [&] {
            bringForward(dock);
            hierarchy.view().renameCurrent();
        });
}

void addInspector(FeatureHost& host, Editor& editor) {
    Inspector& inspector = host.inspector;
    enableEditing(inspector, editor.document);
    host.addDock("panel.inspector", host.inspectorDock, Qt::RightDockWidgetArea);
    inspector.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);

    using enum Inspector::Subject;
    inspector.addSectionAction(Nodes, "Look", host.commands.action("edit.new_material"));
    inspector.addSectionAction(Nodes, "Body", host.commands.action("physics.remove_body"));
    inspector.addSectionAction(Material, "Material", host.commands.action("edit.delete_material"));
}

} // namespace

void addBasicPanels(FeatureHost& host, Editor& editor, HierarchyPanel& hierarchy) {
    addHierarchy(host, editor, hierarchy);
    host.addDock("panel.history", "History", new HistoryView(editor.document), Qt::LeftDockWidgetArea).hide();
    addInspector(host, editor);
    host.addDock("panel.timeline", "Timeline", &host.timeline, Qt::BottomDockWidgetArea);
}

} // namespace orrery
