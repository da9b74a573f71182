#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QLabel;
class QLineEdit;
class QToolButton;

namespace orrery {

class SourceEdit;

/// Finds and replaces plain text in an editor, whose Ctrl+F, Ctrl+H and F3 it takes. It is hidden until then.
class FindBar : public QFrame {
public:
    explicit FindBar(SourceEdit& editor);

    /// Takes the focus, and searches for what is selected in the editor if that is part of one line.
    void open();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Null if the key is not for this.
    std::function<void()> commandFor(const QObject* watched, const QKeyEvent& key);
    void dismiss();
    void search();
    /// The first match that starts there or later, or else the last one before it. Both go round the ends.
    void selectFrom(int position, bool forwards);
    void step(bool forwards);
    void replace();
    void replaceAll();
    std::vector<int>::const_iterator selectedMatch() const;
    void showCount();
    int length() const;

    SourceEdit& editor_;
    QLineEdit* term_;
    QLineEdit* replacement_;
    QLabel* count_;
    QToolButton* matchCase_;
    QWidget* replaceButtons_;
    std::vector<QWidget*> needingMatches_;
    std::vector<int> matches_; // Where each starts. None while it is hidden.
};

} // namespace orrery
