#include "editor/animation/key_menu.h"

#include "viewer/commands/keymap.h"
#include "viewer/qt_text.h"

#include <QMenu>

#include <algorithm>

namespace orrery {
namespace {

QString curveLabel(Ease::Curve curve) {
    QString label = toQt(Ease{curve}.name()).section('_', 0, 0);
    label[0] = label[0].toUpper();
    return label;
}

void addEases(QMenu& menu, KeyEditing& editing, const Scene& scene) {
    const std::array sideLabels{QMenu::tr("In"), QMenu::tr("Out"), QMenu::tr("In and out")};
    QMenu* family = nullptr;
    for (const Ease ease : Ease::all()) {
        if (ease == Ease{Ease::Curve::Sine})
            menu.addSeparator();
        if (ease.curve >= Ease::Curve::Sine && ease.side == Ease::Side::In)
            family = menu.addMenu(curveLabel(ease.curve));
        QAction* action = family ? family->addAction(sideLabels[static_cast<std::size_t>(ease.side)])
                          : ease.curve == Ease::Curve::Spline ? menu.addAction(QMenu::tr("Cubic spline"))
                                                              : menu.addAction(curveLabel(ease.curve));
        action->setObjectName(toQt(ease.name()));
        action->setCheckable(true);
        action->setChecked(std::ranges::all_of(editing.selection(),
                                               [&](const KeyRef& key) { return findKey(scene, key)->ease == ease; }));
        QObject::connect(action, &QAction::triggered, &editing, [&editing, ease] { editing.setEase(ease); });
    }
}

} // namespace

void addKeyCommands(QMenu& menu, KeyEditing& editing, const Scene& scene) {
    const auto add = [&](const QString& text, void (KeyEditing::*command)(), bool isEnabled) {
        menu.addAction(text, &editing, command)->setEnabled(isEnabled);
    };
    const bool hasKeys = !editing.selection().empty();
    const bool hasTangents = std::ranges::any_of(editing.selection(), [&](const KeyRef& ref) {
        const Key& key = *findKey(scene, ref);
        return key.inTangent || key.outTangent;
    });

    QMenu* eases = menu.addMenu(QMenu::tr("Ease"));
    eases->setEnabled(hasKeys);
    addEases(*eases, editing, scene);
    add(QMenu::tr("Automatic tangents"), &KeyEditing::resetTangents, hasTangents);
    menu.addSeparator();
    add(QMenu::tr("Cut\t") + shortcutText("edit.cut"), &KeyEditing::cut, hasKeys);
    add(QMenu::tr("Copy\t") + shortcutText("edit.copy"), &KeyEditing::copy, hasKeys);
    add(QMenu::tr("Paste at playhead\t") + shortcutText("edit.paste"), &KeyEditing::paste, editing.canPaste());
    add(QMenu::tr("Duplicate\t") + shortcutText("edit.duplicate"), &KeyEditing::duplicate, hasKeys);
    add(QMenu::tr("Delete\t") + shortcutText("edit.delete"), &KeyEditing::remove, hasKeys);
}

} // namespace orrery
