#pragma once

#include "editor/document.h"

#include <QStringList>

#include <functional>

class QWidget;

namespace orrery {

class Notices;

/// Where a window's document comes from and goes to. Nothing here waits for the disk or for an answer.
class DocumentFiles : public QObject {
    Q_OBJECT
public:
    /// All three must outlive it.
    DocumentFiles(Document& document, Notices& notices, QWidget& window);
    ~DocumentFiles() override;

    /// Empty for an untitled scene, an example or an imported model.
    QString path() const;
    QString displayName() const;
    /// A read or a write is under way.
    bool isBusy() const;

    /// These three ask about unsaved changes first. `overrides` are `--set` assignments, and count as such changes.
    void newScene();
    void chooseAndOpen();
    void open(const QString& path, std::vector<std::string> overrides = {});

    /// Into the open scene at the top level, as one step.
    void chooseAndImport();
    void import(const QString& path);
    /// A scene file is opened. Models are imported, or opened if the scene is empty and unmodified.
    void dropped(const QStringList& paths);

    /// `then` follows a save that succeeds.
    void save(std::function<void()> then = {});
    void saveAs();
    void saveTo(const QString& path, std::function<void()> then = {});
    /// Reads the file again, as one step.
    void revert();

    /// Calls `then` once nothing would be lost against the user's will: at once, or after Save or Discard.
    void confirmDiscard(std::function<void()> then);
    /// Offers the work of windows that were never closed.
    void offerRecovery();

    static QStringList recentFiles();
    static QStringList examples();

signals:
    /// The path, the name, or whether it is busy.
    void changed();
    void opened();
    void imported();
    void saved();
};

} // namespace orrery
