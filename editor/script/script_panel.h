#pragma once

#include "editor/script/script_drafts.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace orrery {

class ElidedLabel;
class FindBar;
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

    /// Takes the focus. Line 0 stands for that of the error, if there is one.
    void edit(int line);
    QSize sizeHint() const override { return {480, 460}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Fault {
        int line = 0;
        std::optional<double> time; // None for a syntax error.
        QString text;
    };

    QWidget* buildEditingPage(const Actions& actions);
    void takeTyping();
    void apply();
    void refresh();
    void checkSyntax();
    std::optional<Fault> fault() const;
    void showStatus();
    void goToFault();

    Document& document_;
    ScriptDrafts drafts_;
    QWidget* editingPage_ = nullptr;
    QWidget* emptyPage_;
    QLabel* emptyText_;
    ElidedLabel* title_;
    SourceEdit* source_;
    FindBar* finder_;
    QLabel* status_;
    QPushButton* apply_;
    NodeId node_ = noNode;
    std::string shown_; // The source as it was last loaded or typed.
    std::optional<Fault> syntaxError_;
    QTimer typingPause_;
};

} // namespace orrery
