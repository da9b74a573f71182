#pragma once

#include <QDialog>
#include <QPointer>

#include <functional>

class QFileDialog;

namespace orrery {

/// The dialogs about a window's file, one at a time. Each returns at once, and calls nothing if it is cancelled.
class FilePrompts {
public:
    using UsePath = std::function<void(const QString&)>;

    explicit FilePrompts(QWidget& window) : window_(window) {}
    ~FilePrompts() { dismiss(); }

    void askAboutChanges(const QString& name, std::function<void()> save, std::function<void()> discard);
    void askAboutConflict(const QString& name, const QString& copyName, std::function<void()> keepBoth,
                          std::function<void()> overwrite);
    /// `reader` is the name of the file that wants them, if it has one. Closing the dialog refuses.
    void askToRead(const QString& reader, const QStringList& files, std::function<void(bool)> answered);
    void chooseToOpen(const QString& folder, UsePath use);
    void chooseToImport(const QString& folder, UsePath use);
    void chooseModel(const QString& title, const QString& folder, UsePath use);
    /// The chosen name always ends in `.orrery`.
    void chooseToSave(const QString& suggestion, UsePath use);
    void dismiss();

private:
    void choose(QFileDialog* dialog, UsePath use);
    void show(QDialog* dialog, std::function<void(int)> answered);

    QWidget& window_;
    QPointer<QDialog> dialog_;
    QMetaObject::Connection answer_;
};

} // namespace orrery
