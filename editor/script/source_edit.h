#pragma once

#include "editor/script/code_edit.h"

namespace orrery {

/// The text of a node's script, with line numbers and a mark on the line that is wrong.
class SourceEdit : public CodeEdit {
    Q_OBJECT
public:
    SourceEdit();

    /// Lines count from 1, and 0 stands for none.
    int markedLine() const { return markedLine_; }
    void markLine(int line);
    void goToLine(int line);
    /// Keeps the cursor and the scrolling as near as it can.
    void replaceText(const QString& text);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QTextCursor cursorAt(int line) const;
    void placeNumbers();
    void paintNumbers();

    QWidget* numbers_;
    int markedLine_ = 0;
};

} // namespace orrery
