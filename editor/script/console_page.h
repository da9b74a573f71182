#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace orrery {

class ScriptRunner;

/// What authoring scripts print, above a prompt that runs more of them.
class ConsolePage : public QWidget {
    Q_OBJECT
public:
    static constexpr int mostLines = 5000;

    explicit ConsolePage(ScriptRunner& runner);

    /// Where the file names in what is typed start.
    void setFolder(const QString& folder) { folder_ = folder; }
    QSize sizeHint() const override { return {400, 150}; }

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    enum class Tone : std::uint8_t { Plain, Dim, Error };
    class Colours;

    void run(const QString& source);
    void write(const QString& lines, Tone tone);
    void scrollAlong();

    ScriptRunner& runner_;
    QPlainTextEdit* output_;
    Colours* colours_;
    QString folder_;
    bool isScrolledBack_ = false;
};

} // namespace orrery
