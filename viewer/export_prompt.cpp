#include "viewer/export_prompt.h"

#include <QFileDialog>

#include <utility>

namespace orrery {
namespace {

constexpr auto lastFolder = "lastExportFolder";

} // namespace

void askWhereToExport(QWidget& window, const ExportPrompt& prompt,
                      std::function<void(const QString& path, std::size_t kind)> chosen) {
    QStringList filters;
    for (const FileKind& kind : prompt.kinds)
        filters << kind.name + " (*." + kind.suffix + ')';
    const QString last = window.property(lastFolder).toString();
    auto* dialog = new QFileDialog(&window, prompt.title, last.isEmpty() ? prompt.folder : last);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(prompt.kinds.front().suffix);
    dialog->selectFile(prompt.baseName + '.' + prompt.kinds.front().suffix);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog, filters, kinds = prompt.kinds](const QString& filter) {
                         if (const qsizetype index = filters.indexOf(filter); index >= 0)
                             dialog->setDefaultSuffix(kinds[static_cast<std::size_t>(index)].suffix);
                     });
    QObject::connect(
        dialog, &QDialog::finished, dialog, [dialog, filters, &window, chosen = std::move(chosen)](int answer) {
            dialog->deleteLater();
            if (answer != QDialog::Accepted)
                return;
            const QString path = dialog->selectedFiles().constFirst();
            window.setProperty(lastFolder, QFileInfo(path).path());
            chosen(path,
                   static_cast<std::size_t>(std::max<qsizetype>(filters.indexOf(dialog->selectedNameFilter()), 0)));
        });
    dialog->open();
}

BackgroundJob exportJob(const QString& topic, const QString& path, std::function<Status(const Progress&)> work) {
    const QString name = QFileInfo(path).fileName();
    return {topic, "Exporting " + name, "Exported " + name + '.', std::move(work)};
}

} // namespace orrery
