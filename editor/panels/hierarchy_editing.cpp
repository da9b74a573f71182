#include "editor/panels/hierarchy_editing.h"

#include "engine/authoring/structure.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/edits.h"

namespace orrery {

void enableEditing(HierarchyPanel& panel, Document& document) {
    QObject::connect(&panel.model(), &HierarchyModel::renameRequested, &document,
                     [&](const Path& path, const QString& name) {
                         document.apply("Rename", rename(document.scene(), path.back(), name.trimmed().toStdString()));
                     });
    QObject::connect(
        &panel.view(), &HierarchyView::switchClicked, &document,
        [&](const Path& path, const AttributeInfo* flag) { toggleFlag(document, std::span(path).last(1), *flag); });
    QObject::connect(&panel.view(), &HierarchyView::dropped, &document,
                     [&](const std::vector<Path>& paths, const Path& parent, std::size_t index, bool asLink) {
                         if (asLink)
                             document.apply("Link", link(document.scene(), paths, parent, index));
                         else if (std::ranges::find(paths, parent) == paths.end()) // Else the drag went nowhere.
                             document.apply("Move in Hierarchy",
                                            reparent(document.scene(), paths, parent, index, document.keying().time));
                     });
}

void toggleFlag(Document& document, std::span<const NodeId> nodes, const AttributeInfo& flag) {
    const bool on = !std::get<bool>(editableValue(document.scene().node(nodes.back()), flag, document.keying().time));
    const auto labels = &flag == &attr::visible ? std::array{"Hide", "Show"} : std::array{"Unlock", "Lock"};
    document.apply(labels[on],
                   setValues(document.scene(), nodes, flag, [on](const Value&) { return on; }, document.keying()));
}

} // namespace orrery
