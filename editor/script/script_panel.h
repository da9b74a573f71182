#pragma once

#include "editor/document.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace orrery {

class ElidedLabel;
class Notices;
class SourceEdit;

/// Edits the script of the current node, and shows what is wrong with it.
class ScriptPanel : public QWidget {
    Q_OBJECT
public:
    struct Actions {
        QAction* add;
        QAction* follow;
        QAction* stopFollowing;
    };

    ScriptPanel(Document& document, Notices& notices, const Actions& actions);
    ~ScriptPanel() override;

    /// What has been typed, as one step. While a script holds the document, that happens when it lets go.
    void apply();
    /// Takes the focus. Line 0 stands for that of the error, if there is one.
    void edit(int line);
    QSize sizeHint() const override { return {480, 460}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Fault {
        int line = 0;
        std::optional<double> time; // None for a syntax error.
        QString text;
    };

    QWidget* buildEditingPage(const Actions& actions);
    void keepTyping();
    void applyDrafts();
    void offerToCopy(const QString& draft);
    void refresh();
    void checkSyntax();
    std::optional<Fault> fault() const;
    void showStatus();
    void goToFault();

    Document& document_;
    Notices& notices_;
    QWidget* editingPage_ = nullptr;
    QWidget* emptyPage_;
    QLabel* emptyText_;
    ElidedLabel* title_;
    SourceEdit* source_;
    QLabel* status_;
    QPushButton* apply_;
    NodeId node_ = noNode;
    std::string shown_;                    // The source as it was last loaded or kept.
    std::map<NodeId, std::string> drafts_; // Typed, and not yet in the scene.
    std::optional<Fault> syntaxError_;
    QTimer typingPause_;
};

} // namespace orrery
