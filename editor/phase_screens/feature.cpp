#include "editor/phase_screens/feature.h"

#include "editor/phase_screens/phase_screens.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/look.h"
#include "viewer/inspector/inspector.h"

#include <QMainWindow>

namespace orrery {

void addPhaseScreens(FeatureHost& host, Editor& editor) {
    QAction* choose =
        host.commands.addAfter("edit.delete_material",
                               {.id = "edit.add_phase_screen",
                                .text = "Phase Screen from Image…",
                                .tip = "Give the selected shapes a height map, from a greyscale image",
                                .buttonText = "Phase screen…",
                                .isEnabled = [&] { return editor.current() && editor.current()->hasShape(); }},
                               [&editor, &window = host.window] { choosePhaseScreen(editor, window); });
    const auto hasScreen = [&] {
        return editor.current() && editor.current()->attributes.isSet(attr::phaseScreenHeights);
    };
    QAction* remove = host.commands.addAfter("edit.add_phase_screen",
                                             {.id = "edit.remove_phase_screen",
                                              .text = "Remove Phase Screen",
                                              .buttonText = "Remove",
                                              .isEnabled = hasScreen},
                                             [&] { removePhaseScreen(editor); });
    host.inspector.addSectionAction(Inspector::Subject::Nodes, attr::material.section, choose);
    host.inspector.addSectionAction(Inspector::Subject::Nodes, attr::phaseScreenHeights.section, remove);
}

} // namespace orrery
