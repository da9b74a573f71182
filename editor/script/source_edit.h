#pragma once

#include "editor/script/code_edit.h"

#include <span>

namespace orrery {

/// The text of a node's script, with line numbers and marks on the line that is wrong and on what is searched for.
class SourceEdit : public CodeEdit {
    Q_OBJECT
public:
    SourceEdit();

    /// Lines count from 1, and 0 stands for none.
    int markedLine() const { return markedLine_; }
    void markLine(int line);
    void goToLine(int line);
    /// Tints a stretch of that length at each position.
    void markMatches(std::span<const int> starts, int length);

    /// As it was typed, whereas `toPlainText` turns a no-break space into a space.
    const QString& source() const { return source_; }
    /// The only safe way to set the text. It starts a new history.
    void load(const QString& text);
    /// Likewise, and keeps the cursor and the scrolling as near as it can.
    void reload(const QString& text);

signals:
    /// The user has changed the text.
    void edited();
    void loaded();

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QTextCursor cursorAt(int line) const;
    QString readSource() const;
    void showMarks();
    void placeNumbers();
    void paintNumbers();

    QWidget* numbers_;
    QString source_;
    int markedLine_ = 0;
    QList<QTextCursor> matches_;
};

} // namespace orrery
