#include "editor/menus/editor_menus.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QSettings>

namespace orrery {
namespace {

void addShadings(QMenu& menu, Commands& commands, Viewport& viewport) {
    static constexpr const char* setting = "view/shading";
    const auto add = [&](const Command& command, Shading shading) {
        commands.addToggle(
            menu, command, [&viewport, shading] { return viewport.shading() == shading; },
            [&viewport, shading, name = toQt(command.icon)](bool on) {
                QSettings().setValue(setting, on ? name : QString());
                viewport.setShading(on ? shading : Shading::Shaded);
            });
        if (QSettings().value(setting) == toQt(command.icon))
            viewport.setShading(shading);
    };
    add({.id = "view.shaded", .text = "&Shaded", .keys = "Z", .icon = "shaded", .tip = "With materials and lights"},
        Shading::Shaded);
    add({.id = "view.wireframe", .text = "&Wireframe", .keys = "Shift+Z", .icon = "wireframe", .tip = "Edges alone"},
        Shading::Wireframe);
    add({.id = "view.xray", .text = "&X-Ray", .keys = "Alt+Z", .icon = "xray", .tip = "See through everything"},
        Shading::XRay);
}

void fillCameraMenu(QMenu& menu, Editor& editor) {
    Navigator& navigator = editor.viewport.navigator();
    const auto cameras = [&editor] { return editor.workspace().playback()->timeline->cameras(); };
    editor.commands.addToggle(
        menu,
        {.id = "view.look_through_camera",
         .text = "Look through Camera",
         .keys = "0",
         .tip = "The selected camera, or the first",
         .isEnabled = [cameras] { return !cameras().empty(); }},
        [&] { return !navigator.camera().empty(); },
        [&editor, &navigator, cameras](bool on) {
            const bool isSelected = editor.current() && editor.current()->type == NodeType::Camera;
            const Path camera =
                isSelected ? editor.selection().back() : editor.workspace().occurrences().pathOf(cameras().front());
            navigator.lookThrough(on ? camera : Path());
        });
    editor.commands.add(menu,
                        {.id = "view.set_camera_from_view",
                         .text = "Set Camera from View",
                         .keys = "Ctrl+0",
                         .tip = "Move the selected camera here, or add one"},
                        [&editor] { setCameraFromView(editor); });
    menu.addSeparator();
    const qsizetype fixedEntries = menu.actions().size();
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&editor, &menu, &navigator, cameras, fixedEntries] {
        constexpr std::size_t longestList = 30;
        editor.commands.refresh();
        qDeleteAll(menu.actions().mid(fixedEntries));
        for (const std::size_t camera : cameras().first(std::min(cameras().size(), longestList))) {
            const Path path = editor.workspace().occurrences().pathOf(camera);
            menu.addAction(toQt(formatPath(editor.scene(), path)).replace('&', "&&"), &menu,
                           [&editor, &navigator, path] {
                               if (editor.scene().contains(path))
                                   navigator.lookThrough(path);
                           });
        }
    });
}

} // namespace

QMenu& fillViewMenu(QMenu& menu, QMenu& overlays, Editor& editor) {
    Commands& commands = editor.commands;
    Navigator& navigator = editor.viewport.navigator();
    commands.add(menu, {.id = "view.frame_selection", .text = "&Frame Selection", .keys = "F", .icon = "frame"},
                 [&editor] { editor.viewport.frameSelection(); });
    commands.add(menu, {.id = "view.frame_all", .text = "Frame &All", .keys = "Shift+F"},
                 [&editor] { editor.viewport.frameAll(); });
    commands.addToggle(
        menu,
        {.id = "view.follow_selection",
         .text = "Follow S&election",
         .keys = "Ctrl+Shift+F",
         .tip = "The view moves with what is selected now",
         .isEnabled = [&] { return !editor.selection().empty() || !navigator.followed().empty(); }},
        [&] { return !navigator.followed().empty(); },
        [&](bool on) { navigator.follow(on ? editor.selection() : std::vector<Path>()); });
    menu.addSeparator();
    for (const auto& [id, name, keys, direction] : {std::tuple("view.front", "Front", "1", Vec3(0, 0, 1)),
                                                    {"view.back", "Back", "Ctrl+1", {0, 0, -1}},
                                                    {"view.right", "Right", "3", {1, 0, 0}},
                                                    {"view.left", "Left", "Ctrl+3", {-1, 0, 0}},
                                                    {"view.top", "Top", "7", {0, 1, 0}},
                                                    {"view.bottom", "Bottom", "Ctrl+7", {0, -1, 0}}})
        commands.add(menu, {.id = id, .text = name, .keys = keys},
                     [&navigator, side = direction] { navigator.lookFrom(side); });
    commands.addToggle(
        menu, {.id = "view.orthographic", .text = "&Orthographic", .keys = "5"},
        [&] { return navigator.isOrthographic(); }, [&](bool on) { navigator.setOrthographic(on); });
    QObject::connect(&menu, &QMenu::aboutToShow, &commands, &Commands::refresh);
    menu.addSeparator();

    addShadings(menu, commands, editor.viewport);
    menu.addSeparator();

    QMenu& cameras = *menu.addMenu("&Camera");
    fillCameraMenu(cameras, editor);
    menu.addMenu(&overlays);
    menu.addSeparator();
    commands.addToggle(
        menu, {.id = "view.light_theme", .text = "&Light Theme"}, [] { return !theme().isDark; },
        [](bool light) {
            QSettings().setValue("window/light", light);
            applyTheme(!light);
        });
    return cameras;
}

} // namespace orrery
