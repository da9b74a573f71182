#include "editor/menus/editor_menus.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace orrery {
namespace {

/// Copies stand side by side at first.
double suggestedSpacing(const Editor& editor) {
    const Picture picture = editor.viewport.picture();
    Bounds bounds;
    for (const std::size_t occurrence : picture.outlined)
        bounds.add(picture.boundsOf(occurrence));
    return bounds.isEmpty() ? 1 : bounds.size().x;
}

void askForArray(Editor& editor) {
    auto* dialog = new QDialog(editor.viewport.window());
    dialog->setWindowTitle("Array");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(dialog);
    auto* count = new QSpinBox;
    count->setRange(2, 1000);
    count->setValue(5);
    form->addRow("Count, with the original", count);
    std::array<QDoubleSpinBox*, 3> offset{};
    for (int axis = 0; QDoubleSpinBox * &box : offset) {
        box = new QDoubleSpinBox;
        box->setRange(-1e6, 1e6);
        box->setDecimals(3);
        box->setSingleStep(0.1);
        box->setSuffix(" m");
        form->addRow(QString("Step along %1").arg(QChar('X' + axis++)), box);
    }
    offset[0]->setValue(suggestedSpacing(editor));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);

    const auto result = [&editor, count, offset] {
        return array(editor.document.gestureStart(), editor.selection(), count->value(),
                     {offset[0]->value(), offset[1]->value(), offset[2]->value()});
    };
    const auto preview = [&editor, result] {
        editor.document.preview(result().map([](const Edited& edited) { return edited.scene; }));
    };
    QObject::connect(count, &QSpinBox::valueChanged, dialog, preview);
    for (QDoubleSpinBox* box : offset)
        QObject::connect(box, &QDoubleSpinBox::valueChanged, dialog, preview);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::finished, &editor.document, [&editor, result](int answer) {
        editor.document.cancelGesture();
        if (answer == QDialog::Accepted)
            editor.document.apply("Array", result());
    });
    editor.document.beginGesture("Array");
    preview();
    dialog->open();
    count->selectAll();
}

} // namespace

void fillArrangeMenu(QMenu& menu, Editor& editor) {
    editor.commands.add(menu,
                        {.text = "Drop to Surface",
                         .keys = "G",
                         .tip = "Rest the selection on what is below it",
                         .isEnabled = editor.hasSelection()},
                        [&] {
                            editor.document.apply("Drop to Surface",
                                                  dropToSurface(editor.workspace().moment()->snapshot,
                                                                editor.selection(), editor.document.keying()));
                        });
    editor.commands.add(menu,
                        {.text = "Array…", .tip = "Repeat the selection in a row", .isEnabled = editor.hasSelection()},
                        [&] { askForArray(editor); });
    for (int axis = 0; axis < 3; ++axis) {
        menu.addSeparator();
        for (const auto& [name, edge] :
             {std::pair("Minimum", Edge::Min), {"Centre", Edge::Centre}, {"Maximum", Edge::Max}})
            editor.commands.add(menu,
                                {.text = QString("Align %1 %2").arg(QChar('X' + axis), name),
                                 .tip = "With the node that was selected last",
                                 .isEnabled = [&] { return editor.selection().size() > 1; }},
                                [&editor, axis, to = edge] {
                                    editor.document.apply("Align", align(editor.workspace().moment()->snapshot,
                                                                         editor.selection(), axis, to,
                                                                         editor.document.keying()));
                                });
    }
}

} // namespace orrery
