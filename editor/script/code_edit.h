#pragma once

#include <QPlainTextEdit>

#include <functional>

class QCompleter;
class QStringListModel;

namespace orrery {

class LuaHighlighter;

QFont codeFont();

/// A box for typing Lua, with colours, indentation and completion. It keeps its keys from the window's shortcuts,
/// except those for files, searching, panels and menus.
class CodeEdit : public QPlainTextEdit {
    Q_OBJECT
public:
    /// From a line as far as the cursor to the names that could stand for its last word.
    using Completions = std::function<QStringList(const QString& line)>;

    explicit CodeEdit(Completions completions);

    QWidget& completionList() const;
    bool isCompleting() const { return completionList().isVisible(); }
    static bool isEnter(const QKeyEvent& key) { return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter; }

signals:
    /// Ctrl+Enter.
    void submitted();

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;

    virtual bool belongsToWindow(const QKeyEvent& key) const;
    QString lineBeforeCursor() const;
    /// Lists the names, without choosing one.
    void suggest();

private:
    void complete();
    void replaceWord(const QString& name);
    void pressTab();
    void type(QKeyEvent* event);
    void breakLine();
    void shiftLines(int levels);

    Completions completions_;
    LuaHighlighter* highlighter_;
    QStringListModel* names_;
    QCompleter* completer_;
};

} // namespace orrery
