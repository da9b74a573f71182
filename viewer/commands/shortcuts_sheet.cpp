#include "viewer/commands/shortcuts_sheet.h"

#include "viewer/commands/keymap.h"
#include "viewer/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QTextBrowser>

namespace orrery {
namespace {

struct Shortcut {
    QString section;
    QString what;
    QString how;
};

std::vector<Shortcut> gestures() {
    return {{"Viewport", "Orbit", "Middle-drag, Alt+drag"},    {"Viewport", "Pan", "The same with Shift"},
            {"Viewport", "Zoom to the cursor", "Wheel"},       {"Viewport", "Fly", "Right button, WASD QE"},
            {"Viewport", "Snap, cancel a drag", "Ctrl, Esc"},  {"Hierarchy", "Reparent, reorder", "Drag"},
            {"Hierarchy", "Link under a parent", "Ctrl+drag"}, {"Timeline", "Set the play range", "Shift+drag"},
            {"Timeline", "Zoom, pan", "Wheel, middle-drag"},   {"Inspector", "Change a number finely", "Shift+drag"}};
}

QString sheetOf(const std::vector<MenuEntry>& entries) {
    std::vector<Shortcut> lines = gestures();
    for (const auto& [menu, action] : entries)
        if (const QString id = action->objectName(); !shortcutText(id).isEmpty())
            lines.push_back({menu.section(" ▸", 0, 0), keymap().nameOf(id), shortcutText(id)});

    const std::size_t linesPerColumn = lines.size() / 3;
    QString html = "<table width=100% cellspacing=14><tr><td width=38%><table width=100%>";
    for (std::size_t index = 0, inColumn = 0; index < lines.size(); ++index, ++inColumn) {
        const Shortcut& line = lines[index];
        if (index == 0 || line.section != lines[index - 1].section) {
            if (inColumn + 6 >= linesPerColumn) {
                html += "</table></td><td><table width=100%>";
                inColumn = 0;
            }
            html += "<tr><td colspan=2 style='padding-top: 8px'><b>" + line.section + "</b></td></tr>";
        }
        html += QString("<tr><td>%1</td><td align=right style='color: %2'>%3</td></tr>")
                    .arg(line.what.toHtmlEscaped(), theme().accent.name(), line.how.toHtmlEscaped());
    }
    return html + "</table></td></tr></table>";
}

} // namespace

void showShortcutsSheet(const std::vector<MenuEntry>& entries, QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle("Shortcuts");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* sheet = new QTextBrowser;
    sheet->setFrameShape(QFrame::NoFrame);
    const auto fill = [sheet, commands = commandsAmong(entries)] { sheet->setHtml(sheetOf(commands)); };
    fill();
    QObject::connect(&keymap(), &Keymap::changed, sheet, fill);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(sheet);
    dialog->resize(980, 560);
    dialog->show();
}

} // namespace orrery
