#include "editor/files/file_prompts.h"

#include "engine/io/import_formats.h"
#include "engine/io/scene_files.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include <utility>

namespace orrery {
namespace {

constexpr auto scenePatterns = "*.orrery";

/// Some desktops' dialogs tell letter cases apart.
QString patternsOf(const QStringList& suffixes) {
    QStringList patterns;
    for (const QString& suffix : suffixes)
        patterns << "*." + suffix << "*." + suffix.toUpper();
    return patterns.join(' ');
}

QFileDialog* newReadDialog(QWidget& window, const QString& title, const QString& folder, bool withScenes = true) {
    QStringList filters;
    QStringList models;
    QStringList others;
    for (const ImportFormat& format : importFormats()) {
        models << patternsOf(format.suffixes);
        if (format.name.isEmpty())
            others << models.back();
        else
            filters << QString("%1 (%2)").arg(format.name, models.back());
    }
    filters << QString("Other models (%1)").arg(others.join(' '));
    filters.prepend(QString("Models (%1)").arg(models.join(' ')));
    if (withScenes)
        filters = QStringList{QString("Scenes, models and captures (%1 %2)").arg(scenePatterns, models.join(' ')),
                              QString("Orrery scenes (%1)").arg(scenePatterns)} +
                  filters;
    auto* dialog = new QFileDialog(&window, title, folder, (filters << "All files (*)").join(";;"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    return dialog;
}

/// Without buttons. The detail stays plain text, which an informative text would not.
QMessageBox* newQuestion(QWidget& window, const QString& title, const QString& text, const QString& detail) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, text + "\n\n" + detail, QMessageBox::NoButton, &window);
    box->setTextFormat(Qt::PlainText);
    return box;
}

} // namespace

void FilePrompts::askAboutChanges(const QString& name, std::function<void()> save, std::function<void()> discard) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Unsaved Changes", QString("Save the changes to “%1”?").arg(name),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box->setTextFormat(Qt::PlainText);
    box->setDefaultButton(QMessageBox::Save);
    box->button(QMessageBox::Discard)->setText("&Discard"); // Some desktops would call it "Close without Saving".
    show(box, [save = std::move(save), discard = std::move(discard)](int answer) {
        if (answer == QMessageBox::Save)
            save();
        else if (answer == QMessageBox::Discard)
            discard();
    });
}

void FilePrompts::askAboutConflict(const QString& name, const QString& copyName, std::function<void()> keepBoth,
                                   std::function<void()> overwrite) {
    QMessageBox* box = newQuestion(
        window_, "Changed on Disk", QString("Another window or program has changed “%1”.").arg(name),
        QString("Keep Both saves your version as “%1”.\nOverwrite discards the other version.").arg(copyName));
    box->setDefaultButton(box->addButton("&Keep Both", QMessageBox::AcceptRole));
    box->addButton("&Overwrite", QMessageBox::DestructiveRole);
    box->addButton(QMessageBox::Cancel);
    show(box, [box, keepBoth = std::move(keepBoth), overwrite = std::move(overwrite)](int /*answer*/) {
        if (const auto role = box->buttonRole(box->clickedButton()); role == QMessageBox::AcceptRole)
            keepBoth();
        else if (role == QMessageBox::DestructiveRole)
            overwrite();
    });
}

void FilePrompts::askToRead(const QString& reader, const QStringList& files, std::function<void(bool)> answered) {
    constexpr qsizetype mostListed = 8;
    const QString text = QString("%1 wants to read %2 outside its folder:")
                             .arg(reader.isEmpty() ? "This scene" : "“" + reader + "”",
                                  files.size() == 1 ? "a file" : QString("%1 files").arg(files.size()));
    QStringList lines = files.mid(0, mostListed);
    if (files.size() > mostListed)
        lines << QString("… and %1 more, listed in the details.").arg(files.size() - mostListed);
    QMessageBox* box = newQuestion(window_, "Files Outside the Folder", text,
                                   lines.join('\n') + "\n\nWhat it reads becomes part of whatever you save or export.");
    if (files.size() > mostListed)
        box->setDetailedText(files.join('\n'));
    const QPushButton* allow = box->addButton("&Allow", QMessageBox::AcceptRole);
    QPushButton* refuse = box->addButton("&Don’t Allow", QMessageBox::RejectRole);
    box->setDefaultButton(refuse);
    box->setEscapeButton(refuse);
    show(box,
         [box, allow, answered = std::move(answered)](int /*answer*/) { answered(box->clickedButton() == allow); });
}

void FilePrompts::chooseToOpen(const QString& folder, UsePath use) {
    choose(newReadDialog(window_, "Open", folder), std::move(use));
}

void FilePrompts::chooseToImport(const QString& folder, UsePath use) {
    QFileDialog* dialog = newReadDialog(window_, "Import", folder);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    choose(dialog, std::move(use));
}

void FilePrompts::chooseModel(const QString& title, const QString& folder, UsePath use) {
    choose(newReadDialog(window_, title, folder, false), std::move(use));
}

void FilePrompts::chooseToSave(const QString& suggestion, UsePath use) {
    const QFileInfo suggested(suggestion);
    auto* dialog =
        new QFileDialog(&window_, "Save As", suggested.path(), QString("Orrery scenes (%1)").arg(scenePatterns));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(sceneSuffix);
    dialog->selectFile(suggested.fileName());
    choose(dialog, [this, use = std::move(use)](const QString& chosen) {
        // The dialog adds nothing to a name such as "wall v1.2", and so has not asked about replacing the full name.
        const QString path = isSceneFile(chosen) ? chosen : chosen + '.' + sceneSuffix;
        if (path != chosen && QFileInfo::exists(path))
            chooseToSave(path, use);
        else
            use(path);
    });
}

void FilePrompts::dismiss() {
    QObject::disconnect(answer_);
    if (const QPointer<QDialog> dialog = std::exchange(dialog_, nullptr)) {
        dialog->hide();
        dialog->deleteLater();
    }
}

void FilePrompts::choose(QFileDialog* dialog, UsePath use) {
    show(dialog, [dialog, use = std::move(use)](int answer) {
        if (answer == QDialog::Accepted)
            for (const QString& path : dialog->selectedFiles())
                use(path);
    });
}

void FilePrompts::show(QDialog* dialog, std::function<void(int)> answered) {
    dismiss();
    dialog_ = dialog;
    answer_ = QObject::connect(dialog, &QDialog::finished, dialog, [this, answered = std::move(answered)](int answer) {
        dismiss();
        answered(answer);
    });
    dialog->open();
}

} // namespace orrery
