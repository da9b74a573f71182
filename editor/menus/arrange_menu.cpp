#include "editor/menus/editor_menus.h"
#include "engine/authoring/transform.h"

namespace orrery {

void fillArrangeMenu(QMenu& menu, Editor& editor) {
    editor.commands.add(menu,
                        {.id = "edit.drop_to_surface",
                         .text = "Drop to Surface",
                         .keys = "G",
                         .tip = "Rest the selection on what is below it",
                         .isEnabled = editor.hasSelection()},
                        [&] {
                            editor.document.apply("Drop to Surface",
                                                  dropToSurface(editor.workspace().moment()->tableau,
                                                                editor.selection(), editor.document.keying()));
                        });
    editor.commands.add(menu,
                        {.id = "edit.array",
                         .text = "Array…",
                         .tip = "Repeat the selection in a row",
                         .isEnabled = editor.hasSelection()},
                        [&] { askForArray(editor); });
    for (int axis = 0; axis < 3; ++axis) {
        menu.addSeparator();
        for (const auto& [id, name, edge] : {std::tuple("min", "Minimum", Edge::Min),
                                             {"centre", "Centre", Edge::Centre},
                                             {"max", "Maximum", Edge::Max}})
            editor.commands.add(menu,
                                {.id = QString("edit.align_%1_%2").arg(QChar('x' + axis), id),
                                 .text = QString("Align %1 %2").arg(QChar('X' + axis), name),
                                 .tip = "With the node that was selected last",
                                 .isEnabled = [&] { return editor.selection().size() > 1; }},
                                [&editor, axis, to = edge] {
                                    editor.document.apply("Align", align(editor.workspace().moment()->tableau,
                                                                         editor.selection(), axis, to,
                                                                         editor.document.keying()));
                                });
    }
}

} // namespace orrery
